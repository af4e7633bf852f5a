import { toolKinds } from "../../gate/index.ts";
import type { Host } from "../host.ts";
import { grokAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

export const grok: Host = {
  name: "grok",
  title: "Grok Build",
  tools: toolKinds({
    harmless: "search_tool scheduler_list session_title wait_commands_or_subagents",
    other: "scheduler_delete send_feedback image_gen image_edit image_to_video reference_to_video",
  }),
  hook,
  setup: () => setup.grokSetup(grok, hook),
};
