import { posix } from "node:path";
import type { Bash } from "../../../../parser/index.ts";
import {
  basename,
  dirname,
  escapeGlob,
  known,
  mapPath,
  textOf,
  UNKNOWN,
  type Value,
  withOrigin,
} from "../../../effects/index.ts";
import type { Expander } from "../expand.ts";
import { changeCase } from "../parameters.ts";
import { rewrite } from "../trimming.ts";

const EXTENSION = /\.([^./]*)$/;

function modifiedPath(path: Value, letter: string, { files }: Expander): Value | undefined {
  const text = textOf(path);
  if (path.kind === "unknown" || text?.includes("//")) return undefined;
  // Of a pattern, only a dot that is written out is sure to be there.
  const hasExtension = EXTENSION.test(path.kind === "glob" ? path.pattern : path.text);
  switch (letter) {
    case "h":
      return path.kind === "glob" && path.optional ? undefined : dirname(path);
    case "t":
      return text === "/" ? known("") : basename(path);
    case "r":
      return hasExtension || text === undefined ? rewrite(path, "%", ".*", "") : path;
    case "e":
      return hasExtension ? rewrite(path, "##", "*.", "") : text === undefined ? undefined : known("");
    case "a":
    case "A":
    case "P": {
      if (/^$|^[A-Za-z]:/.test(text ?? "/") || (path.kind === "glob" && (path.optional || letter !== "a")))
        return undefined;
      const logical = mapPath(files.absolute(path), (full) => posix.normalize(full).replace(/(?<=.)\/$/, ""));
      const real = letter === "a" ? undefined : files.resolved(letter === "A" ? logical : path);
      return letter === "a" ? logical : real === undefined ? undefined : known(real);
    }
    default:
      return undefined;
  }
}

function modifiedOnce(value: Value, { letter, from, to }: Bash.Modifier, expander: Expander): Value {
  if (from !== undefined) return rewrite(value, letter === "g" ? "//" : "/", escapeGlob(from), to);
  if (letter === "u" || letter === "l") return changeCase(value, letter === "u" ? "^^" : ",,", false);
  return withOrigin(modifiedPath(value, letter, expander) ?? UNKNOWN, value.origin);
}

export function modified(value: Value, modifiers: readonly Bash.Modifier[], expander: Expander): Value {
  expander.frame.analysis.spend(modifiers.length);
  return modifiers.reduce((result, modifier) => modifiedOnce(result, modifier, expander), value);
}
