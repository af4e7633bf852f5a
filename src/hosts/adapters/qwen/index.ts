import { toolKinds } from "../../gate/index.ts";
import type { Host } from "../host.ts";
import { qwenAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

export const qwen: Host = {
  name: "qwen",
  title: "Qwen Code",
  hook,
  tools: toolKinds({
    read: "zoom_image display_image",
    spawn: "create_sub_session team_create",
    schedule: "cron_create loop_wakeup",
    // Code mode's `exec` has a confined interpreter, whose only reach is tools that pass the gate.
    harmless: `exec cron_list list_agents list_sub_sessions wait_sub_sessions get_context_remaining get_goal propose_goal
      prune_tool_result record_artifact record_source save_memory manage_memory search_memory advisor respond_in_schema
      ask_user_question_async wait_for_user_input team_plan_approval request_shutdown exit_worktree`,
    other: "cron_delete team_delete enter_worktree read_mcp_resource",
  }),
  setup: () => setup.qwenSetup(qwen, hook),
};
