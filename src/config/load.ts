import { join, resolve } from "node:path";
import { type Folders, foldersOf, type Options } from "../policy/index.ts";
import { readUserFile } from "./files.ts";
import { layered, tighteningPart } from "./layers.ts";
import { PROJECT_FILE, parseConfig } from "./parse.ts";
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

const MAX_PARSED = 16;
const parsed = new Map<string, { readonly text: string; readonly config: ConfigFile }>();

/** The file is read every time, and parsed again only if its text has changed. */
function readLayer(path: string | undefined): { readonly text: string; readonly config: ConfigFile } {
  const text = path === undefined ? undefined : readUserFile(path);
  if (path === undefined || text === undefined) return { text: "", config: {} };
  const earlier = parsed.get(path);
  const layer = earlier?.text === text ? earlier : { text, config: parseConfig(text, path) };
  if (parsed.size >= MAX_PARSED) parsed.clear();
  parsed.set(path, layer);
  return layer;
}

const MAX_NAMED = 5;

function noticeOf(path: string, held: readonly string[]): string {
  const more = held.length > MAX_NAMED ? ` and ${held.length - MAX_NAMED} more` : "";
  return `${path} can only tighten until the user runs \`omx-policy trust\`. Not in force: ${held.slice(0, MAX_NAMED).join(", ")}${more}.`;
}

/** Reads the user's and the project's config. `trusts` says whether all of a project's file counts. Throws `ConfigError`. */
export function readConfig(where: Where, trusts = isTrusted): Config {
  const paths = configPaths(where);
  const { folders, userPath, projectPath = "" } = paths;
  const { config: user, text: userText } = readLayer(userPath);
  const project = readLayer(paths.projectPath);
  const { kept, held } = tighteningPart(project.config, user);
  const isWhole = held.length === 0 || trusts(folders.state, projectPath, project.text);
  const merged = layered(user, isWhole ? project.config : kept);
  const { profile, secretPaths, protectedPaths, protectedBranches, programs } = merged;
  const absolute = (folder: string) =>
    resolve(
      folders.workspace ?? where.cwd ?? "",
      folder.replaceAll("\\", "/").replace(/^~(?=\/|$)/, () => folders.home),
    );
  const extraWorkspaces = merged.extraWorkspaces?.map((folder) => (folder.startsWith("~") ? folder : absolute(folder)));
  const rules = merged.rules?.map((rule) => (rule.cwd ? { ...rule, cwd: absolute(rule.cwd) } : rule));
  const options = { profile, rules, extraWorkspaces, secretPaths, protectedPaths, protectedBranches, programs };
  return {
    ...paths,
    options: Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
    hosts: merged,
    key: [userPath, userText, projectPath, project.text, isWhole].join("\0"),
    notice: isWhole ? undefined : noticeOf(projectPath, held),
  };
}

/**
 * The options that the user's and the project's config give for a command that starts in `cwd`. Throws `ConfigError`.
 * What an untrusted project's file would loosen is left out, with a process warning.
 */
export function loadConfig(cwd: string = process.cwd(), where: Omit<Where, "cwd"> = {}): Options {
  const { options, notice } = readConfig({ ...where, cwd });
  if (notice) process.emitWarning(notice, "OmxPolicyWarning");
  return { ...where, cwd, ...options };
}
