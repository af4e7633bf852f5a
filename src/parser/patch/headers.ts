/** One file of a patch, by the names in its headers. */
export interface PatchedFile {
  readonly before: string;
  readonly after: string;
  readonly renamed: boolean;
}

export const NO_FILE = "/dev/null";

/** A name ends at a tab, before a time stamp. Git quotes unusual names as C strings. */
function nameIn(header: string): string {
  const quoted = /^"((?:[^"\\]|\\.)*)"/.exec(header)?.[1];
  if (quoted === undefined) return header.split(header.includes("\t") ? "\t" : " ")[0] ?? "";
  return quoted.replace(/\\([0-7]{3}|.)/g, (_all, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : code,
  );
}

/** The files named by a unified, context or git diff. */
export function patchedFiles(patch: string): PatchedFile[] {
  const lines = patch.split("\n").map((line) => line.trim());
  return lines.flatMap((line, index): PatchedFile[] => {
    const next = lines[index + 1] ?? "";
    const isUnified = line.startsWith("--- ") && next.startsWith("+++ ");
    const isContext = line.startsWith("*** ") && next.startsWith("--- ") && !line.endsWith("****");
    if (isUnified || isContext) {
      return [{ before: nameIn(line.slice(4).trimStart()), after: nameIn(next.slice(4).trimStart()), renamed: false }];
    }
    if (line.startsWith("Index: ")) return [{ before: line.slice(7), after: line.slice(7), renamed: false }];
    const [, before, after] = /^diff --git (\S+) (\S+)$/.exec(line) ?? [];
    if (!before || !after) return [];
    const renamed = lines.slice(index + 1, index + 5).some((header) => header.startsWith("rename from "));
    return [{ before: nameIn(before), after: nameIn(after), renamed }];
  });
}

/** The name as `-p` leaves it. Without `-p`, only its last part is used. */
export function stripName(name: string, count: number | undefined): string {
  const parts = name.split(/\/+/);
  return count === undefined ? (parts.at(-1) ?? name) : parts.slice(count).join("/");
}
