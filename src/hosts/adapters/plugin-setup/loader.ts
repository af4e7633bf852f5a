import { join } from "node:path";
import { readUserFile } from "../../../config/index.ts";
import { type FileChange, type HostSetup, missingMessage, projectFile, type Site } from "../setup/index.ts";
import { bundleIn, findingsOf, loaderHead, pathFrom, probePlugin, removed, written } from "./index.ts";

/** A host that loads every module in a folder of the user's, and in one of the project's. */
interface LoaderHost extends Pick<HostSetup, "name" | "title" | "nextStep" | "limits"> {
  /** Its own folder: the variable that moves it, and where it usually is in a home. */
  readonly folder: { readonly variable: string; readonly usual: string };
  /** Our module, from that folder and from a project's root. */
  readonly loader: string;
  readonly projectLoader: string;
  /** The module's exports. `load()` gives the bundle, or nothing if another loader has it. See `loaderHead` too. */
  readonly body: string;
  /** As for `probePlugin`. */
  readonly asHost: string;
  /** Adds or removes the files beside the module that `--guard-only` leaves out. */
  workflowFiles?(loader: string, isWanted: boolean): FileChange[];
  obstacles(loader: string, site: Site): string[];
}

const usersLoader = ({ name, body }: LoaderHost, site: Site): string => `${loaderHead(name, site)}
import { createRequire } from "node:module";
const load = () => loadWith(createRequire);

${body}
`;

/** Many machines share it, so it asks the command on PATH where the package is. One guard is enough. */
const projectsLoader = ({ name, body, folder, loader }: LoaderHost): string =>
  `// Written by \`omx-policy install ${name} --project\`.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";

const refusal = (error) => ${JSON.stringify(missingMessage("project"))} + " (" + String(error).split("\\n")[0] + ")";

function load() {
  if (existsSync(join(process.env.${folder.variable} || join(homedir(), "${folder.usual}"), "${loader}"))) return undefined;
  const root = execSync("omx-policy where", { encoding: "utf8", stdio: "pipe" }).trim();
  const bundle = join(root, "dist/lib/${name}.cjs");
  return createRequire(bundle)(bundle);
}

${body}
`;

export function loaderSetup(host: LoaderHost): HostSetup {
  const { name, title, nextStep, limits, folder, loader, projectLoader, workflowFiles = () => [] } = host;
  const usersPath = (site: Site) => join(pathFrom(site, folder.variable) ?? join(site.home, folder.usual), loader);
  const projectsPath = (site: Site) => projectFile(site, projectLoader);
  const setupAt = (pathAt: (site: Site) => string, textAt: (site: Site) => string): HostSetup => ({
    ...{ name, title, nextStep, limits },
    install: (site, options) => [
      ...written({ [pathAt(site)]: textAt(site) }),
      ...workflowFiles(pathAt(site), !options?.guardOnly),
    ],
    uninstall: (site) => [...removed({ [pathAt(site)]: "" }), ...workflowFiles(pathAt(site), false)],
    inspect(site) {
      const path = pathAt(site);
      return readUserFile(path)
        ? findingsOf(name, path, bundleIn(path) ?? path, host.obstacles(path, site))
        : undefined;
    },
    // The project's loader leaves the calls to the user's.
    probe: (site, probe) =>
      probePlugin(site, readUserFile(usersPath(site)) ? usersPath(site) : pathAt(site), host.asHost, probe),
  });
  return {
    ...setupAt(usersPath, (site) => usersLoader(host, site)),
    scopes: { project: { ...setupAt(projectsPath, () => projectsLoader(host)), scope: "project" } },
  };
}
