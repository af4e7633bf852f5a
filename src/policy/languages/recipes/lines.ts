import {
  type Call,
  joinPath,
  known,
  type ShellOptions,
  UNKNOWN,
  UNKNOWN_MARK,
  type Value,
} from "../../catalogue/core/index.ts";
import { foldersUpwards } from "../../catalogue/toolchain/index.ts";
import { COST, spend } from "./allowance.ts";

/** Stands in a recipe for text that cannot be worked out. */
export const RUN_TIME = UNKNOWN_MARK;

/** Whether expanded text is final, with nothing left for the shell to fill in. */
export const isFinal = (text: string): boolean => !text.includes("$") && !text.includes(RUN_TIME);

export const asValue = (text: string): Value => (isFinal(text) ? known(text) : UNKNOWN);

/** Shell code for the output of a command. Code that could break out of the substitution is left unknown. */
export const outputOf = (code: string): string => (/^[\w ./=+%:|>&*@~^-]+$/.test(code) ? `$(${code} )` : RUN_TIME);

/**
 * Shell code for a variable's value. One from the environment or from run time stays a reference, so that it keeps its
 * origin and stays out of reasons.
 */
export const referenceTo = (name: string, value: Value): string =>
  value.kind === "known" && !value.origin ? value.text : /^[A-Za-z_]\w*$/.test(name) ? `\${${name}}` : RUN_TIME;

export const linesOfFile = (text: string): string[] => text.split(/\r?\n/);

/** A file of recipes outside the workspace and temp is not project code. */
export function reportForeign(file: Value, call: Call): void {
  if (!call.isLocal(file)) call.runFile(file);
}

/** The nearest file with one of these names, in the working directory or above it. */
export const findUpwards = (names: readonly string[], call: Call): Value | undefined =>
  foldersUpwards(call)
    .flatMap((folder) => names.map((name) => joinPath(folder, name)))
    .find((path) => call.exists(path));

/** How many targets of one run are read. The rest go by their names. */
export const MAX_TARGETS = 200;

/** Runs one line of a recipe in the shell that its file names. With `ignoresErrors`, its exit status proves nothing. */
export function runLine(
  code: string,
  ignoresErrors: boolean,
  env: Record<string, string | Value>,
  shell: string,
  call: Call,
): void {
  if (code.trim() === "") return;
  spend(COST.command + COST.item * Object.keys(env).length);
  const dialect = /\bzsh\b/.test(shell) ? "zsh" : undefined;
  const options: ShellOptions = { env, dialect, holdsUnknown: code.includes(RUN_TIME) };
  if (ignoresErrors) call.unproven(() => call.shell(code, options));
  else call.shell(code, options);
}
