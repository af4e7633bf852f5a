import {
  type Call,
  type Filter,
  isDash,
  joinPath,
  type Packed,
  type Stream,
  type Text,
  textOf,
  UNKNOWN_STREAM,
  type Unpacking,
  type Value,
} from "../core/index.ts";
import { mayBeDirectory } from "./targets.ts";

/** Reports unpacking into a folder: the members that are named, or else anything below it. Without `unpacks`, files that are there stay. */
export function extractInto(
  directory: Text,
  members: readonly Value[],
  call: Call,
  unpacks?: Unpacking,
  excludes?: readonly string[],
): void {
  const names = members.map((member) => textOf(member) ?? "*");
  const how = { recursive: true, mode: "edit" } as const;
  if (names.length === 0 || names.some((name) => /[*?[]|\.\.|^\.\/?$/.test(name)))
    call.write(directory, { ...how, unpacks, excludes });
  else
    for (const member of names)
      call.write(joinPath(directory, member), { ...how, unpacks: unpacks && { ...unpacks, member } });
}

/** The archive in a file, or on standard input. */
export const archiveIn = (file: Value | undefined, call: Call): Stream =>
  !file || isDash(file) ? call.stdin : { kind: "file", path: call.absolute(file) };

interface Packing {
  readonly recursive: boolean;
  /** The absolute path of the archive, if it is a file. */
  readonly into?: Value;
  readonly removes?: boolean;
  /** Which files below a folder are packed. False if that cannot be told. */
  readonly filter?: Filter | false;
}

/** Reports packing files. Their contents go into the archive under a name that hides them, so they count as shown. */
export function pack(paths: readonly Value[], { into, removes, filter, ...how }: Packing, call: Call): Packed[] {
  return paths.map((path) => {
    const recursive = how.recursive && mayBeDirectory(path, call);
    call.read(path, { recursive });
    if (removes) call.delete(path, { recursive, keeps: true, into });
    return { path: call.absolute(path), recursive: recursive && filter !== false, filter: filter || undefined };
  });
}

/** Notes what an archive holds, in a file whose write has been reported or on standard output. */
export function fillArchive(archive: Value | undefined, packed: readonly Packed[], call: Call): void {
  const contents = { ...UNKNOWN_STREAM, origin: { packed } };
  if (!archive || isDash(archive)) call.print(contents);
  else call.fill(archive, contents, true);
}
