import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, sep } from "node:path";
import { sha256 } from "../../../config/index.ts";
import { canonicalizeTargetPath, resolveOptions } from "../../../policy/index.ts";
import { type EntryKind, parentOf } from "../../../policy/paths/index.ts";
import { Git } from "../../../policy/repository/index.ts";
import type { Tree } from "./machine/index.ts";

/** Past these, a file is known by its size and time. */
const MAX_FILE_BYTES = 4 * 2 ** 20;
const MAX_READ_BYTES = 128 * 2 ** 20;

/** What tools leave behind in a project that has not told git to ignore it. */
const BY_PRODUCT =
  /(?:^|\/)(?:\.git|node_modules|__pycache__|\.venv|\.tox|\.gradle|\.\w*_?cache|\.coverage|\.DS_Store)(?:\/|$)|\.(?:log|tsbuildinfo)$/;

export const isByProduct = (path: string): boolean => BY_PRODUCT.test(path);

type Files = Map<string, string | undefined>;

/** Each tracked file with its blob id, where the index still has the right one, and the others that are not ignored. */
function gitFiles(root: string): { tracked: Files; others: string[] } | undefined {
  const { machine, fileSystem } = resolveOptions({ workspace: root });
  const top = existsSync(join(root, ".git")) ? canonicalizeTargetPath(root, ".")?.replaceAll(sep, "/") : undefined;
  const repository = top && new Git({ machine, fileSystem, spend: () => {} }).repositoryAt(top);
  if (!repository || repository.isTracked(top) === undefined) return undefined;
  const nameOf = (path: string) => path.slice(top.length + 1);
  const tracked: Files = new Map();
  const others = new Set<string>();

  // A repository inside this one is a single entry.
  const isSubmodule = (path: string, kind: EntryKind) => {
    const isOne = kind === "directory" && path !== top && existsSync(join(path, ".git")) && repository.isTracked(path);
    if (isOne) tracked.set(nameOf(path), undefined);
    return isOne === true;
  };
  for (const { path, state } of repository.files("tracked", top, { all: true, skip: isSubmodule })) {
    const id = repository.indexed(path)?.id;
    if (id) tracked.set(nameOf(path), state === "restorable" || state === "staged" ? id : undefined);
  }
  const isInInnerOne = (path: string) => {
    const isInside = path !== top && parentOf(path) !== top && repository.isTracked(parentOf(path)) === false;
    const isOne = isInside && existsSync(join(parentOf(path), ".git"));
    if (isOne) others.add(`${nameOf(parentOf(path))}/`);
    return isOne || isByProduct(nameOf(path));
  };
  for (const { path, kind } of repository.files("untracked", top, { all: true, nested: true, skip: isInInnerOne }))
    for (const name of kind === "directory" ? walk(root, `${nameOf(path)}/`) : [nameOf(path)]) others.add(name);
  return { tracked, others: [...others] };
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

const walk = (root: string, below = ""): string[] =>
  entriesIn(join(root, below)).flatMap((entry) => {
    const path = `${below}${entry.name}`;
    return isByProduct(path) ? [] : entry.isDirectory() ? walk(root, `${path}/`) : path;
  });

/** Names contents as git does, so that a commit changes nothing. */
function contentId(path: string, budget: { bytes: number }): string | undefined {
  try {
    const stats = lstatSync(path);
    if (stats.isDirectory()) return treeOf(path, () => false).all;
    const isRead = stats.isSymbolicLink() || (stats.isFile() && stats.size <= Math.min(MAX_FILE_BYTES, budget.bytes));
    if (!isRead) return `${stats.size} ${stats.mtimeMs}`;
    const bytes = stats.isFile() ? readFileSync(path) : readlinkSync(path, "buffer");
    budget.bytes -= bytes.length;
    const hash = process.getBuiltinModule("node:crypto").createHash("sha1");
    return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  } catch {
    return undefined;
  }
}

/** Digests the files that git does not ignore. This shows changes that no tool call does. */
export function treeOf(root: string, isLeftOut: (path: string) => boolean): Tree {
  const { tracked, others } = gitFiles(root) ?? { tracked: new Map(), others: walk(root) };
  const budget = { bytes: MAX_READ_BYTES };
  const lineOf = (path: string, known?: string) => {
    const id = isLeftOut(path) ? undefined : (known ?? contentId(join(root, path), budget));
    return id ? `${path}\0${id}` : [];
  };
  const trackedLines = [...tracked].flatMap(([path, known]) => lineOf(path, known));
  const otherLines = others.flatMap((path) => (isByProduct(path) ? [] : lineOf(path)));
  const digest = (lines: string[]) => sha256(lines.sort().join("\0")).slice(0, 24);
  return { tracked: digest(trackedLines), all: digest([...trackedLines, ...otherLines]) };
}
