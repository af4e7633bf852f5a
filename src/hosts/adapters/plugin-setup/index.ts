import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readUserFile } from "../../../config/index.ts";
import { expandHome } from "../../gate/index.ts";
import { type FileChange, type Finding, type Probe, problem, reinstall, type Site } from "../setup/index.ts";
import { spareRootOf } from "../setup/site.ts";

export const bundleOf = (host: string, { packageRoot }: Site): string => join(packageRoot, `dist/lib/${host}.cjs`);

/** The same in the copy that is left when a version manager removes the package with its Node. */
export const spareBundleOf = (host: string, site: Site): string =>
  bundleOf(host, { ...site, packageRoot: spareRootOf(site) });

/** A folder or file that a host's variable names. */
export const pathFrom = ({ env, home }: Site, variable: string): string | undefined =>
  expandHome(env[variable]?.trim() ?? "", home) || undefined;

/**
 * The start of a loader: the small file that a host finds, and that loads our bundle. Hosts carry on without a plugin
 * that fails to load, so each loader then blocks every call with `refusal(error)`.
 * `loadWith` takes Node's `createRequire`, which each kind of module gets in its own way.
 */
export const loaderHead = (host: string, site: Site): string => `// Written by \`omx-policy install ${host}\`.
const bundle = ${JSON.stringify(bundleOf(host, site))};
const spare = ${JSON.stringify(spareBundleOf(host, site))};
const loadWith = (createRequire) => {
  const require = createRequire(bundle);
  return require(require("node:fs").existsSync(bundle) ? bundle : spare);
};
const refusal = (error) =>
  "omx-policy (gate-error): The plugin could not be loaded: " + String(error).split("\\n")[0] +
  ". Stop and ask the user to run \`omx-policy install ${host}\`.";
`;

/** Files that are wholly ours. */
export const written = (files: Readonly<Record<string, string>>): FileChange[] =>
  Object.entries(files).map(([path, text]) => ({ path, edit: () => text }));

export const removed = (files: Readonly<Record<string, string>>): FileChange[] =>
  Object.keys(files).map((path) => ({ path, edit: () => undefined }));

/** What doctor says about a plugin that is listed in `place`, loads `bundle`, and has these obstacles. */
export function findingsOf(host: string, place: string, bundle: string, obstacles: readonly string[]): Finding[] {
  const stale = existsSync(bundle) ? [] : [`The plugin names ${bundle}, which is gone. ${reinstall(host)}`];
  return [{ level: "ok", text: `The plugin is in ${place}.` }, ...[...stale, ...obstacles].map(problem)];
}

/** The bundle that a loader names. Undefined if there is no loader. */
export function bundleIn(loader: string): string | undefined {
  const text = readUserFile(loader);
  const named = text && /^const bundle = (".*");/m.exec(text)?.[1];
  return named ? JSON.parse(named) : undefined;
}

const PROBE_MS = 30_000;

/**
 * Loads an installed plugin in a process of its own. `asHost` is the body of an async function that has `plugin`,
 * `command` and `cwd`, calls the plugin as the host would, and returns the refusal.
 */
export async function probePlugin(site: Site, path: string, asHost: string, probe: Probe): Promise<string | undefined> {
  const { command, cwd, env } = probe;
  const script = `const { url, command, cwd } = JSON.parse(process.argv[1]);
    import(url).then(async (plugin) => { ${asHost} }).then((refusal) => process.stdout.write(refusal ?? ""));`;
  const input = JSON.stringify({ url: pathToFileURL(path).href, command, cwd });
  const result = spawnSync(site.node, ["-e", script, input], { cwd, env, encoding: "utf8", timeout: PROBE_MS });
  if (result.status === 0) return result.stdout || undefined;
  throw new Error(`The plugin could not be run: ${result.error?.message ?? /^\w*Error.*/m.exec(result.stderr)?.[0]}`);
}
