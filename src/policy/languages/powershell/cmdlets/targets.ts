import { findsSecrets, filtered as withFilter } from "../../../catalogue/core/index.ts";
import { joinPath, known, patternOf, textOf, UNKNOWN, under, type Value } from "../../../effects/index.ts";
import { sureNameMatcher } from "../../../paths/index.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import {
  type Data,
  derived,
  derivedList,
  mapItems,
  NOTHING,
  newTable,
  oneOf,
  single,
  textData,
  UNDEFINED,
} from "../data.ts";
import { environmentVariable, setEnvironmentVariable } from "../environment.ts";
import { narrowed, slashed, type Target, targetOf } from "../paths.ts";
import { reveal } from "../secrets.ts";
import { readVariable, writeNamedVariable } from "../variables.ts";

export const PATHS = "Path=0 LiteralPath|PSPath|LP=0";
export const FILTERS = "Filter= Include= Exclude=";

/** Wildcards match dot files on Windows, and with `-Force` everywhere. */
const wildcardsFor = (use: CmdletCall) => (use.shell.isWindows || use.isOn("Force") ? "search" : "shell");

/** The patterns that each name must match one of. */
export function namePatterns(use: CmdletCall): Value[] {
  const given = use.has("Include") ? use.values("Include") : use.values("Filter");
  return given.map((pattern) =>
    pattern.kind === "unknown" && !use.has("Include") ? pattern : slashed(pattern, "search"),
  );
}

// biome-ignore lint/suspicious/noConfusingVoidType: a body that only reports effects has no output
type Body = (target: Target) => Data | void;

/** Follows `body` for each path in `data`. */
export function eachPath(data: Data, use: CmdletCall, body: Body, isLiteral = false): Data {
  const { shell } = use;
  return mapItems(data, ({ kind, value }) => {
    const target = targetOf(slashed(value, isLiteral || kind === "path" ? undefined : wildcardsFor(use)), shell);
    // A path that is not found is printed in the error.
    if (target.provider !== "env" && value.origin?.secret) reveal(value.origin, shell);
    return (data.count === "exact" ? body(target) : shell.analysis.perhaps(() => body(target))) ?? NOTHING;
  });
}

/** Follows `body` for each item that `-Path`, `-LiteralPath` or the pipe names. */
export function eachTarget(use: CmdletCall, body: Body, otherwise = NOTHING): Data {
  const literal = use.get("LiteralPath");
  const given = literal ?? use.get("Path") ?? use.get("FilePath") ?? use.piped ?? otherwise;
  return eachPath(given, use, body, literal !== undefined);
}

/** A pattern for files, without those that `-Exclude` names. */
export function excluding(path: Value, use: CmdletCall): Value {
  if (path.kind !== "glob" || path.source === "generated" || path.filters) return path;
  const patterns = use.values("Exclude").map((name) => (name.kind === "known" ? slashed(name, "search") : UNKNOWN));
  const tests = patterns.flatMap((name) => (name.kind === "unknown" ? [] : sureNameMatcher(patternOf(name), true)));
  const isExact = patterns.every((name) => name.kind !== "unknown") && wildcardsFor(use) === "search";
  const isLoose = !isExact || /(?:^|\/)\*(?:\.\*)?$/.test(path.pattern);
  if (tests.length === 0 && isLoose) return path;
  return withFilter(path, { picks: ({ name }) => !tests.some((test) => test(name)), isLoose }, use.call);
}

/** The paths that are left of one after `-Filter`, `-Include` and `-Exclude`. */
export function filtered(path: Value, use: CmdletCall): Value[] {
  const patterns = namePatterns(use);
  if (patterns.length === 0) return [excluding(path, use)];
  const isDeep = use.isOn("Recurse");
  const paths = patterns.map((pattern) => {
    if (path.kind !== "known" || !isDeep || pattern.kind === "unknown") return narrowed(path, pattern);
    return use.call.exists(path) && !use.call.isDirectory(path) ? path : under(path, patternOf(pattern));
  });
  return paths.map((one) => excluding(one, use));
}

export const childPath = (folder: Value, name: Value): Value => joinPath(folder, slashed(name));

/** What `Env:`, `Variable:` and the other drives that are not files hold. */
export function readOther({ provider, path }: Target, { call, shell }: CmdletCall, { asEntry = false } = {}): Data {
  const name = textOf(path) || undefined;
  if (provider === "variable") return derivedList(...shell.state.scopes.flatMap((scope) => [...scope.values()]));
  if (provider !== "env") return derivedList();
  if (name === undefined) {
    const word = path.kind === "glob" ? /^\*?(\w{3,})\*?$/.exec(path.pattern)?.[1] : undefined;
    if (word === undefined || findsSecrets(word.toLowerCase())) call.act("show-secrets", `${call.name} Env:`);
    return derivedList();
  }
  const value = textData(environmentVariable(name, shell));
  return asEntry
    ? single(
        newTable([
          ["Name", textData(name)],
          ["Value", value],
        ]),
      )
    : value;
}

/** Sets an item on one of those drives, or removes it if there is no `data`. */
export function changeOther(
  { provider, path }: Target,
  data: Data | undefined,
  { call, shell }: CmdletCall,
): undefined {
  if (provider === "machine") call.act("change-machine");
  else if (provider === "env") setEnvironmentVariable(path, data ?? NOTHING, shell);
  else if (provider === "variable") writeNamedVariable(path, data ?? NOTHING, shell, { isSure: false });
  else if (path.kind === "known") {
    const name = `${provider}:${path.text}`;
    writeNamedVariable(known(name), data ?? oneOf([readVariable(name, shell), UNDEFINED]), shell);
  } else if (data) writeNamedVariable(path, derived(), shell);
}
