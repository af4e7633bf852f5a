import { type FileStatus, ignoresCase } from "../../paths/index.ts";
import { expandHome, userFile } from "../config.ts";
import { Patterns } from "../patterns.ts";
import { once } from "../reader.ts";
import { type Entry, readIndex } from "../storage/index-file.ts";
import { MODE } from "../storage/objects.ts";
import type { Store } from "../store.ts";
import { TrackedFolder } from "./tracked.ts";

/** A larger file that has been touched counts as modified. */
const MAX_HASHED_BYTES = 32 * 2 ** 20;

/** A work tree with its index and the settings that say how files on disk stand for the ones in git. */
export class Checkout {
  readonly tracked: TrackedFolder;
  /** Where the file system takes several spellings for one name, this gives them one form. */
  readonly fold: ((name: string) => string) | undefined;
  private readonly hasModes: boolean;
  private readonly hasLinks: boolean;

  constructor(readonly store: Store) {
    const { reader, gitFolder, objects } = store;
    const config = store.config();
    this.tracked = TrackedFolder.root(store, readIndex(reader, gitFolder, objects.idBytes));
    const folds = ignoresCase(reader.machine) || config.isOn("core.ignoreCase");
    this.fold = folds ? (name) => name.normalize().toLowerCase() : undefined;
    this.hasModes = reader.machine.platform !== "win32" && config.isOn("core.fileMode", true);
    this.hasLinks = config.isOn("core.symlinks", true);
  }

  /** The ignore rules that are in no `.gitignore`. */
  readonly excludes = once(() => {
    const { reader, root, commonFolder, config } = this.store;
    const usersFile = config().get("core.excludesFile") ?? userFile(reader.machine, "ignore");
    return new Patterns(reader, config().isOn("core.ignoreCase"), [])
      .with(usersFile && reader.text(expandHome(reader.machine, usersFile), root))
      .with(reader.text("info/exclude", commonFolder));
  });

  /** Whether a file differs from its entry. No flag of the entry, such as assume-unchanged, hides a change. */
  isModified(path: string, status: FileStatus, entry: Entry): boolean {
    if (!this.hasModeOf(entry, status.mode) || entry.isOnlyIntended) return true;
    // Git sets the size to zero where it knows that the times mislead.
    if (status.size > 0 && entry.isUntouched(status)) return false;
    if ((entry.size !== 0 && entry.size !== status.size) || status.size > MAX_HASHED_BYTES) return true;
    const { reader, objects, config } = this.store;
    if ((status.mode & MODE.kind) === MODE.link)
      return objects.blobId(Buffer.from(reader.linkText(path) ?? "")) !== entry.id;
    if (status.size === 0) return entry.id !== objects.emptyBlobId();
    if (!reader.mayOpen(path)) return true;
    const bytes = reader.range(path, 0, status.size);
    if (objects.blobId(bytes) === entry.id) return false;
    // If git saw a file of this size and stored a shorter one, it converts the line ends, whichever setting says so.
    const mayConvert = entry.size === status.size || config().isOn("core.autocrlf");
    if (!mayConvert || !bytes.includes("\r\n")) return true;
    reader.spend(bytes.length / 64);
    return objects.blobId(Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1")) !== entry.id;
  }

  private hasModeOf(entry: Entry, mode: number): boolean {
    const kind = entry.mode & MODE.kind;
    if (kind === MODE.link) return (mode & MODE.kind) === MODE.link || !this.hasLinks;
    return kind === (mode & MODE.kind) && (!this.hasModes || ((mode ^ entry.mode) & 0o100) === 0);
  }
}
