/** What the policy means for a host's own sandbox, in no host's terms. */

import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { configPaths, parseConfig, readUserFile } from "../../../config/index.ts";
import {
  canonicalizeTargetPath,
  credentialNames,
  foldersOf,
  hostFiles,
  isCredential,
  isPathInside,
} from "../../../policy/index.ts";
import { type Finding, note, type SandboxPlan, type Site } from "./host-setup.ts";
import { isOnPath } from "./site.ts";

/** Each package manager's folders, from home or from the user's folder for caches, and its public registry. */
const PACKAGE_MANAGERS: readonly (readonly [program: string, folders: string, domains?: string])[] = [
  ["npm", "~/.npm node-gyp node/corepack", "registry.npmjs.org"],
  ["pnpm", "~/.local/share/pnpm/store ~/Library/pnpm/store pnpm"],
  ["yarn", "~/.yarn/berry yarn", "registry.yarnpkg.com repo.yarnpkg.com"],
  ["bun", "~/.bun/install/cache"],
  ["deno", "deno", "jsr.io"],
  ["pip3", "pip", "pypi.org files.pythonhosted.org"],
  ["uv", "~/.cache/uv"],
  ["poetry", "pypoetry"],
  ["cargo", "~/.cargo/registry ~/.cargo/git", "index.crates.io static.crates.io"],
  ["go", "~/go/pkg go-build", "proxy.golang.org sum.golang.org"],
  ["mvn", "~/.m2/repository", "repo.maven.apache.org repo1.maven.org"],
  ["dotnet", "~/.nuget/packages", "api.nuget.org"],
];

function cachesOf(folders: string, { env, home, platform }: Site): string[] {
  const isMac = platform === "darwin";
  const caches = isMac ? join(home, "Library/Caches") : env.XDG_CACHE_HOME || join(home, ".cache");
  return folders
    .split(" ")
    .filter((folder) => isMac || !folder.startsWith("~/Library/"))
    .map((folder) => (folder.startsWith("~/") ? join(home, folder.slice(2)) : join(caches, folder)));
}

/** Inside the sandbox a cache could not be made, since the folder above it is read-only. */
export function makeCaches(site: Site): void {
  for (const [program, folders] of PACKAGE_MANAGERS)
    if (isOnPath(program, site)) for (const folder of cachesOf(folders, site)) mkdirSync(folder, { recursive: true });
}

/** A browser keeps its passwords and cookies deeper than tools keep theirs. */
const SEARCH_DEPTHS: Readonly<Record<string, number>> = {
  ".config": 4,
  ".mozilla": 3,
  ".local": 3,
  "Library/Application Support": 4,
};

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // What we cannot list, project code cannot either.
    return [];
  }
}

function credentialsBelow(home: string, folder: string, depth: number): string[] {
  return entriesOf(join(home, folder)).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (isCredential(`/${path}`)) return [path];
    return depth > 1 && entry.isDirectory() && entry.name !== "node_modules"
      ? credentialsBelow(home, path, depth - 1)
      : [];
  });
}

/** The credentials that are there now, from home. It reads names only. */
function credentialsIn({ home }: Site): string[] {
  const folders = [
    ...entriesOf(home).flatMap(({ name }) => (name.startsWith(".") ? name : [])),
    ...Object.keys(SEARCH_DEPTHS),
  ];
  return [
    ...credentialNames().filter((path) => existsSync(join(home, path))),
    ...[...new Set(folders)].flatMap((folder) => credentialsBelow(home, folder, SEARCH_DEPTHS[folder] ?? 2)),
  ];
}

const isCovered = (path: string, by: readonly string[]): boolean =>
  by.some((other) => `${path}/`.startsWith(`${other}/`));

/**
 * The outermost of these places, with `~/` for home. Links are followed, since Codex does not start if it has to hide
 * one. A link to /dev/null is a common way to keep no such file.
 */
function forSettings({ home }: Site, paths: readonly string[]): string[] {
  const realHome = canonicalizeTargetPath(home, ".") ?? home;
  const real = [...new Set(paths.flatMap((path) => canonicalizeTargetPath(home, path.replace(/^~\//, "")) ?? []))];
  return real
    .filter((path) => !path.startsWith("/dev/") && !real.some((other) => path.startsWith(`${other}/`)))
    .map((path) => (path.startsWith(`${realHome}/`) ? `~${path.slice(realHome.length)}` : path))
    .sort();
}

export function sandboxPlan(site: Site): SandboxPlan {
  const { env, state, packageRoot, platform, workspace } = site;
  if (platform === "win32") throw new Error("--sandbox is not for Windows. Run the host in WSL 2.");
  // A project's config is left out, since these settings hold in every project.
  const { userPath } = configPaths({ env });
  const { extraWorkspaces = [] } = parseConfig(readUserFile(userPath) ?? "{}", userPath);
  const extras = extraWorkspaces
    .map((folder) => folder.replace(/\/\*\*$|\/$/, ""))
    .filter((folder) => /^~?\/[^*?]+$/.test(folder));
  const caches = PACKAGE_MANAGERS.flatMap(([, folders]) => cachesOf(folders, site));
  // The usual places are hidden before they exist, for a person who logs in later.
  const usual = credentialNames().filter((path) => /^\.[^/]+(?:\/[^/]+)?$/.test(path));
  // Home is writable for a host that is started there.
  const hooks = hostFiles("hooks").filter((path) => path.startsWith("."));
  const isDeveloped = workspace !== undefined && isPathInside(workspace, packageRoot);
  const ours = [
    foldersOf({ env }).config,
    state,
    ...(isDeveloped ? [] : ["dist", "package.json"].map((name) => join(packageRoot, name))),
  ];
  return {
    writable: forSettings(site, [...caches, ...extras]),
    readOnly: forSettings(site, [...ours, ...hooks]),
    hidden: forSettings(site, [...usual, ...credentialsIn(site)]),
    domains: PACKAGE_MANAGERS.flatMap(([, , domains]) => domains?.split(" ") ?? []),
  };
}

/** Keeps a project's config read-only, in the notation of Claude Code's permissions. */
export const POLICY_FILE_RULE = "Edit(./.omx-policy.json)";

export const BREAKS_IN_ANY = [
  "Commands cannot use your logins: `git push`, signed commits, `gh`, cloud tools, and a private registry in ~/.npmrc.",
  "Of the network, only the public package registries are open. On Linux that also shuts out Docker and your local servers.",
  "`git config` fails, and `omx-policy undo` brings back only deleted files. Run them in your own terminal.",
];

export const sandboxIsOn = (how: string): Finding => ({ level: "ok", text: `Its sandbox is on, ${how}.` });

/** `where` is for a host with several programs, such as " in the CLI". */
export const sandboxIsOff = (advice: string, where = ""): Finding =>
  note(`No sandbox is on${where}, so project code can do all that you can. ${advice}`);

const MAX_NAMED = 3;

/** Names the credentials on this machine that a sandbox's `hidden` paths leave out. */
export function unhiddenFindings(host: string, site: Site, hidden: readonly string[]): Finding[] {
  const covered = forSettings(site, hidden);
  const open = forSettings(site, credentialsIn(site)).filter((path) => !isCovered(path, covered));
  if (open.length === 0) return [];
  const named =
    open.slice(0, MAX_NAMED).join(", ") + (open.length > MAX_NAMED ? ` and ${open.length - MAX_NAMED} more` : "");
  return [note(`The sandbox's settings do not hide ${named}. Run \`omx-policy install ${host} --sandbox\`.`)];
}
