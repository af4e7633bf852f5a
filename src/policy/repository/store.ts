// The layout is in gitrepository-layout(5).
import { childOf, nameOf, parentOf } from "../paths/index.ts";
import { Config, parseConfig, readConfig } from "./config.ts";
import { check, ifReadable, once, type Reader } from "./reader.ts";
import { Objects } from "./storage/objects.ts";
import { fileRefs, isRefName, type RefStore, tableRefs } from "./storage/refs.ts";

const KNOWN_EXTENSION =
  /^extensions\.(?:noop(?:-v1)?|preciousobjects|partialclone|worktreeconfig|relativeworktrees|objectformat|compatobjectformat|refstorage)$/;
const SHARED_REF = /^refs\/(?!(?:bisect|worktree|rewritten)\/)/;
const MAX_SYMBOLIC_REFS = 5;

/** The folder that a work tree's `.git` is or names. */
function gitFolderOf(reader: Reader, root: string): string {
  const path = reader.resolve(".git", root);
  if (reader.kind(path) === "directory") return path;
  const named = /^gitdir: (.+)/.exec(reader.text(path, root) ?? "")?.[1];
  check(named, "a .git file names no folder");
  return reader.resolve(named, root);
}

/** The git folder of one work tree. Making one, and each question, throws if it cannot be read. */
export class Store {
  readonly gitFolder: string;
  /** What all the work trees of a repository share. */
  readonly commonFolder: string;
  readonly objects: Objects;
  private readonly configFiles: string[];
  private readonly namedWorkTree: string | undefined;
  private readonly ownRefs: RefStore;
  private readonly sharedRefs: RefStore;

  constructor(
    readonly reader: Reader,
    readonly root: string,
  ) {
    this.gitFolder = gitFolderOf(reader, root);
    this.commonFolder = reader.resolve(reader.text("commondir", this.gitFolder)?.trimEnd() ?? ".", this.gitFolder);
    check(reader.kind(childOf(this.commonFolder, "objects")), "a git folder has no objects");
    // Git takes these settings from the one file, without its includes.
    const format = new Config(parseConfig(reader.text("config", this.commonFolder) ?? ""));
    const hash = format.get("extensions.objectFormat") ?? "sha1";
    const refStorage = format.get("extensions.refStorage") ?? "files";
    check(
      /^[01]$/.test(format.get("core.repositoryFormatVersion") ?? "0") &&
        format.settings.every(([key]) => !key.startsWith("extensions.") || KNOWN_EXTENSION.test(key)) &&
        (hash === "sha1" || hash === "sha256") &&
        (refStorage === "files" || refStorage === "reftable"),
      "a repository has an unknown format",
    );
    this.objects = new Objects(reader, this.commonFolder, hash);
    const refsIn = (folder: string) =>
      refStorage === "files" ? fileRefs(reader, folder) : tableRefs(reader, folder, this.objects.idBytes);
    this.sharedRefs = refsIn(this.commonFolder);
    this.ownRefs = this.isLinked ? refsIn(this.gitFolder) : this.sharedRefs;
    this.configFiles = [childOf(this.commonFolder, "config")];
    if (format.isOn("extensions.worktreeConfig")) this.configFiles.push(childOf(this.gitFolder, "config.worktree"));
    this.namedWorkTree = format.get("core.worktree");
    const named = this.isLinked ? undefined : this.config().get("core.worktree");
    check(named === undefined || reader.resolve(named, this.gitFolder) === root, "the work tree is elsewhere");
  }

  private get isLinked(): boolean {
    return this.gitFolder !== this.commonFolder;
  }

  readonly config = once((): Config => readConfig(this.reader, this.configFiles, this));

  /** The ref that a name leads to in the end. It has no id if it does not exist. */
  ref(name: string, depth = 0): { readonly name: string; readonly id?: string } {
    check(isRefName(name) && depth <= MAX_SYMBOLIC_REFS, "a ref has a bad name");
    const value = (SHARED_REF.test(name) ? this.sharedRefs : this.ownRefs)(name);
    if (value?.startsWith("ref: ")) return this.ref(value.slice(5), depth + 1);
    check(value === undefined ? name !== "HEAD" : this.objects.isId(value), "a ref is damaged");
    return { name, id: value };
  }

  readonly head = once(() => this.ref("HEAD"));

  branch(): string | undefined {
    return /^refs\/heads\/(.+)/.exec(this.head().name)?.[1];
  }

  /** Undefined before the first commit. */
  readonly headTree = once(() => {
    const { id } = this.head();
    return id && this.objects.commit(id).tree;
  });

  /** A work tree counts only if the repository names it and its `.git` leads back. */
  workTrees(): { readonly main: string | undefined; readonly linked: readonly string[] } {
    const { reader, commonFolder } = this;
    const leadsTo = (root: string, folder: string) => ifReadable(() => gitFolderOf(reader, root)) === folder;
    const usual = nameOf(commonFolder) === ".git" ? ".." : undefined;
    const named = this.namedWorkTree ?? usual;
    const candidate = named && reader.resolve(named, commonFolder);
    const main = candidate && leadsTo(candidate, commonFolder) ? candidate : undefined;
    const records = childOf(commonFolder, "worktrees");
    const linked = reader.names(records).flatMap((name) => {
      const record = childOf(records, name);
      const read = (file: string) =>
        reader.resolve(reader.text(file, record)?.trimEnd() ?? ".", record, file !== "gitdir");
      const root = ifReadable(() => (read("commondir") === commonFolder ? parentOf(read("gitdir")) : undefined));
      return root && leadsTo(root, record) ? root : [];
    });
    return main === this.root || linked.includes(this.root) ? { main, linked } : { main: undefined, linked: [] };
  }
}
