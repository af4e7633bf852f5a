import /* defer */ * as runs from "../runs/index.ts";
import { hasOpenRun, type SessionEvent } from "../session/index.ts";
import type { DisciplineGate } from "./gate.ts";
import { digest, type Fact } from "./memory.ts";

/** What an event does to the list. A person who interrupts has other plans. */
export function todoFact(event: SessionEvent): Fact | undefined {
  if (event.type === "abort") return { type: "todos", items: [], merge: false };
  if (event.type !== "after-tool" || event.outcome.failed || !/todo|task|plan/i.test(event.call.tool)) return undefined;
  const change = runs.todosIn(event.call, event.outcome);
  const items = change?.items.map(({ text, ...item }) => ({ ...item, text: text && digest(text) })) ?? [];
  return change && { type: "todos", items, merge: change.merge };
}

export const finishTodos: DisciplineGate = {
  rule: "open-todos",
  setting: "finishTodos",
  mainOnly: true,
  async beforeStop({ scene, memory: { todos = [] } }) {
    const open = todos.filter(({ state }) => state === "open");
    // In plan mode the list is of work that the agent may not start yet.
    if (scene.planMode) return undefined;
    // A run looks after its own todos, and may have reason to let the agent stop.
    if (open.length === 0 || (hasOpenRun(scene) && runs.briefingFor(scene))) return undefined;
    return {
      state: open,
      reason: `Your todo list has ${open.length} open item${open.length === 1 ? "" : "s"}.`,
      advice:
        "Go on with the next one. If one is not needed, cancel it. If it needs the user, add (blocked) to its text.",
    };
  },
};
