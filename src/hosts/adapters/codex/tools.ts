import { listedKind, toolKinds } from "../../gate/index.ts";

export const codexTools = toolKinds({
  // It sets an idle agent to work.
  spawn: "followup_task",
  harmless: `request_user_input_async send_message_to_user_async list_agent_models sleep curr_time list_mcp_resources
    list_mcp_resource_templates`,
  other: "read_mcp_resource",
});

const NAMESPACE = /^(?:collaboration|multi_agent_v1|clock)/;

/** Codex puts a tool's namespace before its name with nothing between, as in `collaborationspawn_agent`. */
export function withoutNamespace(sent: string): string {
  const name = sent.replace(NAMESPACE, "");
  return codexTools.has(name) || listedKind(name) !== "other" ? name : sent;
}
