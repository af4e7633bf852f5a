import type { Place } from "../effects/index.ts";
import type { Disk } from "./disk.ts";
import * as names from "./names.ts";
import type { Roots } from "./roots.ts";
import { childOf, isWithin, nameOf } from "./text.ts";

/** How a path is used, which decides what is worth looking up. */
export interface Access {
  readonly changes: boolean;
  readonly recursive: boolean;
  /** A link at the path itself is followed. */
  readonly follow: boolean;
}

const MAX_SETTINGS_BYTES = 256 * 1024;

/** Says which zone a resolved path is in, and what is special about it. */
export class Classifier {
  constructor(
    private readonly roots: Roots,
    private readonly disk: Disk,
    private readonly ignoresCase: boolean,
  ) {}

  private within(root: string | undefined, path: string): root is string {
    if (root === undefined) return false;
    return this.ignoresCase ? isWithin(root.toLowerCase(), path.toLowerCase()) : isWithin(root, path);
  }

  private same(a: string | undefined, b: string): boolean {
    return this.within(a, b) && a.length === b.length;
  }

  private zone(path: string): Place["zone"] {
    const device = names.deviceZone(path);
    if (device) return device;
    if (this.within(this.roots.workspace, path)) return "workspace";
    const temps = this.roots.temps.filter((temp) => this.within(temp, path));
    if (temps.length === 0) return "outside";
    // A home inside temp is still home; a temp inside home is still temp.
    const { home } = this.roots;
    return this.within(home, path) && temps.every((temp) => temp.length <= home.length) ? "outside" : "temp";
  }

  /** `spelled` is the path before links were resolved: a link named `.env` is a secret wherever it leads. */
  classify(path: string, spelled: string, access: Access): Place {
    const zone = this.zone(path);
    const secret =
      this.secret(path, zone) ??
      (spelled === path || this.disk.kind(path) === "directory" ? undefined : this.secretBySpelling(spelled));
    return {
      path,
      zone,
      secret,
      exists: secret && this.disk.kindBefore(path) !== undefined,
      protection: access.changes ? this.protection(path, zone, access.recursive) : undefined,
      whole: access.changes && access.recursive && this.isVital(path) ? "vital" : undefined,
      holdsCredentials: !access.changes && access.recursive && this.holdsCredentials(path),
    };
  }

  /** Names that belong to a home count in the workspace only if home is part of it. */
  private isPersonal(path: string, zone: Place["zone"]): boolean {
    if (zone !== "workspace") return zone !== "temp";
    return this.within(this.roots.workspace, this.roots.home) && this.within(this.roots.home, path);
  }

  private secret(path: string, zone: Place["zone"]): Place["secret"] {
    if (names.isCredential(path) && this.isPersonal(path, zone)) return "credential";
    if (names.isEnvironmentFile(path)) return "project";
    // A folder named .env is a Python environment.
    return names.isSecretName(nameOf(path)) && this.disk.kind(path) !== "directory" ? "project" : undefined;
  }

  private secretBySpelling(spelled: string): Place["secret"] {
    const isPlain = !spelled.includes("/../");
    if (
      isPlain &&
      names.isCredential(spelled) &&
      this.within(this.roots.home, spelled) &&
      !this.within(this.roots.workspace, spelled)
    )
      return "credential";
    return names.isSecretName(nameOf(spelled)) ? "project" : undefined;
  }

  private protection(path: string, zone: Place["zone"], recursive: boolean): Place["protection"] {
    if (zone === "void" || zone === "terminal") return undefined;
    if (zone !== "temp" && names.isProjectPolicyFile(nameOf(path))) return "policy";
    const mayBeOurs = recursive || zone === "outside" || path.toLowerCase().includes("omx-policy");
    const holds = (folder: string) =>
      recursive && zone === "outside" && this.within(path, folder) && !this.within(path, this.roots.home);
    if (mayBeOurs && this.roots.policy.some((folder) => this.within(folder, path) || holds(folder))) return "policy";
    if (zone === "temp") return undefined;
    const own = zone === "workspace" ? path.slice(this.roots.workspace?.replace(/\/$/, "").length) : path;
    if (!names.steers(own) && !(names.runsAtStartUp(path) && this.isPersonal(path, zone))) return undefined;
    return this.registersHook(path) ? "policy" : "steering";
  }

  private registersHook(path: string): boolean {
    if (!/\.(?:jsonc?|toml|ya?ml|[cm]?[jt]s)$/i.test(path)) return false;
    return this.disk.fileSystem.readText(path, MAX_SETTINGS_BYTES)?.includes("omx-policy") ?? false;
  }

  private isVital(path: string): boolean {
    const { workspace, home } = this.roots;
    if (names.isSystemFolder(path) || this.within(path, home)) return true;
    return workspace !== undefined && (this.within(path, workspace) || this.same(childOf(workspace, ".git"), path));
  }

  holdsCredentials(path: string): boolean {
    const { home } = this.roots;
    return this.within(path, home) || names.CREDENTIAL_PARENTS.some((folder) => this.same(childOf(home, folder), path));
  }

  /** What it means to take every entry of a folder, though not the folder itself. */
  contents(folder: string): Place["whole"] {
    const { workspace, home } = this.roots;
    if (this.same(workspace, folder) && !this.within(folder, home)) return "workspace-contents";
    const holdsRoot = this.within(folder, home) || (workspace !== undefined && this.within(folder, workspace));
    return holdsRoot || (this.isVital(folder) && this.zone(folder) !== "temp") ? "vital" : undefined;
  }
}
