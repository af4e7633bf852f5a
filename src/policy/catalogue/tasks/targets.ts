import { type Call, joinPath, known, UNKNOWN, type Value } from "../core/index.ts";
import { foldersUpwards, isCheckName, isReleaseName } from "../toolchain/index.ts";
import { COST, spend } from "./allowance.ts";

/**
 * Shell code for text that cannot be worked out: the output of a program that nobody knows. The space keeps make from
 * taking it for a variable when it expands text twice.
 */
export const RUN_TIME = "$(value-known-at-run-time )";

/** Whether expanded text is final, with nothing left for the shell to fill in. */
export const isFinal = (text: string): boolean => !text.includes("$");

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

const CHECK_NAME = /^(?:vet|mypy|pytest|clippy|flake8|pylint|rubocop|unittests?|unit|distcheck|ctest|runtests?)$/;
const INSTALL_NAME =
  /^(?:un|re|alt)?install(?:[-_/:](?:strip|local|all|exec|data|bin|libs?|man|docs?|sw|headers))?$|^modules_install$/;

export const isCheck = (name: string): boolean => isCheckName(name) || CHECK_NAME.test(name);
export const isInstall = (name: string): boolean => INSTALL_NAME.test(name);

/** Reports a deploy, publish or install target that cannot be read in full. Returns whether it is one. */
export function reportUnreadRelease(name: string, call: Call): boolean {
  const isRelease = isReleaseName(name) && !/build|compile|notes|check|test/i.test(name);
  if (isInstall(name)) call.act("change-machine", `${call.name} ${name}`);
  else if (isRelease) call.act("change-remote", `to judge by the name of "${name}", whose recipe cannot be read`);
  return isRelease || isInstall(name);
}

/** A file of recipes outside the workspace and temp is not project code. */
export function reportForeign(file: Value, call: Call): void {
  if (!call.isLocal(file)) call.runFile(file);
}

/** A target whose recipe cannot be read: its name is all there is to go by. */
export function runUnread(target: Value, call: Call): void {
  if (target.kind === "unknown") call.act("unreadable", `the target of ${call.name} is known only at run time`);
  const name = target.kind === "known" ? target.text : "";
  if (target.kind === "unknown" || reportUnreadRelease(name, call)) return;
  if (!call.isLocal(call.cwd)) call.write(call.cwd, { recursive: true, mode: "edit" });
  call.act(isCheck(name) ? "verify" : "run", `${call.name} ${name}`.trim());
}

export function runAllUnread(targets: readonly Value[], call: Call): void {
  for (const target of targets.length > 0 ? targets : [known("")]) runUnread(target, call);
}

/** The nearest file with one of these names, in the working directory or above it. */
export const findUpwards = (names: readonly string[], call: Call): Value | undefined =>
  foldersUpwards(call)
    .flatMap((folder) => names.map((name) => joinPath(folder, name)))
    .find((path) => call.exists(path));

/** How many targets of one run are read. The rest go by their names. */
export const MAX_TARGETS = 200;

/** Runs one line of a recipe. With `ignoresErrors`, its exit status proves nothing. */
export function runLine(code: string, ignoresErrors: boolean, env: Record<string, string | Value>, call: Call): void {
  if (code.trim() === "") return;
  spend(COST.command + COST.item * Object.keys(env).length);
  if (ignoresErrors) call.unproven(() => call.shell(code, { env }));
  else call.shell(code, { env });
}
