import { startRuntime } from "../parser/index.ts";
import { type Evaluation, evaluateBash } from "./evaluate/index.ts";
import { mergeOptions, type Options, resolveOptions, type Settings } from "./options.ts";
import { type Decision, judge } from "./rules/index.ts";

export interface Policy {
  /** Synchronous, for hosts that cannot await. `options` override the policy's own for this command. */
  decide(command: string, options?: Options): Decision;
}

/** What a command would do. The runtime must have been started. */
export function evaluate(command: string, { machine, fileSystem, shell }: Settings): Evaluation {
  if (shell === "bash") return evaluateBash(command, machine, fileSystem);
  const span = { start: 0, end: command.length };
  return {
    effects: [{ kind: "unreadable", subject: "PowerShell is not supported", span, via: [] }],
    invocations: [],
    verifies: false,
    proves: false,
  };
}

export async function createPolicy(options: Options = {}): Promise<Policy> {
  const base = mergeOptions({}, options);
  await startRuntime();
  return {
    decide(command, overrides) {
      if (typeof command !== "string") throw new TypeError(`The command must be a string, not ${typeof command}.`);
      const settings = resolveOptions(overrides === undefined ? base : mergeOptions(base, overrides));
      return judge(evaluate(command, settings), settings.profile, command.length);
    },
  };
}

/** Decides whether a command may run. It reads no config and writes nothing. */
export async function decide(command: string, options?: Options): Promise<Decision> {
  return (await createPolicy(options)).decide(command);
}
