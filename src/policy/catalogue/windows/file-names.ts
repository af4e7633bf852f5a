import {
  ANY_NAME,
  basename,
  type Call,
  display,
  escapeGlob,
  generated,
  joinPath,
  known,
  mapPath,
  textOf,
  type Value,
  withOrigin,
} from "../core/index.ts";

/** Forward slashes make the path mean the same when a Windows program is run from WSL. */
function forward(text: string, backslash: string, call: Call): string {
  const slashed = text.replaceAll(backslash, "/");
  if (!text.startsWith(backslash)) return slashed;
  if (text.startsWith(backslash + backslash) || call.platform === "win32")
    return backslash + slashed.slice(1).replace(/^\//, backslash);
  return `C:${slashed}`;
}

/** The path that a word names to a Windows program, which expands `*` and `?` itself. */
export function fileOf(word: Value, call: Call): Value {
  if (word.kind === "glob") return { ...word, pattern: forward(word.pattern, "\\\\", call) };
  if (word.kind === "unknown") return { ...word, ifUnset: word.ifUnset && forward(word.ifUnset, "\\", call) };
  if (/^(?:nul|con):?$/i.test(word.text)) return known(/^n/i.test(word.text) ? "/dev/null" : "/dev/tty");
  const text = forward(word.text, "\\", call);
  if (!/[*?]/.test(text.replace(/^\\\\\?/, ""))) return { ...word, text };
  const pattern = escapeGlob(text)
    .replace(/\\(.)/gs, (pair, character: string) => ("*?".includes(character) ? character : pair))
    .replace(/\*+/g, "*")
    .replace(/(?<=^|\/)\*\.\*$/, "*");
  return { kind: "glob", pattern, source: "search", origin: word.origin };
}

const isSpelledAsFolder = (path: Value): boolean => /(?:^|\/)\.\.?$|[/:]$/.test(display(path));

export const isFolder = (path: Value, call: Call): boolean => isSpelledAsFolder(path) || call.isDirectory(path);

/** Of what is not on disk, a name without an extension may be a folder. */
export const mayBeFolder = (path: Value, call: Call): boolean =>
  isFolder(path, call) || (path.kind === "known" && !/^\/dev\/|\.\w+$/.test(path.text) && !call.exists(path));

/** What `/s` makes of a name: the same name in its folder and in every folder below. */
export function atAnyDepth(path: Value): Value {
  if (path.kind === "unknown") return path;
  const pattern = path.kind === "known" ? escapeGlob(path.text) : path.pattern;
  const name = pattern.lastIndexOf("/") + 1;
  const deep = `${pattern.slice(0, name)}**/${pattern.slice(name)}`;
  return { kind: "glob", pattern: deep, source: "search", origin: path.origin };
}

/** The files that a name stands for: a folder means those in it, and `deep` those further down as well. */
export function filesIn(path: Value, deep: boolean, call: Call): Value[] {
  if (textOf(path) === "") return filesIn(known("."), deep, call);
  const contents = mayBeFolder(path, call) ? [joinPath(path, ANY_NAME)] : [];
  const files = isFolder(path, call) ? contents : [path, ...contents];
  return deep ? files.map(atAnyDepth) : files;
}

/** Where a file lands in a folder. A wildcard there stands for new names, not for what the folder has already. */
export function landing(source: Value, folder: Value): Value {
  const name = source.kind === "unknown" ? ANY_NAME : basename(source);
  if (name.kind === "glob") return joinPath(folder, withOrigin(generated(name.pattern), name.origin));
  return /^\.{0,2}$/.test(textOf(name) ?? "") ? folder : joinPath(folder, name);
}

/** The path without a final separator, after which a link is still itself. */
export const entryOf = (path: Value): Value =>
  path.kind === "unknown" ? path : mapPath(path, (text) => text.replace(/(?<=[^:/\\])\/$/, ""));
