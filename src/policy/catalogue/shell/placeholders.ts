import { basename, dirname, joinWith, mapPath, UNKNOWN, type Value, withOrigin } from "../core/index.ts";

/** A word with each of its placeholders replaced. `marks` has one capturing group. */
export function fillIn(word: Value, marks: RegExp, valueFor: (mark: string) => Value): Value {
  if (word.kind === "unknown") return marks.test(word.prefix + word.suffix) ? withOrigin(UNKNOWN, word.origin) : word;
  const pieces = (word.kind === "known" ? word.text : word.pattern.replace(/\\([{}])/g, "$1")).split(marks);
  if (pieces.length === 1) return word;
  const parts = pieces.map((piece, index) => (index % 2 === 1 ? valueFor(piece) : mapPath(word, () => piece)));
  const [, only] = parts;
  return only && pieces.length === 3 && pieces[0] === "" && pieces[2] === "" ? only : joinWith(parts, "");
}

export const BRACES = /(\{\})/;

export const literalMark = (mark: string): RegExp =>
  mark === "{}" ? BRACES : new RegExp(`(${mark.replace(/\W/g, "\\$&")})`);

/** The placeholders that fd and GNU parallel share. */
export const PATH_MARKS = /(\{(?:|\.|\/|\/\/|\/\.)\})/;

function withoutExtension(path: Value): Value {
  return mapPath(path, (text) => text.replace(/(?<=[^/])\.[^./]{0,32}$/, ""));
}

export function pathPart(mark: string, path: Value): Value {
  if (mark === "{//}") return dirname(path);
  const part = mark.includes("/") ? basename(path) : path;
  return mark.includes(".") ? withoutExtension(part) : part;
}

/** What a search finds, when all of it goes to one command. */
export const asBatch = (paths: Value): Value => (paths.kind === "glob" ? { ...paths, isBatch: true } : paths);
