import { type Arguments, type Call, prefixOf, textOf, type Value } from "../core/index.ts";
import { unprovenIf } from "./roles.ts";

const CHECK_WORD =
  /^(?:tests?|lint|eslint|stylelint|typecheck|typechecks|tsc|check|checks|verify|validate|spec|e2e|coverage)$/;
const CHANGE_WORD =
  /^(?:fix|write|watch|update|u|ui|open|dev|debug|build|generate|gen|setup|seed|reset|clean|init|serve|server|start|migrate|record|report)$/;
const RELEASE_WORD = /^(?:pre|post|re|un)?(?:deploy|publish|release)$/;
const CHANGE_FLAG =
  /(?:^|\s)(?:-u|--(?:fix|write|watch|update|test-update|apply|ui|open|init)[\w-]*)(?:=true)?(?:\s|$)/;

const LENIENT_FLAG = /^(?:-h|--(?:help|version|list.*|co|collect-only|dry-run|exit-zero|pass-?with-?no-?tests))$/i;

const wordsOfName = (name: string): string[] =>
  name.split(/[^a-zA-Z\d]|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());

export const isReleaseName = (name: string): boolean =>
  wordsOfName(name).some((word) => RELEASE_WORD.test(word)) && !/[:_-]dry(?:-?run)?$/.test(name);

const ERASES_DATA =
  /^(?:db|database|migrate|prisma|supabase)[:_-](?:reset|drop|wipe|fresh|nuke)$|^(?:reset|drop|wipe)[:_-]db$/;

export function isCheckName(name: string): boolean {
  const words = wordsOfName(name);
  return (
    words.some((word) => CHECK_WORD.test(word)) && !words.some((word) => CHANGE_WORD.test(word)) && !isReleaseName(name)
  );
}

export const asksForChange = (words: readonly Value[]): boolean =>
  words.some((word) => (word.kind === "unknown" && word.prefix === "") || CHANGE_FLAG.test(prefixOf(word)));

/** A script or task whose text cannot be read: its name is all there is to go by. */
export function runByName(name: string, extra: readonly Value[], call: Call): void {
  if (isReleaseName(name))
    call.act("unreadable", `the script "${name}" cannot be read, and its name suggests a release`);
  else if (ERASES_DATA.test(name))
    call.act("unreadable", `the script "${name}" cannot be read, and its name suggests erasing a database`);
  else
    unprovenIf(maySkipChecks(extra), call, () =>
      call.act(isCheckRun(name, "", extra) ? "verify" : "run", `the script "${name}"`),
    );
}

/** Whether a script, with these arguments added, is the project's own check. */
const isCheckRun = (name: string, code: string, extra: readonly Value[]): boolean =>
  isCheckName(name) && !CHANGE_FLAG.test(code) && !asksForChange(extra);

/** Undefined for a script that is a step of whatever runs it, such as the build before a test. */
export function verifiesAs(name: string, code: string, extra: readonly Value[]): boolean | undefined {
  if (isCheckRun(name, code, extra)) return true;
  return isCheckName(name) || CHANGE_FLAG.test(code) || /fix|write|watch|update/i.test(name) ? false : undefined;
}

/** Whether an argument added to a script may keep its checks from running or failing. */
export const maySkipChecks = (extra: readonly Value[]): boolean =>
  extra.some((word) => LENIENT_FLAG.test(prefixOf(word)));

export function scriptName(word: Value, call: Call): string | undefined {
  const name = textOf(word);
  if (name === undefined) call.act("unreadable", `the script that ${call.name} runs is known only at run time`);
  return name;
}

/** A task of a runner whose definitions are code or are spread over plugins. */
export function runTask(word: Value, extra: readonly Value[], call: Call): void {
  const name = scriptName(word, call);
  if (name !== undefined) runByName(name, extra, call);
}

/** For `refine`: each operand before `--` is such a task. Without any, the runner picks tasks of the project itself. */
export function runEachTask({ operands, beforeDashes }: Arguments, call: Call): void {
  const names = operands.slice(0, beforeDashes);
  if (names.length === 0) call.act("run");
  for (const name of names) runTask(name, [], call);
}
