import { readConfig } from "../../config/index.ts";
import { reportFault } from "../../debug.ts";
import { foldersOf, printable } from "../../policy/index.ts";
import type { Speaker } from "./call.ts";
import { beginConversation, conversationOf, keepConversation } from "./conversation.ts";
import { placeOf } from "./place.ts";
import { saveForPrompt } from "./saving.ts";

/** After a `compaction`, or with another `turn` that no person typed, the conversation goes on. */
export type StartSource = "new" | "resume" | "compaction" | "turn";

/** Some hosts keep one session for months, and say nothing when the person comes back to it. */
const RESUMED_AFTER_MS = 8 * 3_600_000;

export const stateOf = ({ env }: Speaker): string =>
  foldersOf({ env: typeof env === "object" ? env : undefined, workspace: "/" }).state;

/** A resumed conversation starts anew, since the person may have worked in between. */
export function reportStart(speaker: Speaker, source: StartSource = "new"): void {
  const goesOn = source === "compaction" || source === "turn" || speaker.parent !== undefined;
  (goesOn ? conversationOf : beginConversation)(stateOf(speaker), speaker);
}

/**
 * Saves the workspace's only copies. Call it for each prompt that the person has typed, before the agent acts on it. It
 * never throws. The notice is for the person.
 */
export function reportPrompt(speaker: Speaker): { readonly notice?: string } {
  const [state, now] = [stateOf(speaker), Date.now()];
  const known = conversationOf(state, speaker);
  const isResumed = known && now - (known.promptedAt ?? known.since) > RESUMED_AFTER_MS;
  const conversation = isResumed ? beginConversation(state, speaker) : known;
  if (conversation) keepConversation(state, speaker.host, { ...conversation, promptedAt: now });
  try {
    const { env, platform } = speaker;
    const { workspace } = placeOf(speaker, undefined, "");
    return { notice: workspace && saveForPrompt(speaker, readConfig({ env, platform, workspace })) };
  } catch (error) {
    return { notice: printable(`omx-policy saved nothing for undo: ${reportFault(error)}`) };
  }
}
