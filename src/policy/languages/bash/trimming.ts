import { isInToolchain } from "../../catalogue/core/index.ts";
import {
  basename,
  DIGITS,
  dirname,
  escapeGlob,
  type Glob,
  hasWildcard,
  known,
  literalStart,
  UNKNOWN,
  unescapeGlob,
  type Value,
  withOrigin,
} from "../../effects/index.ts";

/** Beyond these, a backtracking match could take long, and the result is left unknown. */
const MAX_STARS = 2;
const MAX_LENGTH = [1 << 16, 1024, 128];

function toRegExp(pattern: string, star: string): string | undefined {
  if (/[+@!?*]\(|\[[:=.]/.test(pattern.replace(/\\./gs, ""))) return undefined;
  return pattern.replace(
    /\\(.)|\[([!^]?)(\]?[^\]\\]{0,64})\]|./gs,
    (all, escaped?: string, negated?: string, set?: string) => {
      if (set) return `[${negated ? "^" : ""}${set.replace(/[\]^[]/g, "\\$&")}]`;
      if (all === "*") return star;
      return all === "?" ? "[^]" : (escaped ?? all).replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
    },
  );
}

function rewriteKnown(text: string, operator: string, pattern: string, replacement: string): string | undefined {
  const stars = pattern.split("*").length - 1;
  if (stars > MAX_STARS || text.length > (MAX_LENGTH[stars] ?? 0) || pattern.length > 256) return undefined;
  const source = toRegExp(pattern, operator === "#" ? "[^]*?" : "[^]*");
  if (source === undefined || !isValid(source)) return undefined;
  if (operator === "%") return new RegExp(`^([^]*)${source}$`).exec(text)?.[1] ?? text;
  if (source === "" && (operator === "/" || operator === "//")) return text;
  const anchored = operator.endsWith("#") ? `^${source}` : operator.endsWith("%") ? `${source}$` : source;
  let end = -1;
  // Bash does not match again at the end of text that a match has just used up.
  return text.replace(new RegExp(anchored, operator === "//" ? "g" : ""), (match, at: number) => {
    const repeats = match === "" && at === end;
    end = at + match.length;
    return repeats ? "" : replacement;
  });
}

/** A range such as `[z-a]` matches nothing in bash, but is an error here. */
function isValid(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

/** Where the paths of a glob lead after a rewrite. Only the last name may come out different in unknown ways. */
function rewriteGlob(glob: Glob, operator: string, pattern: string, replacement: string): Value | undefined {
  if (operator === "##" && pattern === "*/") return basename(glob);
  if (operator === "##" && pattern === "*.") {
    const ending = glob.pattern.slice(glob.pattern.lastIndexOf(".") + 1);
    // A wildcard in a file's name may hold a later dot.
    const isSure = !ending.includes("/") && (glob.source === "generated" || !hasWildcard(ending));
    return { ...glob, pattern: isSure ? ending : "*" };
  }
  if (operator === "%" && pattern === "/*") return glob.pattern.includes("/") ? dirname(glob) : glob;
  const isLiteral = !hasWildcard(pattern);
  if (isLiteral && operator[0] === "%" && glob.pattern.endsWith(pattern))
    return { ...glob, pattern: glob.pattern.slice(0, glob.pattern.length - pattern.length) };
  if (isLiteral && operator[0] === "#" && literalStart(glob.pattern).startsWith(pattern))
    return { ...glob, pattern: glob.pattern.slice(pattern.length) };
  if (operator === "%" && pattern === "/") return glob;
  // What is left may still split at the blank.
  if (glob.source === "generated" && /\s/.test(glob.pattern)) return undefined;
  const cut = glob.pattern.lastIndexOf("/") + 1;
  const folder = glob.pattern.slice(0, cut);
  if (pattern.includes("/") || /\/|^\.+$/.test(replacement) || operator[0] === "#") return undefined;
  // Nothing may be left of the name.
  if (replacement === "" && operator !== "%" && literalStart(pattern) === "") return undefined;
  if (replacement === "" && folder === "" && glob.source === "generated") return withOrigin(UNKNOWN, glob.origin);
  const name = replacement === "" && !/^\*?\./.test(pattern) ? "*" : "?*";
  const reachesFolder = operator !== "%" && (!isLiteral || unescapeGlob(folder).includes(unescapeGlob(pattern)));
  if (!reachesFolder || folder === "") {
    const mayVanish = folder + name === "*" && literalStart(pattern) === "";
    return { ...glob, pattern: folder + name, source: "search", optional: glob.optional || mayVanish };
  }
  const renamed =
    isLiteral && replacement !== "" && !folder.startsWith("/")
      ? folder.replace(pattern, () => escapeGlob(replacement))
      : undefined;
  return renamed === undefined ? undefined : { ...glob, pattern: `${renamed}?*`, source: "search" };
}

/** `${x#…}`, `${x%…}` and `${x/…/…}`. In `pattern`, quoted characters are escaped. */
export function rewrite(
  value: Value,
  operator: string,
  pattern: string | undefined,
  replacement: string | undefined,
): Value {
  let result: Value | undefined;
  if (
    pattern !== undefined &&
    replacement !== undefined &&
    !pattern.includes(DIGITS) &&
    !(isInToolchain(value) && operator[0] === "#")
  ) {
    const text = value.kind === "known" ? rewriteKnown(value.text, operator, pattern, replacement) : undefined;
    result =
      value.kind === "glob"
        ? rewriteGlob(value, operator, pattern, replacement)
        : text === undefined
          ? undefined
          : known(text);
  }
  return withOrigin(result ?? UNKNOWN, value.origin);
}
