import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { redact } from "../../../audit/index.ts";
import { isPathInside } from "../../../policy/index.ts";
import type { Workspace } from "../session/index.ts";
import { has, type Program } from "./commands.ts";
import type { Step } from "./machine/index.ts";
import { slashed } from "./project-files.ts";

/** Words that change how a check reports or when it gives up, but not what passes. */
const PRESENTATION =
  /^(?:run|\.|\.\/\.\.\.|--|-[vqxs]+|--(?:run|verbose|quiet|silent|bail|(?:no-)?colors?|(?:reporter|tb)=.*))$/;
const CHOOSES_FOLDER = /^(?:cd|pushd|-C|-w|-F|--(?:prefix|workspace|filter|dir|cwd))$/;

export const stepOf = ({ name, words }: Program): Step =>
  redact([name, ...words.filter((word) => !PRESENTATION.test(word))].join(" "))
    .split(" ")
    .map((word) => word.replace(/^\.\/|\/$/g, ""));

/** A package manager stands for the check itself only when it has no such script. */
const isMissingScript = ({ name, via }: Program): boolean => /^(?:p?npm|yarn)$/.test(name) && via.length === 0;

/** The checkers that a command runs. The folder is one of their words, since it narrows them as a path does. */
export function stepsOf({ workspace }: Workspace, cwd: string, programs: readonly Program[]): Step[] {
  let folder = cwd;
  return programs.flatMap((program) => {
    if (has(program, "verify")) {
      const name = slashed(workspace, folder);
      return isMissingScript(program) ? [] : [[...stepOf(program), ...(name ? [redact(name)] : [])]];
    }
    const words = program.argv.flatMap((word) => word.split("="));
    folder = resolve(folder, ...words.filter((_, index) => CHOOSES_FOLDER.test(words[index - 1] ?? "")));
    return [];
  });
}

const REPORTING = /^(?:-[vq]+|--(?:verbose|quiet|silent|(?:no-)?colors?|(?:reporter|tb)=.*))$/;

/** Whether two commands at the root run the same code, however they spell it, as `npm test` and `npm run test` do. */
export function runsTheSame(given: readonly Program[], wanted: readonly Program[]): boolean {
  const code = (programs: readonly Program[]) =>
    JSON.stringify(
      programs
        .filter((program) => has(program, "verify", "run"))
        .map(({ via, name, words }) => [via, name, words.filter((word) => !REPORTING.test(word))]),
    );
  const own = given.flatMap(({ via, argv }) => (via.length === 0 ? argv : []));
  const staysHere = !own.some(
    (word) => CHOOSES_FOLDER.test(word.replace(/=.*/, "")) || /^-*workspaces?$|^-r$/.test(word),
  );
  return staysHere && code(wanted) !== "[]" && code(given) === code(wanted);
}

/** Options whose value is a setting or a report, and not what is checked. */
const TAKES_A_PLACE = /^-[co]$|^-.*(?:config|rc|out|report|cache|dir|te?mp|log|xml|cov|path|require|import)/i;
/** These check the syntax of their input if they are given no file. */
const INTERPRETER = /^(?:node|ruby|perl|php)$/;

/** Whether a checker is pointed only at its input, or at files that are not the workspace's. */
export function checksNothingHere({ workspace }: Workspace, cwd: string, { name, words }: Program): boolean {
  const checksSyntax = INTERPRETER.test(name) && words.some((word) => /^(?:-c|-l|--check)$/.test(word));
  const isOperand = (word: string, index: number) =>
    !word.startsWith("-") && (checksSyntax || !TAKES_A_PLACE.test(words[index - 1]?.replace(/.*=.*/, "") ?? ""));
  const paths = words.filter(isOperand).map((word) => resolve(cwd, word));
  const inside = paths.filter((path) => isPathInside(workspace, path));
  if (inside.some((path) => existsSync(path) || /[*…]|\.\.\.$|::/.test(path))) return false;
  const readsInput = words.includes("-") || words.includes("--stdin") || (checksSyntax && paths.length === 0);
  return readsInput || inside.length < paths.length;
}
