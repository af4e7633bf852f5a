import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { redact } from "../../../audit/index.ts";
import { isPathInside, type JudgedEffect } from "../../../policy/index.ts";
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

/**
 * Whether two commands at the root run the same code, however they spell it, as `npm test` and `npm run test` do.
 * In a chain of `&&`, other steps may come first.
 */
export function runsTheSame(given: readonly Program[], wanted: readonly Program[], isChain: boolean): boolean {
  const code = (programs: readonly Program[]) =>
    programs
      .filter((program) => has(program, "verify", "run"))
      .map(({ via, name, words }) => JSON.stringify([via, name, words.filter((word) => !REPORTING.test(word))]));
  const steps = code(wanted);
  const own = given.flatMap(({ via, argv }) => (via.length === 0 ? argv : []));
  const staysHere = !own.some(
    (word) => CHOOSES_FOLDER.test(word.replace(/=.*/, "")) || /^-*workspaces?$|^-r$/.test(word),
  );
  return staysHere && steps.length > 0 && `${code(given).slice(isChain ? -steps.length : 0)}` === `${steps}`;
}

const TESTS =
  /(?<!la)test|jest|spec\b|\b(?:mocha|ava|tap|jasmine|karma|cypress|wdio|phpunit|pest|behat|behave|cucumber|bats|prove|busted|ginkgo|tox|nox|eunit|pester)\b|\bmvnw? (?:verify|package|install)|\bgradlew? (?:check|build)|\bmake (?:target ")?check/i;
const PICKS_BY_NAME = /^(?:-[kt]|-run|--(?:grep|filter|test-name-pattern|testNamePattern))(?:=|$)/;

/** Whether a checker runs tests, and not only a linter. A filter by name may select none. */
export function runsTests({ workspace }: Workspace, { name, effects, words }: Program): boolean {
  if (/^[tn]ox$/.test(name) && words.some((word) => /lint|typ[ei]|mypy|flake8|check/.test(word))) return false;
  // The reason names the program, its subcommand and its script, but no operand such as that of `eslint test`.
  const isTest = ({ kind, reason }: JudgedEffect) =>
    kind === "verify" && (TESTS.test(reason.replaceAll(workspace, "")) || words.includes("--test"));
  return effects.some(isTest) && !words.some((word) => PICKS_BY_NAME.test(word));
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
