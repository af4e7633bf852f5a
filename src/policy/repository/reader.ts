import {
  absoluteFolder,
  type EntryKind,
  type FileStatus,
  type FileSystem,
  isCredential,
  isSecretName,
  type Machine,
  nameOf,
  Resolver,
} from "../paths/index.ts";

export interface Surroundings {
  readonly machine: Machine;
  readonly fileSystem: FileSystem;
  /** Is told of all work, in units of about 2 µs or 1 kB, and throws if that is too much. */
  readonly spend: (entries: number) => void;
  /** More files that must not be opened, beside those whose names say that they are secret. */
  readonly isSecret?: (path: string) => boolean;
}

/** Something is damaged, too large, secret, or in a format that we do not know. */
export class Unreadable extends Error {}

export function check(condition: unknown, fault: string): asserts condition {
  if (!condition) throw new Unreadable(fault);
}

/** Reading past the end of a buffer means damage too. */
const isUnreadable = (error: unknown): boolean =>
  error instanceof Unreadable ||
  /^ERR_(?:OUT_OF_RANGE|BUFFER_OUT_OF_BOUNDS)$/.test((error as NodeJS.ErrnoException | undefined)?.code ?? "");

/** Undefined if something cannot be read. The end of the budget is not caught. */
export function ifReadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (isUnreadable(error)) return undefined;
    throw error;
  }
}

/** Reads on first use. Damage is remembered too, so that it is not read again for every file. */
export function once<Result>(read: () => Result): () => Result {
  let outcome: { readonly result: Result } | { readonly error: unknown } | undefined;
  return () => {
    try {
      outcome ??= { result: read() };
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      outcome = { error };
    }
    if ("error" in outcome) throw outcome.error;
    return outcome.result;
  };
}

export function remember<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

const MAX_BYTES = 64 * 2 ** 20;
/** Only commits, tags, trees and staged files are read. */
export const MAX_OBJECT_BYTES = 8 * 2 ** 20;
/** The most that one deflated byte can stand for. */
const MAX_INFLATION = 1032;
const MAX_TEXT_BYTES = 2 ** 20;
const COST = { entry: 0.5, status: 3, open: 12, inflate: 15, byte: 1 / 1024 };

/** The disk as it is before the command. Every look is charged, and no secret file is opened. */
export class Reader {
  readonly machine: Machine;
  readonly spend: (entries: number) => void;
  private readonly fileSystem: FileSystem;
  private readonly resolver: Resolver;

  constructor(private readonly surroundings: Surroundings) {
    ({ machine: this.machine, spend: this.spend, fileSystem: this.fileSystem } = surroundings);
    this.resolver = new Resolver(this.fileSystem, this.machine);
  }

  /** Where a path that one of git's files names really is. */
  resolve(path: string, from: string, follow = true): string {
    const absolute = absoluteFolder(this.machine.platform, path, from);
    this.spend(COST.status + absolute.length / 16);
    const real = this.resolver.resolveBefore(absolute, follow);
    check(real, "a path leads nowhere");
    return real;
  }

  readonly workspace = once(() => this.resolver.resolveBefore(this.machine.workspace ?? this.machine.cwd) ?? "");

  kind(path: string): EntryKind | undefined {
    this.spend(COST.status);
    return this.resolver.kindBefore(path);
  }

  status(path: string): FileStatus | undefined {
    this.spend(COST.status);
    return this.fileSystem.status(path);
  }

  list(folder: string): ReturnType<FileSystem["list"]> {
    this.spend(COST.open);
    const entries = this.fileSystem.list(folder);
    this.spend((entries?.length ?? 0) * COST.entry);
    return entries;
  }

  /** None if the folder is not there. */
  names(folder: string): string[] {
    return ((this.kind(folder) && this.list(folder)) || []).map(({ name }) => name);
  }

  linkText(path: string): string | undefined {
    this.spend(COST.status);
    return this.fileSystem.linkText(path);
  }

  mayOpen(path: string): boolean {
    return !isSecretName(nameOf(path)) && !isCredential(path) && !this.surroundings.isSecret?.(path);
  }

  range(path: string, start: number, length: number): Buffer {
    check(length <= MAX_BYTES && this.mayOpen(path), "a file is too large or secret");
    this.spend(COST.open + length * COST.byte);
    const bytes = this.fileSystem.readBytes(path, start, length);
    check(bytes, "a file cannot be opened");
    return bytes;
  }

  /** A whole file, through links. Undefined if it is not there. */
  file(name: string, folder: string, maxBytes = MAX_BYTES): { bytes: Buffer; status: FileStatus } | undefined {
    const path = this.resolve(name, folder);
    if (path === "/dev/null" || !this.kind(path)) return undefined;
    const status = this.status(path);
    check(status && status.size <= maxBytes, "a file is too large");
    return { bytes: this.range(path, 0, status.size), status };
  }

  text(name: string, folder: string): string | undefined {
    const bytes = this.file(name, folder, MAX_TEXT_BYTES)?.bytes;
    // Text is parsed by patterns, which is slower than reading it.
    this.spend((bytes?.length ?? 0) / 32);
    return bytes && new TextDecoder().decode(bytes);
  }

  /** Bytes after the end of the stream are left alone. */
  inflate(compressed: Buffer): Buffer {
    let bytes: Buffer | undefined;
    try {
      bytes = process.getBuiltinModule("node:zlib").inflateSync(compressed, { maxOutputLength: MAX_OBJECT_BYTES });
    } catch {
      // It is charged as if it had failed at the very end.
    }
    const length = bytes?.length ?? Math.min(MAX_OBJECT_BYTES, MAX_INFLATION * compressed.length);
    this.spend(COST.inflate + 2 * length * COST.byte);
    check(bytes, "an object is damaged or too large");
    return bytes;
  }
}
