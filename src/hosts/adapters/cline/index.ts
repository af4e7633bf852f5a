import { toolKinds } from "../../gate/index.ts";
import type { Host } from "../host.ts";
import /* defer */ * as setup from "./setup.ts";

export const cline: Host = {
  name: "cline",
  title: "Cline",
  tools: toolKinds({
    shell: "run_commands",
    edit: "editor",
    search: "search_codebase",
    fetch: "fetch_web_content",
    spawn: "ux_verifier team_spawn_teammate team_run_task",
    harmless: `ask_question skills submit_and_exit switch_to_act_mode report_ux_verification team_status team_task
      team_shutdown_teammate team_cancel_run team_list_runs team_await_runs team_send_message team_broadcast
      team_read_mailbox team_mission_log team_cleanup team_create_outcome team_attach_outcome_fragment
      team_review_outcome_fragment team_finalize_outcome team_list_outcomes`,
  }),
  setup: () => setup.clineSetup(cline),
};
