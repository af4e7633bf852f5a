import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import type { Operation } from "../../policy/index.ts";
import type { Input } from "./input.ts";
import { expandHome } from "./place.ts";

type PathKind = Extract<Operation, { path: string }>["kind"];

export const unreadable = (subject: string): Operation => ({ kind: "unreadable", subject });

function percentDecoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Gemini decodes a path each time that it resolves it, which one call may do this often. */
const DECODINGS = 3;

const withNormalized = (paths: readonly string[]): string[] => [
  ...new Set([...paths, ...paths.filter((path) => path.includes("..")).map(posix.normalize)]),
];

/** Hosts differ in what they do to a path before they open it, so every reading counts. */
export function readingsOf(written: string, home: string): string[] {
  const local = /^file:/i.test(written) ? fileURLToPath(written) : written;
  const clean = local.replaceAll("\0", "").trim();
  const spellings = [local, clean, clean.replace(/^@/, ""), clean.replace(/^@[\\/]+/, "")];
  let paths = withNormalized(spellings.map((path) => expandHome(path, home)));
  for (let round = 0; round < DECODINGS && local.includes("%"); round++)
    paths = withNormalized([...paths, ...paths.map(percentDecoded)]);
  return paths.filter(Boolean);
}

export const withReadings = (operation: Operation, home: string): Operation[] =>
  "path" in operation ? readingsOf(operation.path, home).map((path) => ({ ...operation, path })) : [operation];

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

/** Codex trims a line of any white space, and OpenCode needs none after the colon. For both, only `\n` ends a line. */
const PATCH_HEADER = /(?:^|\n)(?:[^\S\n]|\x85)*(\*\*\* (?:Add File|Update File|Delete File|Move to):)([^\n]*)/g;

/** The catalogue reads both kinds of patch. */
export function patchOperations(input: Input, home: string): Operation[] {
  const named = pathsIn(input, "path", home).map((path): Operation => ({ kind: "edit", path }));
  const found = [input.bare ?? [], input.texts("patch")].flat().flatMap((patch): Operation[] => {
    const headers = [...patch.matchAll(PATCH_HEADER)];
    if (headers.length === 0) return diffOperations(patch, home);
    const lines = headers.flatMap(([, verb, path = ""]) =>
      readingsOf(path.replaceAll("\x85", " ").trim(), home).map((one) => `${verb} ${one}`),
    );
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
