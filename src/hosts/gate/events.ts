import { join } from "node:path";
import { readConfig } from "../../config/index.ts";
import { reportFault } from "../../debug.ts";
import { foldersOf, printable, repositoryNameOf } from "../../policy/index.ts";
import { askedFolder, askedPrefix, lowerStaleFlag, openAsks } from "./after-flag.ts";
import /* defer */ * as remembering from "./approvals/index.ts";
import { closeAsk, noteRun } from "./ask-outcomes.ts";
import type { Speaker, ToolCall } from "./call.ts";
import { beginConversation, type Conversation, conversationOf, keepConversation } from "./conversation.ts";
import { placeOf } from "./place.ts";
import { saveForPrompt } from "./saving.ts";

/** After a `compaction`, or with another `turn` that no person typed, the conversation goes on. */
export type StartSource = "new" | "resume" | "compaction" | "turn";

/** Some hosts keep one session for months, and say nothing when the person comes back to it. */
const RESUMED_AFTER_MS = 8 * 3_600_000;

export const stateOf = ({ env }: Speaker): string =>
  foldersOf({ env: typeof env === "object" ? env : undefined, workspace: "/" }).state;

/** Hands the open asks of a session to `close`, and lowers the flag if nothing else needs it. It never throws. */
function closeAsks(speaker: Speaker, close: (state: string, names: string[]) => void): void {
  try {
    const state = stateOf(speaker);
    const names = openAsks(state).filter((name) => name.startsWith(askedPrefix(speaker)));
    if (names.length > 0) close(state, names);
    lowerStaleFlag(state, speaker);
  } catch (error) {
    reportFault(error);
  }
}

/** A host does not say that the person has refused a call. It has, if the conversation goes on without that call. */
const dropAsks = (speaker: Speaker): void =>
  closeAsks(speaker, (state, names) => {
    for (const name of names) closeAsk(state, join(askedFolder(state), name), false);
  });

/** For a call that has run, even if it failed, or that the person has approved. The gate keeps what its ask offered. */
export const reportRun = (call: ToolCall): void =>
  closeAsks(call, (state) => {
    noteRun(state, call);
    remembering.learnFrom(state, call);
  });

/** False if the change could not be stored. */
export function amendConversation(speaker: Speaker, change: (known: Conversation) => Partial<Conversation>): boolean {
  const state = stateOf(speaker);
  const known = conversationOf(state, speaker);
  if (!known) return false;
  const amended = (stored = known) => ({ ...stored, ...change(stored) });
  return keepConversation(state, speaker.host, known.session, amended) !== undefined;
}

/** A resumed conversation starts anew, since the person may have worked in between. */
export function reportStart(speaker: Speaker, source: StartSource = "new"): void {
  const goesOn = source === "compaction" || source === "turn" || speaker.parent !== undefined;
  (goesOn ? conversationOf : beginConversation)(stateOf(speaker), speaker);
  if (!goesOn) dropAsks(speaker);
}

/**
 * Saves the workspace's only copies. Call it for each prompt that the person has typed, before the agent acts on it. It
 * never throws. The notice is for the person.
 */
export function reportPrompt(speaker: Speaker): { readonly notice?: string } {
  const [state, now] = [stateOf(speaker), Date.now()];
  const known = conversationOf(state, speaker);
  const isResumed = known && now - (known.promptedAt ?? known.since) > RESUMED_AFTER_MS;
  if (isResumed) beginConversation(state, speaker);
  dropAsks(speaker);
  try {
    const { env, platform } = speaker;
    const { workspace } = placeOf(speaker, undefined, "");
    const repository = workspace && repositoryNameOf(workspace, speaker);
    amendConversation(speaker, () => ({ promptedAt: now, workspace, repository }));
    if (!workspace) return {};
    const config = readConfig({ env, platform, workspace });
    // An allowed call is silent, so this is where a person hears of a rule that is not in force.
    const notices = [config.outdated && printable(`omx-policy: ${config.outdated}`), saveForPrompt(speaker, config)];
    return { notice: notices.filter(Boolean).join(" ") || undefined };
  } catch (error) {
    return { notice: printable(`omx-policy saved nothing for undo: ${reportFault(error)}`) };
  }
}
