import { join } from "node:path";
import { instructionsOf, ROLES } from "../../workflows/roles/index.ts";
import type { FileChange } from "./host-setup.ts";
import { marked, markedFile } from "./marked-file.ts";

/** Where a host finds the definitions of its sub-agents. */
export interface RoleFolder {
  readonly path: string;
  readonly format: "md" | "toml";
  /** What the host needs beside a name and a description. */
  fields?(role: string): Readonly<Record<string, unknown>>;
}

/** JSON's strings and lists are YAML's and TOML's too. */
function textOf(role: string, { format, fields }: RoleFolder): string {
  const { description, body } = instructionsOf(role);
  const head = { name: `omx-${role}`, description: marked(description), ...fields?.(role) };
  const lines = (table: object, separator: string) =>
    Object.entries(table)
      .map(([key, value]) => `${key}${separator}${JSON.stringify(value)}\n`)
      .join("");
  return format === "toml"
    ? lines({ ...head, developer_instructions: body }, " = ")
    : `---\n${lines(head, ": ")}---\n\n${body}\n`;
}

export const rolePaths = ({ path, format }: RoleFolder): string[] =>
  ROLES.map((role) => `${path}/omx-${role}.${format}`);

export const roleChanges = (folder: RoleFolder, root: string, isWanted: boolean): FileChange[] =>
  ROLES.map((role) =>
    markedFile(join(root, folder.path, `omx-${role}.${folder.format}`), isWanted && (() => textOf(role, folder))),
  );
