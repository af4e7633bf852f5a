import type { Disk } from "./disk.ts";
import {
  absoluteFolder,
  ignoresCase,
  type Machine,
  policyDirectories,
  tempDirectory,
  windowsFolders,
} from "./machine.ts";
import { childOf, isWithin, parentOf } from "./text.ts";

const SHARED_TEMP = ["/tmp", "/var/tmp"];

/** The real paths of the folders that zones are measured from. Each is looked up on first use, once a decision. */
export class Roots {
  readonly ignoresCase: boolean;
  private tempFolders: readonly string[] | undefined;
  private policyFolders: readonly string[] | undefined;
  private all: readonly string[] | undefined;
  private readonly resolved = new Map<string, string>();
  private found: { readonly workspace: string | undefined } | undefined;

  constructor(
    readonly machine: Machine,
    private readonly disk: Disk,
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

  /** The workspace, and the other folders that count as one. */
  get workspaces(): readonly string[] {
    if (!this.all) {
      const extra =
        this.machine.extraWorkspaces?.map((folder) => this.real(absoluteFolder(this.machine.platform, folder))) ?? [];
      this.all = this.workspace === undefined ? extra : [this.workspace, ...extra];
    }
    return this.all;
  }

  workspaceOf(path: string): string | undefined {
    return this.workspaces.find((root) => this.within(root, path));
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

  get temps(): readonly string[] {
    this.tempFolders ??= this.namedTemps()
      .map((folder) => this.real(folder))
      .filter((folder) => folder !== parentOf(folder));
    return this.tempFolders;
  }

  private namedTemps(): string[] {
    const { platform, env } = this.machine;
    if (platform === "win32") {
      const { temp, local, system } = windowsFolders(this.machine);
      return [temp, childOf(local, "Temp"), childOf(system, "Temp")];
    }
    const aliases = platform === "darwin" ? SHARED_TEMP.map((folder) => `/private${folder}`) : [];
    return [tempDirectory(env), ...SHARED_TEMP, ...aliases];
  }

  get policy(): readonly string[] {
    this.policyFolders ??= Object.values(policyDirectories(this.machine)).map((folder) => this.real(folder));
    return this.policyFolders;
  }
}
