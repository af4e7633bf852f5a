import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join, sep } from "node:path";
import { sha256, shortHash } from "../../../config/index.ts";
import { canonicalizeTargetPath } from "../../../policy/index.ts";
import { type EntryKind, parentOf, realFileSystem } from "../../../policy/paths/index.ts";
import type { Finding } from "../../../policy/repository/index.ts";
import /* defer */ * as undo from "../../../undo/index.ts";
import { runsFolder, type Workspace } from "../session/index.ts";
import type { Tree } from "./machine/index.ts";
import { type TestFiles, testIdOf } from "./test-files.ts";

/** Past these, a file is known by its size and time. */
const MAX_FILE_BYTES = 4 * 2 ** 20;
const MAX_READ_BYTES = 128 * 2 ** 20;

/** What tools leave behind in a project that has not told git to ignore it. */
const BY_PRODUCT =
  /(?:^|\/)(?:\.git|node_modules|__pycache__|\.venv|\.tox|\.gradle|\.\w*_?cache|\.coverage|\.DS_Store)(?:\/|$)|\.(?:log|tsbuildinfo)$/;

export const isByProduct = (path: string): boolean => BY_PRODUCT.test(path);

const TRACKED = new Set<Finding["state"]>(["restorable", "staged", "modified", "conflicted"]);

interface File {
  /** Its name and the id of its contents. */
  readonly line: string;
  readonly isTracked: boolean;
  readonly isEmpty: boolean;
}

/** What the files directly in one folder come to. It is kept for as long as the folder is not written. */
interface Summary {
  readonly tree: Required<Tree>;
  readonly tests: [name: string, id: string][];
}

/** Raise it when other files count as tests, so that older summaries are not used. */
const SUMMARY_VERSION = 2;

export interface Scope {
  /** The plan files that `isLeftOut` names only for this run. */
  readonly plans: readonly string[];
  isLeftOut(name: string): boolean;
  /** Hash one list of all files, as earlier releases did for the runs that they started. */
  readonly isFlat: boolean;
}

/** Names contents as git does, so that a commit changes nothing. */
function contentId({ path, status }: Finding, budget: { bytes: number }): string | undefined {
  try {
    const stats = lstatSync(path);
    const isRead = stats.isSymbolicLink() || (stats.isFile() && stats.size <= Math.min(MAX_FILE_BYTES, budget.bytes));
    if (!isRead) return `${stats.size} ${stats.mtimeMs}`;
    const bytes = stats.isFile() ? readFileSync(path) : readlinkSync(path, "buffer");
    budget.bytes -= bytes.length;
    const hash = process.getBuiltinModule("node:crypto").createHash("sha1");
    return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  } catch {
    return status && `${status.size} ${status.mtimeMs}`;
  }
}

const digest = (lines: string[]): string => sha256(lines.sort().join("\0")).slice(0, 24);

/** A folder without such files has the empty text, so that it counts no more than it does for git. */
function digestsOf(files: readonly File[]): Summary["tree"] {
  const of = (some: readonly File[]) => (some.length > 0 ? digest(some.map(({ line }) => line)) : "");
  const all = of(files);
  const part = (some: readonly File[]) => (some.length === files.length ? all : of(some));
  return {
    all,
    tracked: part(files.filter((file) => file.isTracked)),
    work: part(files.filter((file) => !file.isEmpty)),
  };
}

/**
 * Digests the files that git does not ignore, apart from build output. This shows changes that no tool call does.
 * A committed folder that has not been written since the last look costs one lstat a file.
 */
export function survey(where: Workspace, scope: Scope): { tree: Tree; tests: TestFiles } {
  const root = (canonicalizeTargetPath(where.workspace, ".") ?? where.workspace).replaceAll(sep, "/");
  const site = new undo.Site(root, where.config);
  const git = site.git();
  const repository = git.repositoryAt(root);
  // A repository further up, such as one of dotfiles, may ignore the whole project.
  const heedsIgnores = repository?.ignoresFolder(root) !== true;
  const state = realFileSystem.realPath(where.config.folders.state);
  const nameOf = (path: string) => path.slice(root.length + 1);
  const budget = { bytes: MAX_READ_BYTES };
  const walked = new Map<string, { files: File[]; tests: Summary["tests"] }>();

  function summaryOf(folder: string): Summary {
    const { files = [], tests = [] } = walked.get(folder) ?? {};
    return { tree: digestsOf(files), tests };
  }

  function add(finding: Finding): void {
    const { path, state, status } = finding;
    const [name, folder, isTracked] = [nameOf(path), parentOf(path), TRACKED.has(state)];
    if (state === "regenerable" || scope.isLeftOut(name) || (!isTracked && isByProduct(name))) return;
    const seen = walked.get(folder) ?? { files: [], tests: [] };
    walked.set(folder, seen);
    const isAsIndexed = state === "restorable" || state === "staged";
    const isIgnored = state === "ignored" && heedsIgnores;
    const id = isIgnored
      ? undefined
      : (isAsIndexed && git.repositoryAt(folder)?.indexed(path)?.id) || contentId(finding, budget);
    if (id) seen.files.push({ line: `${name}\0${id}`, isTracked, isEmpty: status?.size === 0 });
    const testId = testIdOf(name, path, id);
    if (testId) seen.tests.push([name, testId]);
  }

  function skip(path: string, kind: EntryKind): boolean {
    if (kind !== "directory" || path === root) return false;
    const around = git.repositoryAt(parentOf(path));
    if (path === state || (heedsIgnores && around?.ignoresFolder(path))) return true;
    return isByProduct(nameOf(path)) && !around?.isTracked(path);
  }

  const file = join(runsFolder(where), `folders-${shortHash(JSON.stringify([SUMMARY_VERSION, scope.plans]))}.json`);
  const clean = new undo.CleanFolders(site, scope.isFlat ? undefined : repository, () => {}, { file, of: summaryOf });
  const entriesOf = (folder: string) => clean.entriesOf(folder, git.repositoryAt(folder) === repository);
  for (const finding of git.files(root, { all: true, keepsGit: true, skip, entriesOf })) {
    clean.see(finding);
    add(finding);
  }
  clean.keep(true);

  const byFolder = new Map(clean.noted());
  for (const folder of walked.keys()) if (!byFolder.has(folder)) byFolder.set(folder, summaryOf(folder));
  const summaries = [...byFolder.values()];
  const whole = (part: keyof Tree) => digest(summaries.flatMap(({ tree }) => tree[part] || []));
  const tree = scope.isFlat
    ? digestsOf([...walked.values()].flatMap(({ files }) => files))
    : { tracked: whole("tracked"), all: whole("all"), work: whole("work") };
  return { tree, tests: new Map(summaries.flatMap(({ tests }) => tests)) };
}
