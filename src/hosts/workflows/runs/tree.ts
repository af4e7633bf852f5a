import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../../config/index.ts";
import type { Tree } from "./machine/index.ts";

/** Past these, a file is known by its size and time. */
const MAX_FILE_BYTES = 4 * 2 ** 20;
const MAX_READ_BYTES = 128 * 2 ** 20;
const GIT_TIMEOUT_MS = 8000;

/** What tools leave behind in a project that has not told git to ignore it. */
const BY_PRODUCT =
  /(?:^|\/)(?:\.git|node_modules|__pycache__|\.venv|\.tox|\.gradle|\.\w*_?cache|\.coverage|\.DS_Store)(?:\/|$)|\.(?:log|tsbuildinfo)$/;

export const isByProduct = (path: string): boolean => BY_PRODUCT.test(path);

type Files = Map<string, string | undefined>;

function gitLines(root: string, ...options: string[]): string[] | undefined {
  const { status, stdout } = process
    .getBuiltinModule("node:child_process")
    .spawnSync("git", ["-C", root, "-c", "core.fsmonitor=false", "ls-files", "-z", ...options], {
      // Windows looks for a program in the current folder first.
      cwd: join(process.execPath, ".."),
      // A damaged repository must not fall back on one around it.
      env: { ...process.env, GIT_CEILING_DIRECTORIES: join(root, ".."), GIT_DIR: undefined, GIT_INDEX_FILE: undefined },
      encoding: "utf8",
      maxBuffer: 2 ** 29,
      timeout: GIT_TIMEOUT_MS,
      windowsHide: true,
    });
  return status === 0 ? stdout.split("\0").filter(Boolean) : undefined;
}

/** Each file's blob id, where the index still has the right one. */
function gitFiles(root: string): { tracked: Files; others: string[] } | undefined {
  const options = ["-t", "--stage", "--modified", "--others", "--exclude-standard"];
  const lines = existsSync(join(root, ".git")) ? gitLines(root, ...options) : undefined;
  if (!lines) return undefined;
  const tracked: Files = new Map();
  const others: string[] = [];
  for (const line of lines) {
    const [, tag, mode, blob, path] = /^(.) (\d+) (\w+) \d\t(.*)$/s.exec(line) ?? [];
    if (path === undefined) others.push(line.slice(2));
    else tracked.set(path, tag === "H" && mode !== "160000" ? blob : undefined);
  }
  return { tracked, others };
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
