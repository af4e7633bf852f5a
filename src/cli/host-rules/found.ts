import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { UserRule, Verdict } from "../../policy/index.ts";

/** One rule of a host, and what it becomes. */
export interface Found {
  /** As the host's file has it. */
  readonly text: string;
  readonly verdict: Verdict;
  /** Our rules, or why there are none. */
  readonly becomes: readonly UserRule[] | string;
  /** The words that every command it matches starts with. Left out if it is about no command. */
  readonly start?: readonly string[];
  /** Among a host's rules that match, the highest wins. Without it, the strictest does. */
  readonly priority?: number;
}

/** A file that may hold rules. A `local` one is one person's, for one project. */
export interface RuleFile {
  readonly path: string;
  readonly scope: "user" | "project" | "local";
  /** Throws `ConfigError`. */
  read(): Found[];
}

export const filesIn = (folder: string, extension: string): string[] =>
  existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith(extension))
        .sort()
        .map((name) => join(folder, name))
    : [];

export const isTextList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === "string");

export const NEEDS_NO_RULE = "this needs no rule of ours";
export const ALLOWS_ANY_COMMAND = "it would allow any command";

/** An allow holds only for commands that start with these very words, as the host's does. */
export const startingWith = (verdict: Verdict, command: string): UserRule =>
  verdict === "allow" ? { verdict, command, prefix: true } : { verdict, command };

/** Hosts compare a command's text, and we its words after expansion. */
export function whyNotWords(text: string): string | undefined {
  if (/[^\S \n]/.test(text)) return "it has a tab or a no-break space, so it may not match what it seems to";
  const unquoted = text.replace(/'[^']*'|"[^"$`\\]*"/g, "x");
  if (/[$`\\'"\n]|(?:^|\s)~/.test(unquoted))
    return "it has a variable, ~ or escape, and our rules match expanded words";
  return /[;|&<>()]/.test(unquoted) ? "it is more than one program with its arguments" : undefined;
}

/** A pattern's words, up to the first that is not plain. */
export const startOf = (pattern: string): string[] =>
  /^(?:[\w./@=:-]+(?: +|$))*/.exec(pattern.trim().replace(/:\*$/, "").toLowerCase())?.[0].split(" ").filter(Boolean) ??
  [];

/** Whether one command could match both. */
export const overlap = (one?: readonly string[], other?: readonly string[]): boolean =>
  !!one && !!other && one.every((word, at) => (other[at] ?? word) === word);
