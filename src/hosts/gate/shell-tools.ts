import type { Operation, Shell } from "../../policy/index.ts";
import { unreadable } from "./file-tools.ts";
import { type Input, isObject } from "./input.ts";
import { bashOrZshAt } from "./shell-choice.ts";

export interface Reading {
  readonly command?: string;
  /** For the log, where the operations do not show the call as it was written. */
  readonly text?: string;
  readonly operations: readonly Operation[];
  /** A tool of another kind has turned out to run a command, so its folder and shell count too. */
  readonly isShellCall?: boolean;
  readonly variables?: Readonly<Record<string, string>>;
}

const isArgv = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length > 0 && value.every((word) => typeof word === "string");

export function shellNamed(input: Input): Shell | undefined {
  const shell = input.named("shell");
  if (typeof shell !== "string") return undefined;
  return /pwsh|powershell/i.test(shell) ? "powershell" : (bashOrZshAt(shell) ?? "bash");
}

/** What the tool's other fields add to its command. */
function surroundings(input: Input, variables: Readonly<Record<string, string>>): Operation[] {
  const shell = input.named("shell");
  const isForeign =
    typeof shell === "string" && !/(?:^|[\\/])(?:(?:ba|z|da)?sh|pwsh|powershell)(?:\.exe)?$/i.test(shell);
  return [
    ...Object.entries(variables).map(([name, value]): Operation => ({ kind: "variable", name, value })),
    ...(isForeign ? [unreadable(`the command is for ${shell}`)] : []),
    ...(input.named("elevated") ? [{ kind: "change-machine", subject: "an elevated command" } as const] : []),
    ...(input.named("host") === "node"
      ? [{ kind: "change-remote", subject: "a command on another machine" } as const]
      : []),
  ];
}

export function readShellCall(input: Input): Reading {
  const given = input.bare === undefined ? input.values("command") : [input.bare];
  const [command, other] = new Map(given.map((value) => [JSON.stringify(value), value])).values();
  const env = input.named("env");
  const variables = Object.fromEntries(
    Object.entries(isObject(env) ? env : {}).map(([name, value]) => [name, `${value}`]),
  );
  const operations = surroundings(input, variables);
  if (other !== undefined) operations.push(unreadable("the call has more than one command"));
  const [args] = input.values("arguments").filter(isArgv);
  const argv = typeof command === "string" && args ? [command, ...args] : (command ?? args);
  if (isArgv(argv)) operations.push({ kind: "argv", argv });
  else if (typeof command !== "string") operations.push(unreadable("the call has no command text"));
  // With separate arguments, a host may still hand the command to a shell.
  const isText = typeof command === "string" && (!args || /\s/.test(command));
  return { command: isText ? command : undefined, operations, variables };
}

const ONLY_LOOKS = /^(?:list|poll|log|read|status|wait|clear|resize)$/;
const STOPS = /^(?:kill|remove|close|stop)$/;
/** An answer to a prompt, or a key that moves or stops. */
const ANSWER = /^(?:y(?:es)?|no?|q|\d{1,4}|Enter|Return|Escape|Tab|Space|Down|C-[cd]|[\x03\x04])?\r?\n?$/i;

/** What is typed may be a command, a part of one, or input to any program. */
export function readTyping(input: Input): Reading {
  const action = `${input.named("action") ?? ""}`;
  const typed = input.texts("typed");
  if (typed.length === 0 && ONLY_LOOKS.test(action)) return { operations: [] };
  if (typed.length === 0 && STOPS.test(action))
    return { operations: [{ kind: "stop-job", subject: "a process of this session" }] };
  if (input.named("hex") === undefined && typed.every((text) => ANSWER.test(text)))
    return { operations: typed.length > 0 ? [{ kind: "run", subject: "an answer to a running program" }] : [] };
  return { command: typed.join(""), operations: [unreadable("text is typed into a running program")] };
}
