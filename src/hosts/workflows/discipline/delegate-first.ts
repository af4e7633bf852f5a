import { contextOf } from "../../gate/index.ts";
import type { DisciplineGate } from "./gate.ts";
import { editFor } from "./work.ts";

export const delegateFirst: DisciplineGate = {
  rule: "delegate-first",
  setting: "delegateFirst",
  mainOnly: true,
  *beforeChange(action, { scene, settings, memory }) {
    if (!contextOf(action.call, scene.config, action.heldTo).maySpawn) return;
    for (const { agent, ...work } of settings.delegateFirst ?? []) {
      const file = editFor(work, action, memory);
      // Some hosts offer no choice of sub-agent.
      const isDone = memory.delegates.some((kind) => !agent || kind === "" || kind === agent.toLowerCase());
      if (!file || isDone) continue;
      yield {
        subject: agent,
        reason: `Changing ${file} is work that goes to a sub-agent first.`,
        advice: `Start ${agent ? `the sub-agent ${agent}` : "a sub-agent"} with this task. After that you may edit too.`,
      };
    }
  },
};
