import { homedir } from "node:os";
import { childOf, isAbsolute } from "./text.ts";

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
}

type Starts = Pick<Machine, "platform" | "env"> & { readonly cwd?: string; readonly workspace?: string };

const absolute = (path: string): string => (isAbsolute(path) ? path : childOf(process.cwd(), path));

/** A machine's home, working directory and workspace, absolute and in the form that its platform's paths have here. */
export function machineFolders({ env, cwd, workspace }: Starts): Pick<Machine, "home" | "cwd" | "workspace"> {
  return {
    home: absolute(env.HOME || homedir()),
    cwd: absolute(cwd ?? workspace ?? process.cwd()),
    workspace: workspace === undefined ? undefined : absolute(workspace),
  };
}

const absoluteVariable = (env: Environment, name: string): string | undefined => {
  const value = env[name];
  return value && isAbsolute(value) ? value : undefined;
};

export const tempDirectory = (env: Environment): string => absoluteVariable(env, "TMPDIR") ?? "/tmp";

/** Where this guard keeps its own config and state. */
export function policyDirectories({ env, home }: Pick<Machine, "env" | "home">): { config: string; state: string } {
  return {
    config: childOf(absoluteVariable(env, "XDG_CONFIG_HOME") ?? childOf(home, ".config"), "omx-policy"),
    state: childOf(absoluteVariable(env, "XDG_STATE_HOME") ?? childOf(home, ".local/state"), "omx-policy"),
  };
}
