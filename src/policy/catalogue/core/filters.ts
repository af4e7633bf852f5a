import {
  bothFilters,
  display,
  type Filter,
  type Found,
  prefixOf,
  type Stream,
  textOf,
  type Value,
} from "../../effects/index.ts";
import { nameMatcher } from "../../paths/index.ts";
import type { Call } from "./call.ts";
import type { LineTest } from "./line-patterns.ts";

/** The paths that a search prints, with what it asks of each file. */
export function filtered(paths: Value, filter: Filter, call: Call): Value {
  const absolute = paths.kind === "glob" ? call.absolute(paths) : paths;
  if (paths.kind !== "glob" || absolute.kind !== "glob") return paths;
  const earlier = paths.filters?.get(absolute.pattern);
  const both = earlier ? { ...earlier, holds: filter.holds, isLoose: earlier.isLoose || filter.isLoose } : filter;
  return { ...paths, filters: new Map([[absolute.pattern, both]]) };
}

/** The files that hold a match of one of these regular expressions, outside the `skipped` folders. */
export function holding(patterns: readonly Value[], among: Filter, skipped: readonly Value[]): Filter {
  const holds = wordsRequired(patterns);
  const names = skipped.map((name) => textOf(name)?.replace(/\/(?:\*\*)?$/, "") ?? "*");
  const isLeftOut = ({ name }: Found) => names.includes(name);
  return {
    ...among,
    picks: (found) => found.kind === "file" && among.picks?.(found) !== false && !isLeftOut(found),
    enters: (found) => among.enters?.(found) !== false && !isLeftOut(found),
    holds,
    isLoose: among.isLoose || !holds || names.some((name) => /[*?[{/]/.test(name)),
  };
}

const isVisible = ({ name }: Found): boolean => name[0] !== ".";

/** What fd and ripgrep look at unless they are told otherwise. */
export const usualFiles = (how: { readonly hidden: boolean; readonly ignored: boolean }): Filter => ({
  ...(how.hidden ? { enters: ({ name }) => name !== ".git" } : { enters: isVisible, picks: isVisible }),
  omits: how.ignored ? [] : ["ignored"],
});

/** Words of which one is in any text that one of these regular expressions matches. Undefined if that cannot be told. */
function wordsRequired(patterns: readonly Value[]): string[] | undefined {
  const words = patterns.flatMap((pattern) => {
    const text = textOf(pattern);
    if (text === undefined || text.length > 500 || /\)\\?[?*{]|\(\?|\\[xupP\d]/.test(text)) return "";
    const certain = text
      .replace(/\[.*\]/, " ")
      .replace(/\\\w/g, " ")
      .replace(/\w?\\?(?:[?*]|\{[^}]*\})/g, " ");
    if (text.includes("|") && text.includes("[")) return "";
    return certain.split(/[|\n]/).map((choice) => choice.split(/\W+/).reduce((a, b) => (b.length > a.length ? b : a)));
  });
  return words.length > 0 && !words.includes("") ? words.map((word) => word.toLowerCase()) : undefined;
}

/** Leaves out what the patterns of an archiver or of rsync may name: a file or folder, or the end of its path. */
export function excludingPaths(patterns: readonly Value[]): Filter {
  const texts = patterns.map((pattern) => display(pattern).replace(/^\.?\/|(?<=.)\/\**$/g, ""));
  const isLeftOut = ({ path }: Found) =>
    texts.some((text) => {
      const [wanted, names] = [text.replace(/^\*+\//, "").split("/"), path.split("/")];
      const shared = Math.min(wanted.length, names.length);
      const ending = names.slice(-shared);
      return wanted.slice(-shared).every((segment, at) => nameMatcher(segment, true)(ending[at] ?? ""));
    });
  return { picks: (found) => !isLeftOut(found), enters: (found) => !isLeftOut(found), cost: texts.length };
}

/** The lines that pass a test, where they are paths that a search has found. */
export function pathsPassing(lines: Stream, keeps: () => LineTest | undefined, call: Call): Stream {
  const test = lines.kind === "lines" && lines.lines.some(({ kind }) => kind === "glob") ? keeps() : undefined;
  if (lines.kind !== "lines" || !test) return lines;
  const narrowed = (line: Value): Value => {
    const absolute = call.absolute(line);
    if (line.kind !== "glob" || line.source === "generated" || absolute.kind !== "glob") return line;
    const folder = prefixOf(line).replace(/[^/]*$/, "");
    // Programs differ in whether they print `./` before a path, and a mark of its kind after it.
    const picks = ({ path, kind }: Found) =>
      [folder, folder.replace(/^\.\//, "")].some(
        (start) => test(start + path) || (kind === "directory" && test(`${start + path}/`)),
      );
    // A pattern that lets any name through narrows nothing.
    const earlier = line.filters?.get(absolute.pattern);
    const byName = earlier?.byName || !test(`${folder}README`) || !test(`${folder}a.1`);
    const filter = { ...bothFilters(earlier, { picks }), byName };
    return { ...line, filters: new Map([[absolute.pattern, filter]]) };
  };
  return { ...lines, lines: lines.lines.map(narrowed) };
}

/** Leaves out the files and the folders whose names match these globs. */
export function excluding(among: Filter, files: readonly Value[], folders: readonly Value[]): Filter {
  const matches = (globs: readonly Value[], { name }: Found) =>
    globs.some((glob) => nameMatcher(display(glob).replace(/^\*\*\/|^\.\/|\/(?:\*\*)?$/g, ""), true)(name));
  return {
    ...among,
    picks: (found) => among.picks?.(found) !== false && !matches(files, found),
    enters: (found) => among.enters?.(found) !== false && !matches(folders, found),
  };
}
