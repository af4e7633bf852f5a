import * as v from "valibot";
import { isObject } from "../objects.ts";
import {
  absentFileSystem,
  absoluteFolder,
  Boundary,
  type FileSystem,
  type Machine,
  machineFolders,
  policyDirectories,
  realFileSystem,
} from "./paths/index.ts";
import { PROFILES, type Profile, pathReadings } from "./rules/index.ts";
import { ruleEntries, type Tailoring, tailoringEntries } from "./schema.ts";
import { choice, strict, validate, words } from "./validation.ts";

export const SHELLS = ["bash", "zsh", "powershell"] as const;
export type Shell = (typeof SHELLS)[number];

export const PLATFORMS = [
  "aix",
  "android",
  "cygwin",
  "darwin",
  "freebsd",
  "haiku",
  "linux",
  "netbsd",
  "openbsd",
  "sunos",
  "win32",
] as const;

export interface Options extends Tailoring {
  /** Where the command starts. Default: `workspace`, else the process's directory. */
  readonly cwd?: string;
  /** Default: the git root above `cwd`, else `cwd`. `/` and home are a workspace only if named here. */
  readonly workspace?: string;
  /** Default: `bash`. */
  readonly shell?: Shell;
  /** Default: `default`. */
  readonly profile?: Profile;
  /** Default: this machine's. A foreign one is judged from the text of paths alone. */
  readonly platform?: (typeof PLATFORMS)[number];
  /** Supplies home, temp and the values of variables. Default: the process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Milliseconds since 1970. A file last changed after this is the agent's own, which it may delete. Default: none is. */
  readonly since?: number;
  /** The managed config's own settings, beside its `rules`, which are marked with their `owner`. `loadConfig` sets it. */
  readonly managed?: Omit<Tailoring, "rules"> & { readonly profile?: Profile };
}

export interface Settings {
  readonly machine: Machine;
  readonly fileSystem: FileSystem;
  readonly shell: Shell;
  readonly profile: Profile;
  readonly since: number | undefined;
  readonly protectedBranches?: readonly string[];
}

const isFolder = (value: unknown): boolean => typeof value === "string" && value !== "" && !value.includes("\0");
const isAmong = (choices: readonly unknown[]) => (value: unknown) => choices.includes(value);

/** The options that come with every command. They pass without the schema, which takes longer than a decision. */
const USUAL = new Map(
  Object.entries({
    cwd: isFolder,
    workspace: isFolder,
    env: isObject,
    since: Number.isFinite,
    shell: isAmong(SHELLS),
    profile: isAmong(PROFILES),
    platform: isAmong(PLATFORMS),
  }),
);

let schema: v.GenericSchema | undefined;

function optionsSchema(): v.GenericSchema {
  const marks = () => ({ source: v.optional(words()), owner: v.optional(choice(["project", "managed"])) });
  schema ??= strict({
    cwd: v.optional(v.custom(isFolder, "must be a path.")),
    workspace: v.optional(v.custom(isFolder, "must be a path.")),
    env: v.optional(v.custom(isObject, "must be an object of strings.")),
    since: v.optional(v.custom(Number.isFinite, "must be a number of milliseconds since 1970.")),
    shell: v.optional(choice(SHELLS)),
    platform: v.optional(choice(PLATFORMS)),
    ...tailoringEntries(strict({ ...ruleEntries(), ...marks() })),
    managed: v.optional(strict({ ...tailoringEntries(v.never()), rules: v.optional(v.never()) })),
  });
  return schema;
}

/** Lays `overrides` over `base`. A misspelt option is an error, since ignoring it could allow too much. */
export function mergeOptions(base: Options, overrides: Options): Options {
  if (!isObject(overrides) || overrides instanceof Promise)
    throw new TypeError(`The options must be an object, not ${String(overrides)}.`);
  const merged = Object.assign({}, base) as Record<string, unknown>;
  let areUsual = true;
  for (const name of Object.keys(overrides)) {
    const value = overrides[name as keyof Options];
    if (value === undefined) continue;
    areUsual &&= USUAL.get(name)?.(value) === true;
    merged[name] = value;
  }
  if (!areUsual) validate(optionsSchema(), overrides);
  return merged;
}

export function resolveOptions(options: Options): Settings {
  const { shell = "bash", profile = "default", platform = process.platform, env = process.env } = options;
  const { home, cwd, workspace } = machineFolders({ platform, env, cwd: options.cwd, workspace: options.workspace });
  const secretPaths = options.secretPaths?.flatMap((glob) => pathReadings(glob));
  const protectedPaths = options.protectedPaths?.flatMap((glob) => pathReadings(glob));
  const extraWorkspaces = options.extraWorkspaces?.map((folder) =>
    absoluteFolder(
      platform,
      folder.replaceAll("\\", "/").replace(/^~(?=\/|$)/, () => home),
      workspace ?? cwd,
    ),
  );
  return {
    machine: { platform, env, home, cwd, workspace, extraWorkspaces, secretPaths, protectedPaths },
    fileSystem: platform === process.platform ? realFileSystem : absentFileSystem,
    shell,
    profile,
    protectedBranches: options.protectedBranches,
    since: options.since,
  };
}

export interface Folders {
  /** Undefined where a command starts in home or above it, and none is named. */
  readonly workspace: string | undefined;
  readonly home: string;
  readonly config: string;
  readonly state: string;
}

/** Where the workspace and this guard's own files are for a command with these options. */
export function foldersOf(options: Options): Folders {
  const { machine, fileSystem } = resolveOptions(mergeOptions({}, options));
  return {
    workspace: new Boundary(machine, fileSystem, () => {}).roots.workspace,
    home: machine.home,
    ...policyDirectories(machine),
  };
}

/** The folders on disk that an entry of `extraWorkspaces` stands for. */
export function foldersNamedBy(entry: string, options: Options): string[] {
  const { machine, fileSystem } = resolveOptions({ ...options, extraWorkspaces: [entry] });
  const { roots, disk } = new Boundary(machine, fileSystem, () => {});
  return roots.extraWorkspaces.filter((folder) => disk.kindBefore(folder) === "directory");
}
