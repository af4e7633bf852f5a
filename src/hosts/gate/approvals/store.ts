import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../../../audit/index.ts";
import { fileNameFor, removeOlder, writeAtomically } from "../../../config/index.ts";
import { readRecord } from "../conversation.ts";

/** Each approval is a file of its own, so a look-up reads one file and parallel hooks never overwrite each other. */
export interface Approval {
  /** An effect's `remember`. */
  readonly key: string;
  /** The main work tree of the workspace's repository, or else the workspace. */
  readonly project: string;
  /** Present if it ends with this conversation. */
  readonly conversation?: { readonly host: string; readonly session: string; readonly since: number };
}

export interface StoredApproval extends Approval {
  /** When the approved call ran: ISO 8601, in UTC. */
  readonly time: string;
}

const CONVERSATION_KEPT_MS = 30 * 86_400_000;

const foldersOf = (state: string, project: string) => {
  const folder = join(state, "approvals", `in-${fileNameFor(project)}`);
  return { lasting: join(folder, "project"), passing: join(folder, "conversations") };
};

function pathOf(state: string, { key, project, conversation }: Approval): string {
  const { lasting, passing } = foldersOf(state, project);
  const name = fileNameFor(conversation ? `${conversation.host} ${conversation.session} ${key}` : key);
  return join(conversation ? passing : lasting, `${name}.json`);
}

/** A damaged file approves nothing. */
function readApproval(path: string): StoredApproval | undefined {
  try {
    const { version, ...stored } = JSON.parse(readFileSync(path, "utf8"));
    const isWhole = [stored.key, stored.project, stored.time].every((field) => typeof field === "string");
    return version === 1 && isWhole ? stored : undefined;
  } catch {
    return undefined;
  }
}

export function isApproved(state: string, approval: Approval): boolean {
  const stored = readApproval(pathOf(state, approval));
  // Two keys can be made to share a file name.
  return (
    stored?.key === approval.key &&
    stored.project === approval.project &&
    stored.conversation?.since === approval.conversation?.since
  );
}

export function keepApproval(state: string, approval: Approval): void {
  const record = { version: 1, ...approval, time: new Date().toISOString() };
  writeAtomically(pathOf(state, approval), `${JSON.stringify(record)}\n`);
  if (approval.conversation) removeOlder(foldersOf(state, approval.project).passing, CONVERSATION_KEPT_MS);
}

/** Those that still hold, newest first. */
export function approvalsOf(state: string, project: string): StoredApproval[] {
  const holds = ({ conversation }: Approval) =>
    !conversation || readRecord(state, conversation.host, conversation.session)?.since === conversation.since;
  return Object.values(foldersOf(state, project))
    .flatMap((folder) =>
      (unlessMissing(() => readdirSync(folder)) ?? [])
        .filter((name) => name.endsWith(".json"))
        .flatMap((name) => readApproval(join(folder, name)) ?? []),
    )
    .filter((approval) => approval.project === project && holds(approval))
    .sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
}

/** Returns whether the project had the key. */
export function revokeApproval(state: string, project: string, key: string): boolean {
  const found = approvalsOf(state, project).filter((approval) => approval.key === key);
  for (const approval of found) rmSync(pathOf(state, approval), { force: true });
  return found.length > 0;
}
