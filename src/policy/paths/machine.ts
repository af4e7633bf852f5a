import { homedir } from "node:os";
import { childOf } from "./text.ts";
import { windowsFolder } from "./windows.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Machine {
  readonly platform: NodeJS.Platform;
  readonly env: Environment;
  readonly home: string;
  /** Where the command starts. */
  readonly cwd: string;
  /** Left out, it is found from `cwd`. */
  readonly workspace: string | undefined;
  /** Absolute folders that count as workspace too. */
  readonly extraWorkspaces?: readonly string[];
  /** Globs for more project secrets: absolute, starting with `~/`, or relative to the workspace. */
  readonly secretPaths?: readonly string[];
  /** Globs of the same form for more files that run later or steer the agent. */
  readonly protectedPaths?: readonly string[];
  /** Only the system's usual places count as temp, wherever `TMPDIR` or `TEMP` points. */
  readonly hasFixedTemp?: boolean;
}

type Host = Pick<Machine, "platform" | "env">;

export const ignoresCase = ({ platform }: Pick<Machine, "platform">): boolean =>
  platform === "darwin" || platform === "win32";

/** A variable of the environment as programs read it: on Windows its name ignores case. */
export function environmentValue({ platform, env }: Host, name: string): string | undefined {
  if (Object.hasOwn(env, name)) return env[name];
  if (platform !== "win32") return undefined;
  const folded = name.toUpperCase();
  const key = Object.keys(env).find((key) => key.toUpperCase() === folded);
  return key && env[key];
}

const posixVariable = (env: Environment, name: string): string | undefined => {
  const value = env[name];
  return value?.startsWith("/") ? value : undefined;
};

function windowsVariable(env: Environment, name: string): string | undefined {
  const value = environmentValue({ platform: "win32", env }, name);
  return value && /^(?:[a-z]:)?[\\/]/i.test(value) ? windowsFolder(value, "C:/") : undefined;
}

/** What `mktemp` and its like use. On Windows, `/tmp` leads to the user's temp folder. */
export const tempDirectory = (env: Environment): string => posixVariable(env, "TMPDIR") ?? "/tmp";

/** The folders that Windows names in the environment, or else where they usually are. */
export function windowsFolders({ env, home }: Pick<Machine, "env" | "home">) {
  const local = windowsVariable(env, "LOCALAPPDATA") ?? childOf(home, "AppData/Local");
  const isMounted = (name: string) => env[name]?.startsWith("/tmp");
  const [temp = childOf(local, "Temp")] = ["TEMP", "TMP", "TMPDIR"].flatMap((name) =>
    isMounted(name) ? [] : (windowsVariable(env, name) ?? []),
  );
  return {
    local,
    temp,
    roaming: windowsVariable(env, "APPDATA") ?? childOf(home, "AppData/Roaming"),
    system: windowsVariable(env, "SystemRoot") ?? "C:/Windows",
  };
}

const processDirectory = (): string =>
  process.platform === "win32" ? windowsFolder(process.cwd(), "C:/") : process.cwd();

/** A path from the options or a config file, absolute and in the form that the platform's paths have here. */
export function absoluteFolder(platform: NodeJS.Platform, path: string, from?: string): string {
  if (platform === "win32") return windowsFolder(path, windowsFolder(from ?? processDirectory(), "C:/"));
  return path.startsWith("/") ? path : childOf(from ?? processDirectory(), path);
}

/** A machine's home, working directory and workspace, from the options. */
export function machineFolders(
  options: Host & { readonly cwd?: string; readonly workspace?: string },
): Pick<Machine, "home" | "cwd" | "workspace"> {
  const { platform, env, cwd, workspace } = options;
  const profile = platform === "win32" ? windowsVariable(env, "USERPROFILE") : undefined;
  return {
    home: profile ?? absoluteFolder(platform, env.HOME || homedir()),
    cwd: absoluteFolder(platform, cwd ?? workspace ?? process.cwd()),
    workspace: workspace === undefined ? undefined : absoluteFolder(platform, workspace),
  };
}

/** Where an administrator puts the managed config. No variable moves it. Any user could make a folder in ProgramData. */
export function managedDirectory(platform: NodeJS.Platform): string {
  if (platform === "win32") return "C:/Program Files/omx-policy";
  return platform === "darwin" ? "/Library/Application Support/omx-policy" : "/etc/omx-policy";
}

/** Where this guard keeps its own config and state. */
export function policyDirectories({
  env,
  home,
  platform = process.platform,
}: Pick<Machine, "env" | "home"> & Partial<Host>): { config: string; state: string } {
  const windows = platform === "win32" ? windowsFolders({ env, home: windowsFolder(home, "C:/") }) : undefined;
  const variable = windows ? windowsVariable : posixVariable;
  return {
    config: childOf(variable(env, "XDG_CONFIG_HOME") ?? windows?.roaming ?? childOf(home, ".config"), "omx-policy"),
    state: childOf(variable(env, "XDG_STATE_HOME") ?? windows?.local ?? childOf(home, ".local/state"), "omx-policy"),
  };
}
