import {
  type Decision,
  evaluate,
  type Options,
  resolveOptions,
  type Shell,
  STRICTNESS,
  statesAfter,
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

/** For each folder, the options and the evaluator's state. A shell that may be anywhere may also be where it began. */
function startsOf({ folders, variables }: ShellState, setting: Setting) {
  const entries = Object.entries(variables);
  const plain = entries.filter(([name]) => !MAPS_THE_MACHINE.test(name));
  const env = plain.length > 0 ? { ...(setting.env ?? process.env), ...Object.fromEntries(plain) } : setting.env;
  const ignoresCase = setting.shell === "powershell" && (setting.platform ?? process.platform) === "win32";
  const own = entries.flatMap(([name, value]) =>
    MAPS_THE_MACHINE.test(name) ? [[ignoresCase ? name.toUpperCase() : name, value]] : [],
  );
  return folders
    .flatMap((folder) => folder ?? [setting.cwd, undefined])
    .map((folder) => ({
      state: folder === undefined || own.length > 0 ? { folder, variables: Object.fromEntries(own) } : undefined,
      options: { ...setting, cwd: folder ?? setting.cwd, env },
    }));
}

export interface Decided {
  readonly decision: Decision;
  /** The call, with the state that it was judged in. */
  readonly use: ReadCall;
  readonly cwd: string;
  readonly shell: Shell;
  /** The effects in every shell and folder. */
  readonly possible: Decision["effects"];
}

/** The strictest decision among the shells that may run the call and the folders that it may start in. */
export function decideInShell(
  policy: ToolPolicy,
  call: ReadCall,
  { shells, ...setting }: Omit<Setting, "shell"> & { readonly shells: readonly Shell[] },
  state?: ShellState,
): Decided {
  const { folders, variables } = state ?? freshShell(setting.cwd);
  const start = { folders, variables: { ...variables, ...call.variables } };
  const all = shells
    .slice(0, call.isCommand ? undefined : 1)
    .flatMap((shell) => startsOf(start, { ...setting, shell }))
    .map(({ state, options }) => {
      const use = state ? { ...call, state } : call;
      return { decision: policy.decideTool(use, options), use, cwd: options.cwd, shell: options.shell };
    });
  const strictest = all.reduce((one, other) =>
    STRICTNESS[other.decision.verdict] > STRICTNESS[one.decision.verdict] ? other : one,
  );
  const stops = all.flatMap(({ decision }) => decision.managed ?? []);
  const managed = stops.find(({ verdict }) => verdict === "deny") ?? stops[0];
  const decision = managed ? { ...strictest.decision, managed } : strictest.decision;
  return { ...strictest, decision, possible: all.flatMap(({ decision }) => decision.effects) };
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

/** The state that a command will leave, if it succeeds or however it ends. Call it before the command runs. */
export function shellAfter(before: ShellState, command: string, setting: Setting, succeeds: boolean): ShellState {
  const env = setting.env ?? process.env;
  const wasChanged = (name: string) => Object.hasOwn(before.variables, name);
  // A command that was not read to its end may have set any variable that it names.
  const named = command.match(/\b[A-Za-z_]\w*/g)?.filter((name) => wasChanged(name) || Object.hasOwn(env, name));
  const unknown = { folder: undefined, variables: Object.fromEntries(named?.map((name) => [name, undefined]) ?? []) };
  const states = startsOf(before, setting)
    .flatMap(
      ({ state, options }) => statesAfter(evaluate(command, resolveOptions(options), state), succeeds) ?? unknown,
    )
    .map(({ folder, variables }) => {
      const changed = Object.entries(variables).filter(([name, value]) => wasChanged(name) || value !== env[name]);
      return { folders: [folder], variables: { ...before.variables, ...Object.fromEntries(changed) } };
    });
  return eitherState(states);
}
