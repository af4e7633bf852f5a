import { amendConversation, type Conversation } from "../gate/index.ts";
import type { Note, Scene } from "./session/index.ts";

export const joined = (texts: readonly (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join("\n\n") || undefined;

/**
 * Says it now, or keeps it for the next call where the host would drop it. It is kept in the conversation's record, which
 * the gate reads for every call anyway. It replaces what was kept on the same topic.
 */
export function tellAt(
  scene: Scene,
  topic: "start" | "prompt" | "role",
  context: string | undefined,
): Note | undefined {
  if (!scene.hearsLate) return { context };
  amendConversation(scene, ({ untold }) => ({ untold: { ...untold, [topic]: context } }));
  return undefined;
}

export function takeUntold(scene: Scene, conversation: Conversation | undefined): (string | undefined)[] {
  // The start's hook and the prompt's may finish in either order.
  const { start, role, prompt } = conversation?.untold ?? {};
  const untold = [start, role, prompt].filter(Boolean);
  if (scene.child || !scene.hearsLate || untold.length === 0) return [];
  return amendConversation(scene, () => ({ untold: undefined })) ? untold : [];
}
