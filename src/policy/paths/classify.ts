import type { Place } from "../effects/index.ts";
import type { Disk } from "./disk.ts";
import { absentFileSystem } from "./file-system.ts";
import { type MovedFolder, movedFolders } from "./moved-folders.ts";
import * as names from "./names.ts";
import type { Roots } from "./roots.ts";
import { childOf, isWithin, nameOf, parentOf } from "./text.ts";
import { UserGlobs } from "./user-globs.ts";

/** How a path is used, which decides what is worth looking up. */
export interface Access {
  readonly changes: boolean;
  readonly recursive: boolean;
  /** A link at the path itself is followed. */
  readonly follow: boolean;
  /** A folder is deleted, copied or sent whole, and not merely searched or worked in. */
  readonly takes?: boolean;
  /** An empty folder is made there, and nothing else. */
  readonly isBareFolder?: boolean;
  /** Another tree is copied or unpacked into the folder, so only what that tree holds is changed. */
  readonly merges?: boolean;
}

/** One file or link is itself changed. */
export const CHANGE: Access = { changes: true, recursive: false, follow: false };

const MAX_SETTINGS_BYTES = 256 * 1024;

/** Says which zone a resolved path is in, and what is special about it. */
export class Classifier {
  private globs: UserGlobs | undefined;
  private moved: readonly MovedFolder[] | undefined;

  constructor(
    private readonly roots: Roots,
    private readonly disk: Disk,
  ) {}

  private zone(path: string): Place["zone"] {
    const device = names.deviceZone(path);
    if (device) return device;
    if (this.roots.isInWorkspace(path)) return "workspace";
    const { roots } = this;
    // A home inside temp is still home; a temp inside home is still temp.
    const counts = (temp: string) => temp.length > roots.home.length || !roots.within(roots.home, path);
    if (roots.findTemp((temp) => roots.within(temp, path) && counts(temp))) return "temp";
    return roots.machine.platform === "darwin" && names.isMacTemp(path) && counts("") ? "temp" : "outside";
  }

  get movedFolders(): readonly MovedFolder[] {
    this.moved ??= movedFolders(this.roots);
    return this.moved;
  }

  /** Where a path would be if the environment had not moved its host's folder. A workspace in there is left as it is. */
  usualPath(path: string): string {
    const { roots } = this;
    const folder = this.movedFolders.find(({ real }) => roots.within(real, path));
    if (!folder || roots.within(folder.real, roots.workspaceOf(path) ?? "")) return path;
    return childOf(roots.home, folder.usual) + path.slice(folder.real.length);
  }

  /** `spelled` is the path before links were resolved: a link named `.env` is a secret wherever it leads. */
  classify(path: string, spelled: string, access: Access): Place {
    // Git Bash can leave a real file named `nul`, and deleting that opens no device.
    const mayBeDevice = access.follow && this.roots.machine.platform === "win32";
    const zone = (mayBeDevice ? names.windowsDeviceZone(path) : undefined) ?? this.zone(path);
    const usual = this.usualPath(path);
    const isAgents = (zone === "outside" || usual !== path) && this.isAgentsOwn(usual, access);
    const secret =
      (usual !== path && names.isCredential(usual) ? "credential" : this.secret(path, zone)) ??
      (spelled === path || this.disk.kind(path) === "directory" ? undefined : this.secretBySpelling(spelled));
    const place: Place = {
      path,
      zone: isAgents ? "workspace" : zone,
      secret,
      exists: secret && this.exists(path, access),
      protection:
        access.changes && !isAgents
          ? (this.protection(path, zone, access) ?? this.protectionBySpelling(spelled, path, access))
          : undefined,
      whole: access.changes && access.recursive && this.isVital(path) ? "vital" : undefined,
      holdsCredentials: !access.changes && access.recursive && this.holdsCredentials(path),
      repository: access.changes && zone === "outside" ? this.roots.repositoryAbove(path) : undefined,
    };
    const { secretPaths, protectedPaths } = this.roots.machine;
    return secretPaths?.length || protectedPaths?.length ? this.withUserPaths(place, spelled, access) : place;
  }

  /** The path as `~/…`, or nothing if it is not in home. */
  private fromHome(path: string, home = this.roots.home): string {
    return this.roots.within(home, path) ? `~${path.slice(home.length)}` : "";
  }

  /** The agent's plans and memory in home count as workspace. So does making a folder for them, or for work trees. */
  private isAgentsOwn(path: string, { changes, isBareFolder }: Access): boolean {
    if (isBareFolder && this.roots.isForWorkTrees(path)) return true;
    return changes && names.isAgentNote(this.fromHome(isBareFolder ? childOf(path, "plan.md") : path));
  }

  /** Skills are often installed as links, so the path counts before those are followed. */
  isInInstalledSkill(spelled: string): boolean {
    const homes = [this.roots.machine.home, this.roots.home];
    return !spelled.includes("/../") && homes.some((home) => names.isInInstalledSkill(this.fromHome(spelled, home)));
  }

  /** Where the disk cannot say, what a command sets out to delete is taken to be there. */
  private exists(path: string, { changes, takes }: Access): boolean {
    if (this.disk.kindBefore(path) !== undefined) return true;
    return changes && takes === true && (this.disk.fileSystem === absentFileSystem || path.includes("/**/"));
  }

  /** Adds what the person's own globs say. */
  private withUserPaths(place: Place, spelled: string, access: Access): Place {
    const { changes, recursive, takes } = access;
    const { path, zone } = place;
    if (zone !== "workspace" && zone !== "temp" && zone !== "outside") return place;
    this.globs ??= new UserGlobs(this.roots, this.disk);
    const { match } = this.globs;
    const isListed = (patterns: readonly string[] = [], below: boolean, isSearch = false) =>
      patterns.some((pattern) => {
        const answer = match(pattern, place, below);
        if (answer === "certainly" || (answer === "perhaps" && !isSearch)) return true;
        return spelled !== path && !spelled.includes("/..") && match(pattern, { path: spelled, zone }, false) !== "no";
      });
    const { secretPaths, protectedPaths } = this.roots.machine;
    const isSearch = !changes && !takes && path.endsWith("/**/*");
    const isSecret = !place.secret && isListed(secretPaths, recursive && takes === true, isSearch);
    // Formatters and the like are run over the whole workspace, which also holds the files protected by default.
    const below = recursive && (takes || !this.roots.same(this.roots.workspaceOf(path), path));
    return {
      ...place,
      ...(isSecret && { secret: "project", exists: /[*?]/.test(path) || this.exists(path, access) }),
      protection: place.protection ?? (changes && isListed(protectedPaths, below) ? "steering" : undefined),
    };
  }

  /** Names that belong to a home count in the workspace only if home is part of it. */
  private isPersonal(path: string, zone: Place["zone"]): boolean {
    if (zone !== "workspace") return zone !== "temp";
    return this.roots.within(this.roots.home, path) && this.roots.namedWorkspaceOf(this.roots.home) !== undefined;
  }

  private secret(path: string, zone: Place["zone"]): Place["secret"] {
    if (this.isPersonal(path, zone) && names.isCredential(path)) return "credential";
    if (names.isEnvironmentFile(path)) return "project";
    // A folder named .env is a Python environment.
    return names.isSecretName(nameOf(path)) && this.disk.kind(path) !== "directory" ? "project" : undefined;
  }

  private secretBySpelling(spelled: string): Place["secret"] {
    const isPlain = !spelled.includes("/../");
    if (
      isPlain &&
      names.isCredential(spelled) &&
      this.roots.within(this.roots.home, spelled) &&
      !this.roots.within(this.roots.workspace, spelled)
    )
      return "credential";
    return names.isSecretName(nameOf(spelled)) ? "project" : undefined;
  }

  private protection(
    path: string,
    zone: Place["zone"],
    { recursive, isBareFolder, merges }: Access,
  ): Place["protection"] {
    if (zone === "void" || zone === "terminal") return undefined;
    if (zone !== "temp" && names.isProjectPolicyFile(nameOf(path))) return "policy";
    const mayBeOurs = recursive || zone === "outside" || path.toLowerCase().includes("omx-policy");
    const holds = (folder: string) =>
      recursive &&
      !merges &&
      zone === "outside" &&
      this.roots.within(path, folder) &&
      !this.roots.within(path, this.roots.home);
    if (mayBeOurs && this.roots.policy.some((folder) => this.roots.within(folder, path) || holds(folder)))
      return "policy";
    if (this.isOwnCode(path, zone)) return "policy";
    const usual = this.usualPath(path);
    if (usual !== path && names.runsAtStartUp(usual)) return this.registersHook(path) ? "policy" : "steering";
    if (zone === "temp") return undefined;
    const own = zone === "workspace" ? path.slice(this.roots.workspaceOf(path)?.replace(/\/$/, "").length) : path;
    const steers = names.steers(own) || (!isBareFolder && names.isReadByHost(own));
    if (!steers && !(this.isPersonal(path, zone) && names.runsAtStartUp(path))) return undefined;
    return this.registersHook(path) ? "policy" : "steering";
  }

  /** What is written through a link named `.git/hooks` or `~/.bashrc` runs later, wherever the link leads. */
  private protectionBySpelling(spelled: string, real: string, access: Access): Place["protection"] {
    if (spelled === real || !/\/\.[^./]/.test(spelled) || spelled.includes("/..")) return undefined;
    const { cwd } = this.roots.machine;
    const path = isWithin(cwd, spelled) ? this.disk.realCwd + spelled.slice(cwd.length) : spelled;
    const zone = this.zone(path);
    return zone === "workspace" || names.runsAtStartUp(path)
      ? this.protection(path, zone, { ...access, recursive: false })
      : undefined;
  }

  /** Hooks may run another copy than this one, so one that is installed for the whole machine counts too. */
  private isOwnCode(path: string, zone: Place["zone"]): boolean {
    if (
      zone === "outside" &&
      /\/(?:lib|npm|global(?:\/\d+)?)\/node_modules\/omx-policy(?:\/|$)|\/bin\/omx-policy$/i.test(path)
    )
      return true;
    return (
      /\/(?:dist(?:\/|$)|package\.json$)/i.test(path) && this.roots.ownCode.some((own) => this.roots.within(own, path))
    );
  }

  private registersHook(path: string): boolean {
    if (!/\.(?:jsonc?|toml|ya?ml|[cm]?[jt]s)$/i.test(path)) return false;
    return this.disk.textBefore(path, MAX_SETTINGS_BYTES)?.includes("omx-policy") ?? false;
  }

  private isVital(path: string): boolean {
    const { home } = this.roots;
    if (names.isSystemFolder(path) || this.roots.within(path, home)) return true;
    const repository = nameOf(path).toLowerCase() === ".git" ? parentOf(path) : undefined;
    return this.roots
      .vitalWorkspaces(path)
      .some((root) => this.roots.within(path, root) || this.roots.same(repository, root));
  }

  holdsCredentials(path: string): boolean {
    const { home } = this.roots;
    if (this.roots.within(path, home)) return true;
    if (!this.roots.within(home, path) || !this.isPersonal(path, this.zone(path))) return false;
    if (names.CREDENTIAL_PARENTS.some((folder) => this.roots.same(childOf(home, folder), path))) return true;
    // A tool's own folder, such as `~/.cargo`, holds a token only once its user has logged in.
    const isToolFolder = /^\/\.(?:config\/)?[^/]+$/.test(path.slice(home.length));
    return isToolFolder && this.disk.names(path).some((name) => names.isCredential(childOf(path, name)));
  }

  /** What it means to take every entry of a folder, though not the folder itself. */
  contents(folder: string): Place["whole"] {
    const { home } = this.roots;
    const held = [home, ...this.roots.vitalWorkspaces(folder)].filter((root) => this.roots.within(folder, root));
    const holdsRoot = held.length > 0;
    if (holdsRoot && held.every((root) => root !== home && root.length === folder.length)) return "workspace-contents";
    return holdsRoot || (this.isVital(folder) && this.zone(folder) !== "temp") ? "vital" : undefined;
  }
}
