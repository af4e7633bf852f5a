import type { Analysis } from "./analysis.ts";
import { isAgent } from "./process-names.ts";

const STEPS_PER_LOOK = 2;

/** The processes that run now, as Linux shows them in `/proc`. */
export class ProcessTable {
  private hosts: ReadonlySet<string> | undefined;

  constructor(private readonly analysis: Analysis) {}

  private get fileSystem() {
    this.analysis.spend(STEPS_PER_LOOK);
    return this.analysis.setup.fileSystem;
  }

  /** False on other systems, and where the processes of other users are hidden. */
  get isComplete(): boolean {
    return this.analysis.machine.platform === "linux" && this.exists("1");
  }

  exists(pid: string): boolean {
    return this.fileSystem.kind(`/proc/${pid}`) !== undefined;
  }

  commandLine(pid: string): string {
    return this.fileSystem.kernelText(`/proc/${pid}/cmdline`)?.replaceAll("\0", " ") ?? "";
  }

  runsInWorkspace(pid: string): boolean {
    const folder = this.fileSystem.linkText(`/proc/${pid}/cwd`);
    if (folder === undefined) return false;
    const access = { changes: false, recursive: false, follow: true };
    return this.analysis.boundary.locate({ kind: "known", text: folder }, access)[0]?.zone === "workspace";
  }

  /** The ids of those whose command line fits. */
  matching(fits: (commandLine: string) => boolean): string[] {
    const names = (this.fileSystem.list("/proc") ?? []).map(({ name }) => name);
    return names.filter((name) => /^\d+$/.test(name) && fits(this.commandLine(name)));
  }

  private related(pid: string, field: "PPid" | "Tgid"): string | undefined {
    return new RegExp(`^${field}:\\s*([1-9]\\d*)`, "m").exec(
      this.fileSystem.kernelText(`/proc/${pid}/status`) ?? "",
    )?.[1];
  }

  private withParents(pid: string): string[] {
    const line: string[] = [];
    for (let next: string | undefined = pid; next && !line.includes(next); next = this.related(next, "PPid"))
      line.push(next);
    return line;
  }

  /**
   * The agents that work in the workspace, and their parents. This code may run in the host, below it, or in a resident
   * that has left it, so hosts are looked for both above this process and by name.
   */
  get agents(): ReadonlySet<string> {
    if (this.hosts) return this.hosts;
    const own = this.fileSystem.linkText("/proc/self");
    const all = own ? [...this.withParents(own), ...this.matching(isAgent)] : [];
    const found = all.filter((pid) => this.runsInWorkspace(pid));
    this.hosts = new Set(found.flatMap((pid) => this.withParents(pid)));
    return this.hosts;
  }

  /** A signal to a thread reaches its whole process. */
  isAgentOrParent(pid: string): boolean {
    return this.agents.has(this.related(pid, "Tgid") ?? pid);
  }
}
