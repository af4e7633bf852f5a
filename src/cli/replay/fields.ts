import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { quoted, readCall } from "../../hosts/gate/index.ts";
import { isObject } from "../../objects.ts";
import type { Shell } from "../../policy/index.ts";
import type { Finding } from "./item.ts";

export type Fields = Readonly<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : {});

export const textOf = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

export function parsed(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    return undefined;
  }
}

export const POWERSHELL = /(?:^|[\\/])(?:pwsh|powershell)(?:\.exe)?$/i;
export const ZSH = /(?:^|[\\/])zsh(?:\.exe)?$/;
const POSIX_SHELL = /(?:^|[\\/])(?:ba|z)?sh(?:\.exe)?$/;

/** A command that is a string, or a program and its arguments. */
export function commandOf(value: unknown, cwd: string | undefined, shell: Shell | undefined): Finding {
  if (typeof value === "string") return { command: value, cwd, shell };
  if (!Array.isArray(value) || value.length === 0 || value.some((word) => typeof word !== "string"))
    return { problem: "the shell call has no readable command" };
  const [program = "", ...args]: string[] = value;
  const [flags, script = ""] = [args.slice(0, -1).join(" "), args.at(-1)];
  if (POWERSHELL.test(program) && /^(?:-No\w+ )*-Command$/i.test(flags))
    return { command: script, cwd, shell: "powershell" };
  const isScript = POSIX_SHELL.test(program) && /^-l?c$/.test(flags);
  return {
    command: isScript ? script : value.map(quoted).join(" "),
    cwd,
    shell: isScript && ZSH.test(program) ? "zsh" : "bash",
  };
}

export const folderIn = (cwd: string | undefined, folder: string | undefined): string | undefined =>
  folder && cwd && !isAbsolute(folder) ? join(cwd, folder) : (folder ?? cwd);

/** A call of any tool, read as the gate reads it. */
export function callOf(tool: unknown, input: unknown, cwd: string | undefined): Finding {
  if (typeof tool !== "string") return { problem: "the call names no tool" };
  try {
    const use = readCall({ tool, input }, homedir());
    return { command: use.text, use, cwd: folderIn(cwd, use.folder), shell: use.shell };
  } catch (error) {
    return { problem: `the call of ${tool} cannot be read: ${(error as Error).message}` };
  }
}
