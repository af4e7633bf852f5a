import { type Call, isDash, joinPath, type Stream, type Text, type Unpacking, type Value } from "../core/index.ts";
import { mayBeDirectory } from "./targets.ts";

/** Reports unpacking into a folder: the members that are named, or else anything below it. Without `unpacks`, files that are there stay. */
export function extractInto(
  directory: Text,
  members: readonly Value[],
  call: Call,
  unpacks?: Unpacking,
  excludes?: readonly string[],
): void {
  const isPlainPath = (member: Value): boolean => member.kind === "known" && !/[*?[]|\.\./.test(member.text);
  const paths =
    members.length > 0 && members.every(isPlainPath)
      ? members.map((member) => joinPath(directory, member))
      : [directory];
  const how = paths[0] === directory ? { unpacks, excludes } : { discards: unpacks !== undefined };
  for (const path of paths) call.write(path, { recursive: true, mode: "edit", ...how });
}

/** The archive in a file, or on standard input. */
export const archiveIn = (file: Value | undefined, call: Call): Stream =>
  !file || isDash(file) ? call.stdin : { kind: "file", path: call.absolute(file) };

/** Reports packing files. Their contents go into the archive under a name that hides them, so they count as shown. */
export function pack(
  paths: readonly Value[],
  how: { readonly recursive: boolean; readonly removes?: boolean },
  call: Call,
): void {
  for (const path of paths) {
    const recursive = how.recursive && mayBeDirectory(path, call);
    call.read(path, { recursive });
    if (how.removes) call.delete(path, { recursive, keeps: true });
  }
}
