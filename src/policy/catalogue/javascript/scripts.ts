import { type Call, prefixOf, type RunOptions, textOf, type Value } from "../core/index.ts";
import { findManifest, type Manifest, scriptOf, stringAt } from "./manifest.ts";

const CHECK_WORD =
  /^(?:tests?|lint|eslint|stylelint|typecheck|typechecks|tsc|check|checks|verify|validate|spec|e2e|coverage)$/;
const CHANGE_WORD =
  /^(?:fix|write|watch|update|u|ui|open|dev|debug|build|generate|gen|setup|seed|reset|clean|init|serve|server|start|migrate|record|report)$/;
const RELEASE_WORD = /^(?:pre|post|re|un)?(?:deploy|publish|release)$/;
const CHANGE_FLAG =
  /(?:^|\s)(?:-u|--(?:fix|write|watch|update|test-update|apply|ui|open|init)[\w-]*)(?:=true)?(?:\s|$)/;

const wordsOfName = (name: string): string[] =>
  name.split(/[^a-zA-Z\d]|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());

export const isReleaseName = (name: string): boolean => wordsOfName(name).some((word) => RELEASE_WORD.test(word));

export function isCheckName(name: string): boolean {
  const words = wordsOfName(name);
  return (
    words.some((word) => CHECK_WORD.test(word)) && !words.some((word) => CHANGE_WORD.test(word)) && !isReleaseName(name)
  );
}

const asksForChange = (words: readonly Value[]): boolean =>
  words.some((word) => (word.kind === "unknown" && word.prefix === "") || CHANGE_FLAG.test(prefixOf(word)));

/** A script or task whose text cannot be read: its name is all there is to go by. */
export function runByName(name: string, extra: readonly Value[], call: Call): void {
  if (isReleaseName(name))
    call.act("unreadable", `the script "${name}" cannot be read, and its name suggests a release`);
  else call.act(isCheckRun(name, "", extra) ? "verify" : "run", `the script "${name}"`);
}

/** Whether a script, with these arguments added, is the project's own check. */
const isCheckRun = (name: string, code: string, extra: readonly Value[]): boolean =>
  isCheckName(name) && !CHANGE_FLAG.test(code) && !asksForChange(extra);

/** Undefined for a script that is a step of whatever runs it, such as the build before a test. */
export function verifiesAs(name: string, code: string, extra: readonly Value[]): boolean | undefined {
  if (isCheckRun(name, code, extra)) return true;
  return isCheckName(name) || CHANGE_FLAG.test(code) || /fix|write|watch|update/i.test(name) ? false : undefined;
}

/** Added arguments stay words: they are never pasted into the code. */
export function runWithArguments(code: string, extra: readonly Value[], call: Call, env?: RunOptions["env"]): void {
  call.shell(extra.length > 0 ? `${code.trimEnd()} "$@"` : code, { args: ["sh", ...extra], env });
}

function runText(
  manifest: Manifest,
  name: string,
  extra: readonly Value[],
  verifies: boolean | undefined,
  call: Call,
): void {
  const code = scriptOf(manifest, name);
  if (code === undefined) return;
  const env = {
    INIT_CWD: call.cwd,
    npm_lifecycle_event: name,
    npm_package_name: stringAt(manifest.fields, "name"),
    npm_package_version: stringAt(manifest.fields, "version"),
  };
  const context = { label: `package.json script "${name}"`, verifies };
  call.at(manifest.directory).inside(context, (script) => runWithArguments(code, extra, script, env));
}

/** Runs those of the project's lifecycle scripts that it has. */
export function runLifecycle(names: readonly string[], call: Call): void {
  const manifest = findManifest(call);
  if (manifest) for (const name of names) runText(manifest, name, [], false, call);
}

export interface ScriptRun {
  /** Arguments for the script itself. */
  readonly extra?: readonly Value[];
  readonly skipHooks?: boolean;
}

export function runScriptOf(manifest: Manifest, name: string, call: Call, { extra = [], skipHooks }: ScriptRun): void {
  const verifies = verifiesAs(name, scriptOf(manifest, name) ?? "", extra);
  if (!skipHooks) runText(manifest, `pre${name}`, [], verifies, call);
  runText(manifest, name, extra, verifies, call);
  if (!skipHooks) runText(manifest, `post${name}`, [], verifies, call);
}

export function scriptName(word: Value, call: Call): string | undefined {
  const name = textOf(word);
  if (name === undefined) call.act("unreadable", `the script that ${call.name} runs is known only at run time`);
  return name;
}

/** Runs a script of the nearest package, with its pre and post hooks. */
export function runScript(word: Value, call: Call, run: ScriptRun = {}): void {
  const name = scriptName(word, call);
  if (name === undefined) return;
  const manifest = findManifest(call);
  if (manifest && scriptOf(manifest, name) !== undefined) runScriptOf(manifest, name, call, run);
  else if (name === "env") call.act("show-secrets", "the whole environment");
  else runByName(name, run.extra ?? [], call);
}

/** Runs every script of the nearest package whose name passes the test. */
export function runMatchingScripts(label: string, matches: (name: string) => boolean, call: Call): void {
  const manifest = findManifest(call);
  const names = Object.keys(manifest?.fields.scripts ?? {}).filter(matches);
  if (!manifest || names.length === 0) runByName(label, [], call);
  else for (const name of names) runScriptOf(manifest, name, call, {});
}

/** Yarn, pnpm and Bun accept a `--` between a script's name and its arguments. */
export const withoutDashes = (words: readonly Value[]): readonly Value[] =>
  textOf(words[0]) === "--" ? words.slice(1) : words;

/** A task of a runner whose definitions are code or are spread over plugins. */
export function runTask(word: Value, extra: readonly Value[], call: Call): void {
  const name = scriptName(word, call);
  if (name !== undefined) runByName(name, extra, call);
}
