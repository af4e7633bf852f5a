import { join } from "node:path";
import { type Folders, foldersOf, type Options } from "../policy/index.ts";
import { readUserFile } from "./files.ts";
import { layered, overruled, tighteningPart, underManaged } from "./layers.ts";
import { optionsOf } from "./options.ts";
import { firstFew, MANAGED_PATH, PROJECT_FILE, parseConfig } from "./parse.ts";
import type { ConfigFile, HostSettings } from "./schema.ts";
import { isTrusted } from "./trust.ts";

export type Where = Pick<Options, "cwd" | "workspace" | "env" | "platform">;

export interface Config {
  readonly folders: Folders;
  readonly userPath: string;
  readonly projectPath: string | undefined;
  /** For `decide` and `createPolicy`. */
  readonly options: Options;
  readonly hosts: HostSettings;
  /** The managed file's settings, if there is one. */
  readonly managed: ConfigFile | undefined;
  /** What a gate lets through in observe mode: everything, or all but the stops of a managed file that does not observe. */
  readonly observes: "all" | "unmanaged" | undefined;
  /** Says which settings the managed file overrules, if any. */
  readonly overruled: string | undefined;
  /** Says that the project's file needs a later release, if it does. */
  readonly outdated: string | undefined;
  /** Says what in the project's file is not in force, if anything. */
  readonly notice: string | undefined;
  /** Two configs with the same key have the same options. */
  readonly key: string;
}

export function configPaths(where: Where): Pick<Config, "folders" | "userPath" | "projectPath"> {
  const folders = foldersOf(where);
  const projectPath = folders.workspace && join(folders.workspace, PROJECT_FILE);
  return { folders, userPath: join(folders.config, "config.json"), projectPath };
}

interface Layer {
  /** Undefined if there is no such file. */
  readonly text?: string;
  readonly config: ConfigFile;
}

const MAX_PARSED = 16;
const parsed = new Map<string, Layer>();

/** The file is read every time, and parsed again only if its text has changed. */
function readLayer(path: string | undefined): Layer {
  const text = path === undefined ? undefined : readUserFile(path);
  if (path === undefined || text === undefined) return { config: {} };
  const earlier = parsed.get(path);
  const layer = earlier?.text === text ? earlier : { text, config: parseConfig(text, path) };
  if (parsed.size >= MAX_PARSED) parsed.clear();
  parsed.set(path, layer);
  return layer;
}

function combine(where: Where, readOwn: typeof readLayer, trusts = isTrusted): Config {
  const paths = configPaths(where);
  const { folders, userPath, projectPath = "" } = paths;
  const [top, user, project] = [readLayer(MANAGED_PATH), readOwn(userPath), readOwn(paths.projectPath)];
  const managed = top.text === undefined ? undefined : top.config;
  const { kept, held } = tighteningPart(project.config, user.config);
  const isWhole = held.length === 0 || trusts(folders.state, projectPath, project.text ?? "");
  const own = layered(user.config, isWhole ? project.config : kept);
  const merged = managed ? underManaged(own, managed) : own;
  const lost = overruled(own, merged);
  return {
    ...paths,
    options: optionsOf(merged, managed, folders.home, folders.workspace ?? where.cwd ?? ""),
    hosts: merged,
    managed,
    observes: merged.mode !== "observe" ? undefined : managed && !managed.mode ? "unmanaged" : "all",
    key: [managed && `:${top.text}`, folders.home, userPath, user.text, projectPath, project.text, isWhole].join("\0"),
    overruled: lost.length > 0 ? `${MANAGED_PATH} overrules ${lost.join(" and ")}.` : undefined,
    outdated: project.config.outdated,
    notice: isWhole
      ? undefined
      : `${projectPath} can only tighten until the user runs \`omx-policy trust\`. Not in force: ${firstFew(held)}.`,
  };
}

/** Reads the managed config, the user's and the project's. `trusts` says whether all of the last counts. Throws `ConfigError`. */
export const readConfig = (where: Where, trusts = isTrusted): Config => combine(where, readLayer, trusts);

/** The options that the managed config gives by itself. Throws `ConfigError`. */
export const managedOptions = (where: Where): Options => combine(where, () => ({ config: {} })).options;

/** Whether the files that can be read say to stop nothing. It never throws. */
export function observesAll(where: Where): boolean {
  const unlessBroken = <Result>(read: () => Result): Result | undefined => {
    try {
      return read();
    } catch {
      return undefined;
    }
  };
  const readOwn = (path: string | undefined) => unlessBroken(() => readLayer(path)) ?? { config: {} };
  return unlessBroken(() => combine(where, readOwn))?.observes === "all";
}

/**
 * The options that the config files give for a command that starts in `cwd`. Throws `ConfigError`.
 * What an untrusted project's file would loosen is left out, with a process warning.
 */
export function loadConfig(cwd: string = process.cwd(), where: Omit<Where, "cwd"> = {}): Options {
  const { options, notice, outdated } = readConfig({ ...where, cwd });
  for (const warning of [notice, outdated]) if (warning) process.emitWarning(warning, "OmxPolicyWarning");
  return { ...where, cwd, ...options };
}
