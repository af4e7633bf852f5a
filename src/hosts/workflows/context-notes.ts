import { amendConversation, type Conversation } from "../gate/index.ts";
import type { Note, Scene } from "./session/index.ts";

// It is kept in the conversation's record, which the gate reads for every call anyway.

/** Says it now, or keeps it for the next call where the host would drop it. A later prompt replaces what is kept. */
export function tellAt(scene: Scene, moment: "start" | "prompt", context: string | undefined): Note | undefined {
  if (!scene.hearsLate) return { context };
  amendConversation(scene, ({ untold }) => ({ untold: { ...untold, [moment]: context } }));
  return undefined;
}

export function takeUntold(scene: Scene, conversation: Conversation | undefined): (string | undefined)[] {
  const { start, prompt } = conversation?.untold ?? {};
  if (scene.child || !scene.hearsLate || !(start || prompt)) return [];
  return amendConversation(scene, () => ({ untold: undefined })) ? [start, prompt] : [];
}
