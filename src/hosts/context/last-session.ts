import { isAbsolute, relative } from "node:path";
import { type AuditEntry, readEntries } from "../../audit/index.ts";
import { asData } from "./data.ts";

const MAX_ENTRIES = 5000;
const MAX_FILES = 8;
const MAX_TEXT = 160;

export interface Search {
  readonly state: string;
  readonly workspace: string;
  readonly since: Date;
  /** The session that is starting. */
  readonly session: string | undefined;
}

async function entriesOfLast({ state, workspace, since, session }: Search): Promise<AuditEntry[]> {
  const here: AuditEntry[] = [];
  for await (const entry of readEntries({ state, since, last: MAX_ENTRIES }))
    if (entry.workspace === workspace && entry.session !== undefined && entry.session !== session) here.push(entry);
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
export async function lastSession(search: Search): Promise<string[]> {
  const entries = await entriesOfLast(search);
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
    `Last session here, on ${quoted(last.host)}, until ${time} UTC. Calls: ${entries.length}.`,
    ...(files.length > 0 ? [`- Set out to change: ${files.slice(0, MAX_FILES).map(quoted).join(", ")}${more}`] : []),
    ...(check ? [`- Last check, result not logged: ${quoted(check.command)}`] : []),
    ...(refused ? [`- Last refusal: ${quoted(refused.command)}, under the rule ${quoted(refused.rule)}`] : []),
  ];
}
