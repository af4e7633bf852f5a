import {
  concat,
  generated,
  joinPath,
  PLAIN_TEXT,
  prefixOf,
  type Text,
  textOf,
  UNKNOWN_STREAM,
  type Value,
  type VcsOperation,
} from "../../effects/index.ts";
import type { Call, ReadOptions, WriteOptions } from "./call.ts";
import { wordsOf } from "./option-table.ts";
import type { Arguments, Behaviour, Role } from "./program.ts";

/** By convention `-` names standard input or output, not a file. */
export const isDash = (value: Value | undefined): boolean => textOf(value) === "-";

const wordSets = new Map<string, ReadonlySet<string>>();

/** Whether the value is one of these words, which white space separates. The words are fixed text of an entry. */
export function isOneOf(value: Text | undefined, words: string): boolean {
  let set = wordSets.get(words);
  if (!set) {
    set = new Set(wordsOf(words));
    wordSets.set(words, set);
  }
  return set.has((typeof value === "string" ? value : textOf(value)) ?? "");
}

const reads =
  (options: ReadOptions): Role =>
  (value, call) => {
    if (!isDash(value)) call.read(value, options);
  };

const writes =
  (options: WriteOptions): Role =>
  (value, call) => {
    if (!isDash(value)) call.write(value, options);
  };

/** Plain text, or a value that only `refine` looks at. */
export const text: Role = () => {};
/** An option that only `refine` looks at. */
export const flag = (): void => {};

/** A file whose contents may be printed. */
export const read = reads({});
export const readTree = reads({ recursive: true });
/** A file that is used but not printed, such as a config or an env file. */
export const load = reads({ use: "load" });
/** A file whose contents leave the machine. */
export const send = reads({ use: "send" });
export const sendTree = reads({ use: "send", recursive: true });

export const write = writes({});
/** A file or folder that keeps its contents if it is there already. */
export const create: Role = (path, call) => call.write(path, { mode: "create" });
/** A file that is changed in place or added to. */
export const edit = writes({ mode: "edit" });
/** A file or folder in which anything may be written: an output folder, a formatter's target. */
export const writeTree = writes({ recursive: true, mode: "edit" });

/** For an option whose value may be left out. */
export const unlessEmpty =
  (role: Role): Role =>
  (value, call) => {
    if (value.kind !== "known" || value.text !== "") role(value, call);
  };

export const remove: Role = (value, call) => call.delete(value);
export const removeTree: Role = (value, call) => call.delete(value, { recursive: true });
export const chdir: Role = (value, call) => call.chdir(value);
export const url: Role = (value, call) => call.request(value);

/** What a program adds to a command that it is given, unless its entry knows better: any number of paths. */
const ADDED: Value = { ...PLAIN_TEXT, splits: true };

/** These show what the program would have printed itself. */
const PLAIN_PAGER = /^(?:cat|more|less|head|tail)(?: -[FRSXfrn\d]+| \d+)*$/;

/** Runs a command line with operands added to its end, as git does. */
export const shellWith = (code: Value, operands: readonly Text[], call: Call): void =>
  call.shell(concat(code, ' "$@"'), { detached: true, args: [call.name, ...operands] });

/** A command line that the program hands to a shell, perhaps with operands of its own. */
export const shellCode: Role = (value, call) =>
  shellWith(value, PLAIN_PAGER.test(textOf(value) ?? "") ? [] : [ADDED], call);
/** The same where the manual says that nothing is added. */
export const shellLine: Role = (value, call) => call.shell(value, { detached: true });
/** The dialect of the shell that `SHELL` names, for a program that starts that one and not `sh`. */
export const usersDialect = (call: Call): "zsh" | undefined =>
  /(?:^|\/)zsh[\d.-]*$/.test(textOf(call.variable("SHELL")) ?? "") ? "zsh" : undefined;
/** A line for that shell. */
export const usersShellLine: Role = (value, call) => call.shell(value, { detached: true, dialect: usersDialect(call) });
/** A line to which a program adds a file that it has just made, as for an editor. */
export const onTempFile: Role = (value, call) => shellWith(value, [joinPath(call.temp(), generated("made-*"))], call);
/** A command in the place of ssh. With ssh itself, the program's own effects say what happens on the other machine. */
export const remoteShell: Role = (value, call) =>
  /^(?:\S*\/)?ssh(?:\s|$)/.test(prefixOf(value)) ? shellWith(value, ["-G", "host"], call) : shellCode(value, call);
/** The name or path of a helper program that it runs, perhaps with operands of its own. */
export const helper: Role = (value, call) => call.run([value, ADDED], { detached: true });
/** The same where it is given no paths: a browser, or the shell for scripts that are read anyway. */
export const bareProgram: Role = (value, call) => call.run([value], { detached: true });
/** The same for a filter that data passes through. */
export const filterProgram: Role = (value, call) => call.run([value], { detached: true, stdin: UNKNOWN_STREAM });
/** A script, plugin or executable config that it runs. */
export const codeFile: Role = (value, call) => call.runFile(value);

export const vcs =
  (operation: VcsOperation): Behaviour =>
  (call) =>
    call.vcs(operation);

/** For the `refine` of a wrapper with `stopAfter: 1`: its operands are a command. */
export function runOperands({ operands }: { readonly operands: readonly Value[] }, call: Call): void {
  if (operands.length > 0) call.run(operands);
}

/** The same where the first operand is a name, such as that of a device. */
export const runAfterName = ({ operands }: Arguments, call: Call): void =>
  runOperands({ operands: operands.slice(1) }, call);

/** The same where the command is what follows `--`. */
export const runAfterDashes = ({ operands, beforeDashes }: Arguments, call: Call): void =>
  runOperands({ operands: operands.slice(beforeDashes ?? operands.length) }, call);
