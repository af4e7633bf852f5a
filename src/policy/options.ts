import { absentFileSystem, type FileSystem, type Machine, machineFolders, realFileSystem } from "./paths/index.ts";
import { PROFILES, type Profile } from "./rules/index.ts";

export const SHELLS = ["bash", "powershell"] as const;
export type Shell = (typeof SHELLS)[number];

const PLATFORMS = [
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

export interface Options {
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
}

export interface Settings {
  readonly machine: Machine;
  readonly fileSystem: FileSystem;
  readonly shell: Shell;
  readonly profile: Profile;
}

const quote = (value: unknown): string =>
  typeof value === "string" ? JSON.stringify(value) : value === null ? "null" : typeof value;

const oneOf = (choices: readonly string[]) => (value: unknown) =>
  choices.includes(value as string) ? undefined : `one of ${choices.join(", ")}`;
const isPath = (value: unknown) =>
  typeof value === "string" && value !== "" && !value.includes("\0") ? undefined : "a path";

/** Each check returns what was expected, if the value is not that. */
const CHECKS: Readonly<Record<keyof Options, (value: unknown) => string | undefined>> = {
  cwd: isPath,
  workspace: isPath,
  shell: oneOf(SHELLS),
  profile: oneOf(PROFILES),
  platform: oneOf(PLATFORMS),
  env: (value) => (typeof value === "object" && value !== null ? undefined : "an object of strings"),
};

/** Lays `overrides` over `base`. A misspelt option is an error, since ignoring it could allow too much. */
export function mergeOptions(base: Options, overrides: Options): Options {
  if (typeof overrides !== "object" || overrides === null)
    throw new TypeError(`Options must be an object, not ${quote(overrides)}.`);
  const merged: Record<string, unknown> = { ...base };
  for (const [name, value] of Object.entries(overrides)) {
    if (!Object.hasOwn(CHECKS, name))
      throw new TypeError(`Unknown option "${name}". The options are ${Object.keys(CHECKS).join(", ")}.`);
    if (value === undefined) continue;
    const expected = CHECKS[name as keyof Options](value);
    if (expected) throw new TypeError(`The option "${name}" must be ${expected}, not ${quote(value)}.`);
    merged[name] = value;
  }
  return merged;
}

export function resolveOptions({
  cwd,
  workspace,
  shell = "bash",
  profile = "default",
  platform = process.platform,
  env = process.env,
}: Options): Settings {
  const machine: Machine = { platform, env, ...machineFolders({ platform, env, cwd, workspace }) };
  return { machine, fileSystem: platform === process.platform ? realFileSystem : absentFileSystem, shell, profile };
}
