import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import type { Operation } from "../../policy/index.ts";
import type { Input } from "./input.ts";
import { expandHome } from "./place.ts";

type PathKind = Extract<Operation, { path: string }>["kind"];

export const unreadable = (subject: string): Operation => ({ kind: "unreadable", subject });

/** Hosts differ in what they do to a path before they open it, so every reading counts. */
export function readingsOf(written: string, home: string): string[] {
  const local = /^file:/i.test(written) ? fileURLToPath(written) : written;
  const spellings = [local, local.trim(), local.trim().replace(/^@/, "")];
  const paths = spellings.map((path) => expandHome(path, home));
  return [...new Set([...paths, ...paths.filter((path) => path.includes("..")).map(posix.normalize)])].filter(Boolean);
}

const isRemote = (path: string): boolean => /^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(path);

export const pathsIn = (input: Input, field: "path" | "from" | "to", home: string): string[] =>
  input.texts(field).flatMap((path) => (isRemote(path) ? [] : readingsOf(path, home)));

/** The last name of each glob, with one level of braces spread out. Globs that exclude pick nothing out. */
function namesOf(globs: readonly string[]): string[] {
  return globs
    .filter((glob) => !glob.startsWith("!"))
    .flatMap((glob) => {
      const [, before, choices, after] = /^([^{]*)\{([^{}]*)\}(.*)$/s.exec(glob) ?? [];
      return choices?.split(",").map((choice) => `${before}${choice}${after}`) ?? glob;
    })
    .map((glob) => glob.slice(glob.lastIndexOf("/") + 1) || "*");
}

export function fileOperations(kind: PathKind, input: Input, home: string): Operation[] {
  const paths = input.bare === undefined ? pathsIn(input, "path", home) : readingsOf(input.bare, home);
  const names = namesOf(input.texts("glob"));
  if (kind === "search") {
    const patterns = input.texts("output").every((mode) => mode === "content") ? input.texts("pattern") : [];
    return (paths.length > 0 ? paths : ["."]).map((path) => ({ kind, path, names, patterns }));
  }
  if (kind === "read")
    return [
      ...paths.map((path) => ({ kind, path })),
      ...(names.length > 0 ? [{ kind: "search" as const, path: ".", names }] : []),
    ];
  const targets = pathsIn(input, "to", home);
  const isEmpty = input.values("contents").some((text) => typeof text === "string" && text.trim() === "");
  const operations: Operation[] =
    kind === "move" || kind === "copy"
      ? [...paths, ...pathsIn(input, "from", home)].flatMap((path) => targets.map((to) => ({ kind, path, to })))
      : [...paths, ...targets].map((path) => ({ kind: kind === "write" && isEmpty ? "empty" : kind, path }));
  const isReadable = operations.length > 0 && !paths.some((path) => path.includes("\0"));
  return isReadable ? operations : [unreadable("the call changes a file, but names none")];
}

const CODEX_HEADER = /^([ \t]*\*\*\* (?:Add File|Update File|Delete File|Move to): )(.*)/gm;

/** The catalogue reads both kinds of patch. */
export function patchOperations(input: Input, home: string): Operation[] {
  const named = pathsIn(input, "path", home).map((path): Operation => ({ kind: "edit", path }));
  const found = [input.bare ?? [], input.texts("patch")].flat().flatMap((patch): Operation[] => {
    const headers = [...patch.matchAll(CODEX_HEADER)];
    if (headers.length === 0) return diffOperations(patch, home);
    const lines = headers.flatMap(([, verb, path = ""]) => readingsOf(path.trim(), home).map((one) => verb + one));
    return [{ kind: "argv", argv: ["apply_patch"], stdin: lines.join("\n") }];
  });
  return found.length + named.length > 0 ? [...found, ...named] : [unreadable("the patch names no file")];
}

/** Unlike `patch`, a host's tool need not keep to its folder, so the names in the headers are taken as they are. */
function diffOperations(diff: string, home: string): Operation[] {
  const pairs = diff.matchAll(/^(?:--- |rename from )([^\t\r\n]+).*\r?\n(?:\+\+\+ |rename to )([^\t\r\n]+)/gm);
  return [...pairs].flatMap(([, before = "", after = ""]) => {
    const names = [before, after]
      .filter((name) => name !== "/dev/null")
      .map((name) => name.replace(/^"?(?:[ab]\/)?|"$/g, ""));
    if (names.some((name) => /\\\d/.test(name))) return unreadable("a name in the patch has escapes");
    const kind = after === "/dev/null" ? "delete" : "edit";
    return names.flatMap((name) => readingsOf(name, home)).map((path): Operation => ({ kind, path }));
  });
}
