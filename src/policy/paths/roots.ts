import type { Disk } from "./disk.ts";
import { childOf, isAbsolute, isWithin, parentOf } from "./text.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Machine {
  readonly platform: NodeJS.Platform;
  readonly env: Environment;
  readonly home: string;
  /** Where the command starts. */
  readonly cwd: string;
  /** Left out, it is found from `cwd`. */
  readonly workspace: string | undefined;
}

const SHARED_TEMP = ["/tmp", "/var/tmp"];

const absoluteVariable = (env: Environment, name: string): string | undefined => {
  const value = env[name];
  return value && isAbsolute(value) ? value : undefined;
};

export const tempDirectory = (env: Environment): string => absoluteVariable(env, "TMPDIR") ?? "/tmp";

/** Where this guard keeps its own config and state. */
export function policyDirectories({ env, home }: Pick<Machine, "env" | "home">): { config: string; state: string } {
  return {
    config: childOf(absoluteVariable(env, "XDG_CONFIG_HOME") ?? childOf(home, ".config"), "omx-policy"),
    state: childOf(absoluteVariable(env, "XDG_STATE_HOME") ?? childOf(home, ".local/state"), "omx-policy"),
  };
}

/** The real paths of the folders that zones are measured from. Each is looked up on first use, once a decision. */
export class Roots {
  private readonly resolved = new Map<string, string>();
  private found: { readonly workspace: string | undefined } | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly disk: Disk,
  ) {}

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

  /** The git root above the working directory, else that directory; never home or a folder above it. */
  private findWorkspace(): string | undefined {
    const cwd = this.disk.realCwd;
    const isTooWide = (folder: string) => isWithin(folder, this.home) || folder === parentOf(folder);
    for (let folder = cwd; !isTooWide(folder); folder = parentOf(folder)) {
      if (this.disk.kindBefore(childOf(folder, ".git"))) return folder;
    }
    return isTooWide(cwd) ? undefined : cwd;
  }

  get temps(): string[] {
    const named = [tempDirectory(this.machine.env), ...SHARED_TEMP];
    const aliases = this.machine.platform === "darwin" ? SHARED_TEMP.map((folder) => `/private${folder}`) : [];
    return [...named.map((folder) => this.real(folder)), ...aliases].filter((folder) => folder !== parentOf(folder));
  }

  get policy(): string[] {
    return Object.values(policyDirectories(this.machine)).map((folder) => this.real(folder));
  }
}
