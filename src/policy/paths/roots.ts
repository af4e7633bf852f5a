import { packageFolder } from "../../parser/index.ts";
import type { Disk } from "./disk.ts";
import { matchOnDisk } from "./globs.ts";
import {
  absoluteFolder,
  ignoresCase,
  type Machine,
  managedDirectory,
  policyDirectories,
  tempDirectory,
  windowsFolders,
} from "./machine.ts";
import { childOf, isWithin, parentOf } from "./text.ts";

let runningPackage: string | undefined;

const SHARED_TEMP = ["/tmp", "/var/tmp"];

interface WorkTrees {
  readonly main: string | undefined;
  readonly linked: readonly string[];
}

export type WorkTreeReader = (root: string) => WorkTrees | undefined;

const NO_WORK_TREES: WorkTrees = { main: undefined, linked: [] };
/** As in `shop-worktrees`, `.worktrees` or `wt`. */
const HOLDS_WORK_TREES = /worktree|(?:^|[._-])(?:wt|trees)$/i;

/** The real paths of the folders that zones are measured from. Each is looked up on first use, once a decision. */
export class Roots {
  readonly ignoresCase: boolean;
  private tempFolders: readonly string[] | undefined;
  private policyFolders: readonly string[] | undefined;
  private all: readonly string[] | undefined;
  private readonly resolved = new Map<string, string>();
  private found: { readonly workspace: string | undefined } | undefined;

  private trees: WorkTrees | undefined;
  /** The other work trees that paths have led to so far, and those that the command adds. */
  readonly workTreesFound: string[] = [];

  constructor(
    readonly machine: Machine,
    private readonly disk: Disk,
    private readonly workTreesOf?: WorkTreeReader,
  ) {
    this.ignoresCase = ignoresCase(machine);
  }

  within(root: string | undefined, path: string): boolean {
    if (root === undefined) return false;
    return this.ignoresCase ? isWithin(root.toLowerCase(), path.toLowerCase()) : isWithin(root, path);
  }

  same(a: string | undefined, b: string): boolean {
    return a?.length === b.length && this.within(a, b);
  }

  real(path: string): string {
    let real = this.resolved.get(path);
    if (real === undefined) {
      // Every folder above a real path is real.
      real = isWithin(path, this.disk.realCwd) && !path.endsWith("/") ? path : (this.disk.resolveBefore(path) ?? path);
      this.resolved.set(path, real);
    }
    return real;
  }

  get home(): string {
    return this.real(this.machine.home);
  }

  get workspace(): string | undefined {
    const named = this.machine.workspace;
    this.found ??= { workspace: named === undefined ? this.findWorkspace() : this.real(named) };
    return this.found.workspace;
  }

  get extraWorkspaces(): string[] {
    const { extraWorkspaces = [], platform } = this.machine;
    return extraWorkspaces.flatMap((entry) => this.foldersMatching(absoluteFolder(platform, entry)));
  }

  /** A wildcard stands for the folders that are there, but not for hidden ones, or for links that lead away. */
  private foldersMatching(pattern: string): string[] {
    const names = pattern.replace(/(?:\/\*\*(?:\/\*)?)?\/?$/, "").split("/");
    const first = names.findIndex((name) => /[*?]/.test(name));
    const base = this.real(names.slice(0, first < 0 ? undefined : first).join("/") || "/");
    if (first < 0) return [base];
    return matchOnDisk(this.disk, base, names.slice(first), false, () => {}).filter(
      (folder) => this.disk.kindBefore(folder) === "directory" && this.real(folder) === folder,
    );
  }

  /** The workspace, and the other folders that count as one. */
  get workspaces(): readonly string[] {
    if (!this.all) {
      const extra = this.extraWorkspaces;
      this.all = this.workspace === undefined ? extra : [this.workspace, ...extra];
    }
    return this.all;
  }

  namedWorkspaceOf(path: string): string | undefined {
    return this.workspaces.find((root) => this.within(root, path));
  }

  /** A workspace that is found from the working directory holds that, so its root need not be looked for. */
  isInWorkspace(path: string): boolean {
    const cwd = this.machine.workspace === undefined ? this.disk.realCwd : undefined;
    return (
      (cwd !== undefined && this.within(cwd, path) && !this.isTooWide(cwd)) || this.workspaceOf(path) !== undefined
    );
  }

  /** The work trees of the workspace's repository count too. */
  workspaceOf(path: string): string | undefined {
    return this.namedWorkspaceOf(path) ?? this.workTreeOf(path);
  }

  /** Git's files are read only if they can name another work tree. */
  private get hasWorkTrees(): boolean {
    if (this.workspace === undefined) return false;
    const git = childOf(this.workspace, ".git");
    return this.disk.kindBefore(git) === "file" || this.disk.kindBefore(childOf(git, "worktrees")) !== undefined;
  }

  private get workTrees(): WorkTrees {
    this.trees ??= (this.hasWorkTrees && this.workTreesOf?.(this.workspace as string)) || NO_WORK_TREES;
    return this.trees;
  }

  private workTreeOf(path: string): string | undefined {
    const innermost = (roots: readonly (string | undefined)[]) =>
      roots.filter((root): root is string => this.within(root, path)).sort((a, b) => b.length - a.length)[0];
    if (this.hasWorkTrees && this.repositoryAbove(path) !== undefined) {
      const root = innermost([this.workTrees.main, ...this.workTrees.linked]);
      if (root !== undefined && !this.isTooWide(root) && !this.workTreesFound.includes(root))
        this.workTreesFound.push(root);
    }
    return innermost(this.workTreesFound);
  }

  /** The workspaces that must not be lost with this path. The main work tree holds the history of all the others. */
  vitalWorkspaces(path: string): readonly string[] {
    const main = this.namedWorkspaceOf(path) === undefined ? this.workTrees.main : undefined;
    return main === undefined ? this.workspaces : [...this.workspaces, main];
  }

  /** The names that lead to a path from each folder that holds one of the repository's work trees. */
  private waysBeside(path: string): string[][] {
    return [this.workspace, this.workTrees.main, ...this.workTrees.linked].flatMap((root) => {
      const parent = root === undefined ? undefined : parentOf(root);
      return parent !== undefined && this.within(parent, path)
        ? [path.slice(parent.length).split("/").filter(Boolean)]
        : [];
    });
  }

  /** Whether it lies beside the repository, in a folder that is named for holding work trees. */
  isForWorkTrees(path: string): boolean {
    return (
      path.split("/").some((name) => HOLDS_WORK_TREES.test(name)) &&
      this.waysBeside(path).some(([first = ""]) => HOLDS_WORK_TREES.test(first))
    );
  }

  /** A new work tree counts as workspace if it is beside the repository, and is not where programs look for files. */
  addWorkTree(path: string): void {
    const isNew = (names: readonly string[]) => {
      const top = names.slice(1).reduce((folder) => parentOf(folder), path);
      return !/^(?:\.|(?:bin|node_modules)$)/i.test(names[0] ?? ".") && !this.disk.kindBefore(top);
    };
    if (!this.disk.kindBefore(path) && (this.isForWorkTrees(path) || this.waysBeside(path).some(isNew)))
      this.workTreesFound.push(path);
  }

  /** The git root above the working directory, else that directory; never home or a folder above it. */
  private findWorkspace(): string | undefined {
    const cwd = this.disk.realCwd;
    return this.repositoryAbove(cwd) ?? (this.isTooWide(cwd) ? undefined : cwd);
  }

  private isTooWide(folder: string): boolean {
    return this.within(folder, this.home) || folder === parentOf(folder);
  }

  /** The git root at or above a real path, below home. */
  repositoryAbove(path: string): string | undefined {
    for (let folder = path; !this.isTooWide(folder); folder = parentOf(folder)) {
      if (this.disk.kindBefore(childOf(folder, ".git"))) return folder;
    }
    return undefined;
  }

  /** The first temp folder that passes the test. Those after it are not looked up. */
  findTemp(test: (real: string) => boolean = () => true): string | undefined {
    this.tempFolders ??= this.namedTemps();
    for (const named of this.tempFolders) {
      const real = this.real(named);
      if (real !== parentOf(real) && test(real)) return real;
    }
    return undefined;
  }

  private namedTemps(): string[] {
    const { platform, env, hasFixedTemp } = this.machine;
    if (platform === "win32") {
      const { temp, local, system } = windowsFolders(this.machine);
      return [...(hasFixedTemp ? [] : [temp]), childOf(local, "Temp"), childOf(system, "Temp")];
    }
    const aliases = platform === "darwin" ? SHARED_TEMP.map((folder) => `/private${folder}`) : [];
    const own = !hasFixedTemp ? [tempDirectory(env)] : platform === "darwin" ? ["/var/folders"] : [];
    return [...own, ...SHARED_TEMP, ...aliases];
  }

  /** The code that is judging, unless a workspace is developing it. */
  get ownCode(): readonly string[] {
    const folder = runningPackage ?? packageFolder();
    if (folder === undefined) return [];
    runningPackage ??= absoluteFolder(process.platform, folder).replace(/\/$/, "");
    const root = runningPackage;
    const isDeveloped = !root.includes("/node_modules/") && this.workspaceOf(root) !== undefined;
    return isDeveloped ? [] : [childOf(root, "dist"), childOf(root, "package.json")];
  }

  get policy(): readonly string[] {
    this.policyFolders ??= [
      ...Object.values(policyDirectories(this.machine)),
      managedDirectory(this.machine.platform),
    ].map((folder) => this.real(folder));
    return this.policyFolders;
  }
}
