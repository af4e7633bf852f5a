import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileNameFor, removeOlder, writeAtomically } from "../../config/index.ts";
import { reportFault } from "../../debug.ts";
import { type Decision, repositoryNameOf } from "../../policy/index.ts";
import type { Speaker } from "./call.ts";
import { inTurn } from "./in-turn.ts";
import type { Place } from "./place.ts";

/** What the gate keeps about one conversation. A new start replaces its times. */
export interface Conversation {
  /** The session that it belongs to. For a sub-agent, that is the person's. */
  readonly session: string;
  /** When it began, in milliseconds since 1970. */
  readonly since: number;
  /** When the person last sent a prompt. */
  readonly promptedAt?: number;
  /** The role that the person holds it to, with its sub-agents. */
  readonly role?: string;
  /** The workspace of that prompt and its repository's name, so that logging a call need not read git's files. */
  readonly workspace?: string;
  readonly repository?: string;
  /** What the host would not pass to the model when it was due, by topic. */
  readonly untold?: Readonly<Record<string, string | undefined>>;
}

type Who = Pick<Speaker, "host" | "session" | "parent">;

const KEPT_MS = 30 * 86_400_000;

const folderIn = (state: string): string => join(state, "conversations");
export const pathOf = (state: string, host: string, session: string): string =>
  join(folderIn(state), `${fileNameFor(`${host}-${session}`)}.json`);

export function readRecord(state: string, host: string, session: string): Conversation | undefined {
  try {
    const record = JSON.parse(readFileSync(pathOf(state, host, session), "utf8"));
    return record.version === 1 && typeof record.session === "string" && record.since > 0 ? record : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Replaces a session's record. Grok's hooks for a start and for the first prompt run at once, so writers take turns.
 * Undefined if it cannot be written. Without a record nothing counts as the agent's own, so no caller need fail.
 */
export function keepConversation(
  state: string,
  host: string,
  session: string,
  change: (stored: Conversation | undefined) => Conversation,
): Conversation | undefined {
  const path = pathOf(state, host, session);
  try {
    return inTurn(path, () => {
      const conversation = change(readRecord(state, host, session));
      writeAtomically(path, `${JSON.stringify({ version: 1, ...conversation })}\n`);
      return conversation;
    });
  } catch (error) {
    reportFault(error);
    return undefined;
  }
}

export function beginConversation(state: string, { host, session }: Who): Conversation | undefined {
  if (!session) return undefined;
  const anew = (old?: Conversation) => ({ session, since: Date.now(), role: old?.role, untold: old?.untold });
  const conversation = keepConversation(state, host, session, anew);
  if (conversation) removeOlder(folderIn(state), KEPT_MS);
  return conversation;
}

/** It begins now if this is the first that we hear of it. Undefined without a session. */
export function conversationOf(state: string, { host, session, parent }: Who): Conversation | undefined {
  if (!session) return undefined;
  const own = readRecord(state, host, session);
  if (own?.session === session) return own;
  if (own) return readRecord(state, host, own.session) ?? beginConversation(state, { host, session });
  const shared = parent && conversationOf(state, { host, session: parent });
  // The sub-agent's own record leads its children to the person's.
  return shared ? keepConversation(state, host, session, () => shared) : beginConversation(state, { host, session });
}

/** For the log. An allowed call does not pay for a look at git's files, and a report fills that gap from other entries. */
export function repositoryFor(
  speaker: Speaker,
  { workspace }: Place,
  conversation: Conversation | undefined,
  { verdict }: Decision,
): string | undefined {
  if (workspace === conversation?.workspace) return conversation?.repository;
  return workspace && verdict !== "allow" ? repositoryNameOf(workspace, speaker) : undefined;
}
