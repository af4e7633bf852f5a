import { textOf } from "../../policy/effects/index.ts";
import {
  type Decision,
  evaluate,
  type Options,
  resolveOptions,
  type Shell,
  STRICTNESS,
  type ToolPolicy,
} from "../../policy/index.ts";
import type { ReadCall } from "./read-call.ts";

/** What a shell holds when a command starts. Undefined stands for what is known only at run time. */
export interface ShellState {
  /** Each folder that it may be in. */
  readonly folders: readonly (string | undefined)[];
  /** What differs from the host's environment. */
  readonly variables: Readonly<Record<string, string | undefined>>;
}

type Setting = Options & { readonly cwd: string; readonly shell: Shell };

export const freshShell = (cwd: string): ShellState => ({ folders: [cwd], variables: {} });

/** These say where home, temp and our own files are. A call may set them for its command, but must not move the boundary. */
const MAPS_THE_MACHINE = /^(?:HOME|XDG_\w+|TMPDIR|TE?MP|USERPROFILE|(?:LOCAL)?APPDATA|SYSTEMROOT)$/i;
const NOT_KNOWN = '"$NOT_KNOWN"';

function assignment(name: string, value: string | undefined, shell: Shell): string {
  const escaped = shell === "bash" ? value?.replaceAll("'", "'\\''") : value?.replace(/['‘’‚‛]/g, "$&$&");
  return `${shell === "bash" ? "export " : "$env:"}${name}=${escaped === undefined ? NOT_KNOWN : `'${escaped}'`}\n`;
}

/** For each folder, the options and the leading lines that put a command in the state. */
function startsOf({ folders, variables }: ShellState, setting: Setting): { lines: string; options: Setting }[] {
  const entries = Object.entries(variables);
  const plain = entries.filter(([name]) => !MAPS_THE_MACHINE.test(name));
  const env = plain.length > 0 ? { ...(setting.env ?? process.env), ...Object.fromEntries(plain) } : setting.env;
  const assignments = entries.flatMap(([name, value]) =>
    MAPS_THE_MACHINE.test(name) ? assignment(name, value, setting.shell) : [],
  );
  return folders.map((folder) => ({
    lines: (folder === undefined ? `cd ${NOT_KNOWN}\n` : "") + assignments.join(""),
    options: { ...setting, cwd: folder ?? setting.cwd, env },
  }));
}

export interface Decided {
  readonly decision: Decision;
  /** The call as it was judged. The decision's spans point into its text. */
  readonly use: ReadCall;
  readonly cwd: string;
}

/** The strictest decision among the folders that the shell may be in, with the call's own variables set. */
export function decideInShell(policy: ToolPolicy, call: ReadCall, setting: Setting, state?: ShellState): Decided {
  const { folders, variables } = state ?? freshShell(setting.cwd);
  return startsOf({ folders, variables: { ...variables, ...call.variables } }, setting)
    .map(({ lines, options }) => {
      const use = call.isCommand && lines ? { ...call, text: lines + call.text } : call;
      return { decision: policy.decideTool(use, options), use, cwd: options.cwd };
    })
    .reduce((one, other) => (STRICTNESS[other.decision.verdict] > STRICTNESS[one.decision.verdict] ? other : one));
}

const MAX_FOLDERS = 8;

/** What holds if the shell is in any one of these states. */
export function eitherState(states: readonly ShellState[]): ShellState {
  const folders = [...new Set(states.flatMap((state) => state.folders))];
  const agreed = (name: string) => {
    const [value, ...others] = states.map(({ variables }) => variables[name]);
    return others.every((other) => other === value) ? value : undefined;
  };
  const names = states.flatMap(({ variables }) => Object.keys(variables));
  return {
    folders: folders.length === 0 || folders.length > MAX_FOLDERS ? [undefined] : folders,
    variables: Object.fromEntries(names.map((name) => [name, agreed(name)])),
  };
}

const PROBE = "omx-policy-state";
const MAX_NAMES = 200;

/**
 * The state that a command will leave, if it succeeds or however it ends. Call it before the command runs.
 * It asks the evaluator for the arguments of one more command, which names the folder and the variables.
 */
export function shellAfter(state: ShellState, command: string, setting: Setting, succeeds: boolean): ShellState {
  const isBash = setting.shell === "bash";
  const env = setting.env ?? process.env;
  // A name that is in neither place is unknown already, so only those that are assigned need following.
  const isSet = (name: string) => Object.hasOwn(state.variables, name) || Object.hasOwn(env, name);
  const mentioned = [...new Set(isBash ? command.match(/\b[A-Za-z_]\w*/g) : [])].filter(isSet);
  const assigned = (isBash && command.match(/\b[A-Za-z_]\w*(?=\+?=)/g)) || [];
  const names = [...new Set([...mentioned, ...assigned.slice(0, MAX_NAMES)])].filter((name) => name !== "PWD");
  const probe = [PROBE, ...["PWD", ...names].map((name) => `"$${name}"`)].join(" ");
  const text = isBash && succeeds ? `{ ${command}\n\n} && ${probe}` : `${command}\n\n${probe}`;
  const states = startsOf(state, setting).flatMap(({ lines, options }) => {
    const { invocations } = evaluate(lines + text, resolveOptions(options));
    const probes = invocations
      .filter(({ argv }) => textOf(argv[0]) === PROBE)
      .map(({ argv }) => argv.slice(1).map(textOf));
    return (probes.length > 0 ? probes : [[]]).map(([folder, ...values]) => {
      const changed = names
        .map((name, index) => [name, values[index]] as const)
        .filter(([name, value]) => Object.hasOwn(state.variables, name) || value !== env[name]);
      return { folders: [folder], variables: { ...state.variables, ...Object.fromEntries(changed) } };
    });
  });
  return eitherState(states);
}
