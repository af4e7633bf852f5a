import { cpSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { foldersOf, homeFoldersOf, isPathInside, type Options } from "../../../policy/index.ts";
import type { HostSetup, Site } from "./host-setup.ts";

/** The bundles are in dist/lib. */
export const runningRoot = (): string => join(dirname(fileURLToPath(import.meta.url)), "../..");

const PASSING_FOLDER = /[\\/](?:_npx|dlx|dlx-\d+|bunx-[^\\/]+|fnm_multishells|\.yarn)[\\/]/;

/** A cache is emptied, and a project's node_modules is one that an agent may also edit. */
function mayVanish(path: string): boolean {
  const [owner = "", ...inside] = path.split(/[\\/]node_modules[\\/]/);
  const isDependency = inside.length > 0 && existsSync(join(owner, "package.json"));
  return isDependency || PASSING_FOLDER.test(path) || isPathInside(tmpdir(), path);
}

/** A link on PATH, such as Homebrew's, outlives the versioned folder that it leads to. */
function lastingNode(): string {
  const links = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, basename(process.execPath)));
  const isOurs = (path: string) => existsSync(path) && realpathSync(path) === process.execPath;
  return links.find((path) => isAbsolute(path) && !mayVanish(path) && isOurs(path)) ?? process.execPath;
}

export function isOnPath(program: string, { env, platform }: Site): boolean {
  const names = platform === "win32" ? [".exe", ".cmd"].map((ending) => program + ending) : [program];
  const folders = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return folders.some((folder) => names.some((name) => existsSync(join(folder, name))));
}

/** The first of these variables that is set to a yes. */
export const switchedOn = ({ env }: Site, ...names: string[]): string | undefined =>
  names.find((name) => /^(?:1|true)$/i.test(env[name] ?? ""));

/** A host that is an app, or comes with an editor, has a folder in home but may have no command. */
export const isOnMachine = ({ name, programs = [name] }: HostSetup, site: Site): boolean =>
  programs.some((program) => isOnPath(program, site)) ||
  homeFoldersOf(name).some((folder) => existsSync(join(site.home, folder)));

export const copyFolder = (state: string): string => join(state, "package");

/** Where the package is once its Node is gone. nvm and its like keep global packages in the version's own folder. */
export function spareRootOf({ packageRoot, state }: Site): string {
  const prefix = dirname(dirname(process.execPath));
  return /\d+\.\d+/.test(prefix) && isPathInside(prefix, packageRoot) ? copyFolder(state) : packageRoot;
}

export function currentSite(where: Pick<Options, "cwd"> & Partial<Pick<Site, "env">> = {}): Site {
  const { home, state, workspace } = foldersOf(where);
  const packageRoot = mayVanish(runningRoot()) ? copyFolder(state) : runningRoot();
  return {
    env: where.env ?? process.env,
    platform: process.platform,
    home,
    state,
    workspace,
    node: lastingNode(),
    packageRoot,
  };
}

export const needsCopy = (site: Site): boolean => spareRootOf(site) !== runningRoot();

/** The path is the same for every version, so that hosts' settings, and their trust in them, stay as they are. */
export function copyPackage({ state }: Site): void {
  const packageRoot = copyFolder(state);
  const [draft, old] = [`${packageRoot}.${process.pid}.new`, `${packageRoot}.${process.pid}.old`];
  mkdirSync(state, { recursive: true, mode: 0o700 });
  try {
    for (const name of ["dist", "skills", "prompts", "package.json"])
      cpSync(join(runningRoot(), name), join(draft, name), { recursive: true, dereference: true });
    if (existsSync(packageRoot)) renameSync(packageRoot, old);
    renameSync(draft, packageRoot);
  } finally {
    for (const folder of [draft, old]) rmSync(folder, { recursive: true, force: true });
  }
}
