import { toolKinds } from "../../gate/index.ts";
import type { Host } from "../host.ts";
import { copilotAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

export const copilot: Host = {
  name: "copilot",
  title: "GitHub Copilot",
  hook,
  // The CLI's come first in each list, and then VS Code's.
  tools: toolKinds({
    harmless: `read_bash stop_bash list_bash read_powershell stop_powershell list_powershell sql session_store_sql
      fetch_copilot_cli_documentation read_agent list_agents write_agent task_complete report_intent
      semantic_search get_vscode_api get_errors get_changed_files read_project_structure search_workspace_symbols
      test_search testFailure github_repo github_text_search memory resolve_memory_file_uri manage_todo_list
      get_terminal_output kill_terminal terminal_selection terminal_last_command get_task_output switch_agent
      create_new_jupyter_notebook vscode_askQuestions vscode_reviewPlan vscode_listCodeUsages vscode_get_confirmation
      vscode_get_confirmation_with_options vscode_get_terminal_confirmation read_page screenshot_page`,
    typing: "write_bash write_powershell send_to_terminal",
    shell: "runTerminalCommand create_and_run_task",
    read: "copilot_getNotebookSummary read_notebook_cell_output",
    edit: "replace_string_in_file multi_replace_string_in_file edit_notebook_file edit_files editFiles vscode_renameSymbol",
    fetch: "fetch_webpage open_browser_page navigate_page",
    spawn: "runSubagent search_subagent explore_subagent execution_subagent",
    admin: "install_extension run_vscode_command",
  }),
  setup: () => setup.copilotSetup(copilot, hook),
};
