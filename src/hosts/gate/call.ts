import type { Operation, Options } from "../../policy/index.ts";
import type { ShellChoice } from "./shell-choice.ts";
import type { ShellState } from "./shell-state.ts";
import type { ToolKind } from "./tool-table.ts";

/** One call of a tool, in no host's terms. */
export interface ToolCall {
  /** The host's name, for the log. */
  readonly host: string;
  /** The host's own id for the conversation. */
  readonly session?: string;
  /** The session that started this sub-agent, where the host gives it one of its own. */
  readonly parent?: string;
  readonly tool: string;
  /** The tool's arguments, as the model sent them. */
  readonly input: unknown;
  /** What kind of tool it is, where its name misleads. */
  readonly kind?: ToolKind;
  /** What the call does beyond what the gate reads in `input`. */
  readonly operations?: readonly Operation[];
  /** The host has cut the input short. */
  readonly truncated?: boolean;
  /** Where the session is now. A working directory in `input` starts here. */
  readonly cwd: string;
  /** The folder that the person opened, whose git root is the workspace. The model must not choose it. Default: `cwd`. */
  readonly project?: string;
  /** Default: PowerShell on Windows, `bash-or-zsh` if `SHELL` names zsh, else bash. */
  readonly shell?: ShellChoice;
  readonly platform?: Options["platform"];
  /** The environment of the host. Default: this process's. */
  readonly env?: Options["env"];
  /** The host is sure to put an ask before a person. Default: false. */
  readonly canAsk?: boolean;
  /** The host's id for the call, the same before and after it. */
  readonly callId?: string;
  /** Only a person answers the ask, and `reportRun` is called if they approve. A function is called only when it matters. */
  readonly remembers?: boolean | (() => boolean);
  readonly planMode?: boolean;
  /** The caller is an untrusted worker. */
  readonly subagent?: boolean;
  /** The name of the agent that makes this call. */
  readonly role?: string;
  /** Tools that a sub-agent may not call, beside those in the config. */
  readonly highRiskTools?: readonly string[];
  /** Folders beside the workspace that the host has given this agent. A function is called only if the call would stop. */
  readonly extraWorkspaces?: readonly string[] | (() => readonly string[]);
  /** For a shell that outlives its commands: what the earlier ones left, from `shellAfter`. */
  readonly shellState?: ShellState;
  /** The id for the log entry. Calls that share one are logged once. */
  readonly id?: string;
}

/** Whose call or event it is, and where. */
export type Speaker = Pick<ToolCall, "host" | "session" | "parent" | "cwd" | "project" | "env" | "platform">;
