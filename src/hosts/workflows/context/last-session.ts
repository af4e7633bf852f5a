import { closeSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { type AuditEntry, logFolder, parseEntry } from "../../../audit/index.ts";
import { asData } from "./data.ts";

const MAX_BYTES = 2 * 1024 * 1024;
const MAX_FILES = 8;
const MAX_TEXT = 160;

export interface Search {
  readonly state: string;
  readonly workspace: string;
  readonly since: Date;
  /** The session that is starting. */
  readonly session: string;
}

function endOf(path: string, length: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const { size } = fstatSync(descriptor);
    const bytes = Buffer.alloc(Math.min(size, length));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, size - bytes.length));
  } finally {
    closeSync(descriptor);
  }
}

/** The lines in the log's last bytes. The first may be cut short. */
function newestLines(folder: string): string[] {
  const parts: string[] = [];
  const names = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  let budget = MAX_BYTES;
  for (const name of names.sort().reverse()) {
    if (budget <= 0) break;
    const bytes = endOf(join(folder, name), budget);
    parts.unshift(bytes.toString());
    budget -= bytes.length;
  }
  return parts.flatMap((part) => part.split("\n"));
}

function entriesOfLast({ state, workspace, since, session }: Search): AuditEntry[] {
  const field = `"workspace":${JSON.stringify(workspace)}`;
  const here = newestLines(logFolder({ state }))
    .filter((line) => line.includes(field))
    .map((line) => parseEntry(line))
    .filter((entry) => typeof entry !== "string")
    .filter((entry) => entry.session !== undefined && entry.session !== session && new Date(entry.time) >= since);
  const last = here.at(-1);
  return here.filter((entry) => entry.host === last?.host && entry.session === last.session);
}

function filesChanged(entries: readonly AuditEntry[], workspace: string): string[] {
  const paths = entries
    .flatMap(({ effects }) => effects)
    .flatMap(({ kind, path }) => (path && (kind === "write" || kind === "delete") ? relative(workspace, path) : []))
    .filter((path) => path !== "" && !/^\.\.(?:[\\/]|$)/.test(path) && !isAbsolute(path));
  return [...new Set(paths.reverse())];
}

/** The log holds what was judged, not how it ended, and the wording claims no more. */
export function lastSession(search: Search): string[] {
  const entries = entriesOfLast(search);
  const last = entries.at(-1);
  if (!last) return [];
  const quoted = (text: string) => asData(text, MAX_TEXT);
  const allowed = entries.filter(({ verdict }) => verdict === "allow");
  const files = filesChanged(allowed, search.workspace);
  const more = files.length > MAX_FILES ? ` and ${files.length - MAX_FILES} more` : "";
  const check = allowed.findLast(({ effects }) => effects.some(({ rule }) => rule === "verify"));
  const refused = entries.findLast(({ verdict }) => verdict === "deny");
  const time = new Date(last.time).toISOString().slice(0, 16).replace("T", " ");
  return [
    `Last session here, on ${quoted(last.host)}, until ${time} UTC.`,
    ...(files.length > 0 ? [`- Set out to change: ${files.slice(0, MAX_FILES).map(quoted).join(", ")}${more}`] : []),
    ...(check ? [`- Last check, result not logged: ${quoted(check.command)}`] : []),
    ...(refused ? [`- Last refusal: ${quoted(refused.command)}, under the rule ${quoted(refused.rule)}`] : []),
  ];
}
