import { eitherState, freshShell, type ShellState, shellAfter } from "../../gate/index.ts";
import type { Agent, Context, Execution, ToolResult } from "./api.ts";
import { folderOf } from "./session-ref.ts";

const RESET = /The persistent \w+ shell was reset/;
const FAILED = /\[exit code: \d+\]/;

export const SHELLS = ["bash", "pwsh"];

/** Follows the one shell that each agent has under the preset `minimal`. */
export class PersistentShells {
  private readonly states = new WeakMap<Agent, ShellState>();
  private readonly running = new WeakMap<Execution, { readonly succeeded: ShellState; readonly ended: ShellState }>();

  constructor(private readonly context: Context) {}

  /** Undefined for any other tool. The one that starts a shell for each call has the same name, but takes a `workdir`. */
  stateFor({ name, agent }: Pick<Execution, "name" | "agent">): ShellState | undefined {
    if (!agent || !SHELLS.includes(name)) return undefined;
    const fields = this.context.tools.get(name, agent)?.parameters?.properties;
    return !fields || "workdir" in fields ? undefined : (this.states.get(agent) ?? freshShell(folderOf(agent.session)));
  }

  willRun(execution: Execution): void {
    const state = this.stateFor(execution);
    const command = (execution.arguments as { command?: unknown } | undefined)?.command;
    if (!state || typeof command !== "string") return;
    const setting = {
      cwd: folderOf(execution.agent?.session),
      shell: execution.name === "bash" ? "bash" : "powershell",
    } as const;
    const after = (succeeds: boolean) => shellAfter(state, command, setting, succeeds);
    this.running.set(execution, { succeeded: after(true), ended: after(false) });
  }

  /** A command can print the host's markers itself, so they only ever add to what the state may be. */
  hasRun(execution: Execution, { isError, value }: ToolResult): void {
    const { agent } = execution;
    const after = this.running.get(execution);
    if (!agent || !after) return;
    const fresh = freshShell(folderOf(agent.session));
    const states = [FAILED.test(`${value}`) || isError ? after.ended : after.succeeded];
    if (isError) states.push(this.states.get(agent) ?? fresh);
    if (isError || RESET.test(`${value}`)) states.push(fresh);
    this.states.set(agent, eitherState(states));
  }
}
