import { type Call, type RunOptions, textOf, type Value } from "../core/index.ts";
import { maySkipChecks, runByName, scriptName, stringAt, unprovenIf, verifiesAs } from "../toolchain/index.ts";
import { findManifest, type Manifest, scriptOf } from "./manifest.ts";

/** Added arguments stay words: they are never pasted into the code. */
export function runWithArguments(code: string, extra: readonly Value[], call: Call, env?: RunOptions["env"]): void {
  const line = extra.length > 0 ? `${code.trimEnd()} "$@"` : code;
  unprovenIf(maySkipChecks(extra), call, () => call.shell(line, { args: ["sh", ...extra], env }));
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
  /** The runner exits zero if there is no such script. */
  readonly optional?: boolean;
}

/** A script that no readable manifest has. */
export function runUnseen(name: string, call: Call, { extra = [], optional }: ScriptRun): void {
  unprovenIf(optional, call, () => runByName(name, extra, call));
}

export function runScriptOf(manifest: Manifest, name: string, call: Call, { extra = [], skipHooks }: ScriptRun): void {
  const verifies = verifiesAs(name, scriptOf(manifest, name) ?? "", extra);
  // A build is project work even where its text only checks, as `tsc` with `noEmit` does.
  if (name === "build") call.act("run", 'the script "build"');
  if (!skipHooks) runText(manifest, `pre${name}`, [], verifies, call);
  runText(manifest, name, extra, verifies, call);
  if (!skipHooks) runText(manifest, `post${name}`, [], verifies, call);
}

/** Runs a script of the nearest package, with its pre and post hooks. */
export function runScript(word: Value, call: Call, run: ScriptRun = {}): void {
  const name = scriptName(word, call);
  if (name === undefined) return;
  const manifest = findManifest(call);
  if (manifest && scriptOf(manifest, name) !== undefined) runScriptOf(manifest, name, call, run);
  else if (name === "env") call.act("show-secrets", "the whole environment");
  else runUnseen(name, call, run);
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
