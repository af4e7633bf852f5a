import { toolKinds } from "../../gate/index.ts";
import type { Host } from "../host.ts";
import { kimiAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

export const kimi: Host = {
  name: "kimi",
  title: "Kimi Code",
  hook,
  tools: toolKinds({
    spawn: "AgentSwarm",
    schedule: "CronCreate",
    harmless: "CronList GetGoal SetGoalBudget TodoList WaitFor",
    other: "CronDelete",
  }),
  setup: () => setup.kimiSetup(kimi, hook),
};
