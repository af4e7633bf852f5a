import { mergeOrigins, type Origin, withOrigin } from "./origin.ts";
import { widened } from "./processes.ts";
import {
  DIGITS,
  display,
  type Glob,
  hasWildcard,
  isNumeric,
  type Known,
  known,
  MAYBE_DIGITS,
  NUMBER,
  patternOf,
  prefixOf,
  sameValue,
  type Text,
  toValue,
  UNKNOWN,
  type Unknown,
  unescapeGlob,
  type Value,
} from "./value.ts";

const SOURCE_RANK = { generated: 0, shell: 1, search: 2 } as const;

function widestSource(a: Known | Glob, b: Known | Glob): Glob["source"] {
  const [first, second] = [
    a.kind === "glob" ? a.source : "generated",
    b.kind === "glob" ? b.source : "generated",
  ] as const;
  return SOURCE_RANK[first] > SOURCE_RANK[second] ? first : second;
}

function textIfUnset(value: Value): string | undefined {
  if (value.kind === "unknown") return value.ifUnset;
  return isOptional(value) ? (isNumeric(value) ? "" : undefined) : display(value);
}

function suffixOf(value: Value): string {
  return value.kind === "known" ? value.text : value.kind === "unknown" ? value.suffix : "";
}

/** Whether no word that comes of the value starts with a dash, or with a wildcard that could match one. */
function isDashless(value: Value, { mayLead = false } = {}): boolean {
  if (value.kind === "unknown") return value.dashless === true && (mayLead || value.prefix[0] !== "-");
  if (value.kind === "glob") return value.source !== "search" && /^(?:(?:\+\()?\[0-9|[\w/])\S*$/.test(value.pattern);
  return !(mayLead ? /^[*?[]|\s[-*?[]/ : /(?:^|\s)[-*?[]/).test(value.text);
}

function concatUnknown(a: Value, b: Value): Unknown {
  const [left, right] = [textIfUnset(a), textIfUnset(b)];
  return {
    kind: "unknown",
    prefix: a.kind === "known" ? a.text + (isOptional(b) ? "" : prefixOf(b)) : isOptional(a) ? "" : prefixOf(a),
    suffix: b.kind === "known" ? suffixOf(a) + b.text : suffixOf(b),
    splits: (a.kind === "unknown" && a.splits) || (b.kind === "unknown" && b.splits),
    dashless: isDashless(a, { mayLead: true }) && isDashless(b),
    ifUnset: left === undefined || right === undefined ? undefined : left + right,
    origin: originOfJoined(a, b),
  };
}

const isOptional = (value: Value): boolean => value.kind === "glob" && value.optional === true;

const isOptionalNumber = (value: Value): boolean =>
  isOptional(value) && value.kind === "glob" && value.pattern === DIGITS;

/** `$from,$to` and `${line}p` name no file that matters even if the number is missing, so their shape is kept. */
function asAddress(a: Value, b: Value): string | undefined {
  if (
    isOptionalNumber(a) &&
    b.kind === "known" &&
    /^(?:,[^/]*|[a-z](?:\W[^/]*)?)$/.test(b.text) &&
    !b.text.includes(".")
  )
    return MAYBE_DIGITS + patternOf(b);
  const isPlain = a.kind === "known" || (a.kind === "glob" && a.source === "generated" && !a.optional);
  return isOptionalNumber(b) && isPlain && display(a).endsWith(",") ? patternOf(a) + MAYBE_DIGITS : undefined;
}

function originOfJoined(a: Value, b: Value): Origin | undefined {
  const origin = mergeOrigins(a.origin, b.origin);
  return origin?.processes ? widened(origin, ...[a, b].filter((part) => /[^\s,-]/.test(display(part)))) : origin;
}

export function concatTwo(a: Value, b: Value): Value {
  const origin = originOfJoined(a, b);
  if (a.kind === "known" && b.kind === "known") return { kind: "known", text: a.text + b.text, origin };
  if (a.kind === "known" && a.text === "") return withOrigin(b, a.origin);
  if (b.kind === "known" && b.text === "") return withOrigin(a, b.origin);
  const address = asAddress(a, b);
  if (address) return { kind: "glob", pattern: address, source: "generated", origin };
  // Joined to text that may be missing, `$found/*` could be `/*`.
  if (a.kind === "unknown" || b.kind === "unknown" || isOptional(a) || isOptional(b)) return concatUnknown(a, b);
  const several = (a.kind === "glob" && a.several) || (b.kind === "glob" && b.several);
  return { kind: "glob", pattern: patternOf(a) + patternOf(b), source: widestSource(a, b), several, origin };
}

export function concat(...parts: readonly Text[]): Value {
  return joinWith(parts, "");
}

const mayVanish = (value: Value): boolean =>
  value.kind === "unknown"
    ? value.splits && !value.prefix && !value.suffix
    : isOptional(value) && !isOptionalNumber(value);

export function joinWith(parts: readonly Text[], separator: string): Value {
  let joined: Value | undefined;
  for (const part of parts) {
    const value = toValue(part);
    // Beside something that may be no word at all, there may be no separator either.
    const isSure = separator === "" || !(mayVanish(value) || (joined && mayVanish(joined)));
    const between = isSure ? known(separator) : { ...UNKNOWN, ifUnset: separator };
    joined = joined ? concatTwo(concatTwo(joined, between), value) : value;
  }
  return joined ?? known("");
}

/** One value that stands for either. */
export function either(a: Value, b: Value): Value {
  if (sameValue(a, b)) return a;
  const number = isOptional(a) || isOptional(b) ? { ...NUMBER, optional: true } : NUMBER;
  return withOrigin(isNumeric(a) && isNumeric(b) ? number : UNKNOWN, widened(mergeOrigins(a.origin, b.origin), a, b));
}

/** Rewrites the text of a known value or the pattern of a glob. An unknown stays unknown. */
export function mapPath(path: Text, rewrite: (text: string) => string): Value {
  const value = toValue(path);
  if (value.kind === "known") return { ...value, text: rewrite(value.text) };
  if (value.kind === "unknown") return withOrigin(UNKNOWN, value.origin);
  const pattern = rewrite(value.pattern);
  return hasWildcard(pattern) ? { ...value, pattern } : withOrigin(known(unescapeGlob(pattern)), value.origin);
}

export const basename = (path: Text): Value =>
  mapPath(path, (text) => {
    const name = text.split("/").findLast(Boolean) ?? text.slice(0, 1);
    return name === "**" && typeof path !== "string" && path.kind === "glob" ? "*" : name;
  });

export const dirname = (path: Text): Value =>
  mapPath(path, (text) => {
    const names = text.split("/");
    const parents = names.slice(0, Math.max(0, names.findLastIndex(Boolean)));
    return parents.slice(0, parents.findLastIndex(Boolean) + 1).join("/") || (text.startsWith("/") ? "/" : ".");
  });

/** `directory/name`, whether or not `name` starts with a slash. */
export function joinPath(directory: Text, name: Text): Value {
  const base = toValue(directory);
  const endsInSlash = base.kind === "known" && base.text.endsWith("/");
  const child = toValue(name);
  return concat(base, endsInSlash ? "" : "/", child.kind === "glob" ? { ...child, optional: false } : child);
}

/** The paths at any depth below `root` whose last name matches the pattern `name`, as a search lists them. */
export function under(root: Text, name = "*"): Value {
  return joinPath(root, { kind: "glob", pattern: `**/${name}`, source: "search" });
}
