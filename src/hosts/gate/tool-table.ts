/** What hosts call their tools and those tools' fields. Names are compared without case, `_` or `-`. */

const TOOLS = {
  shell: `bash shell sh zsh exec exec_command local_shell container.exec shell_command run_shell_command run_command
    run_terminal_command run_terminal_cmd run_in_terminal execute_command execute_bash monitor start_process`,
  powershell: "powershell pwsh",
  /** Types into a process that is running. */
  typing: "process write_stdin terminal terminal_send send_input interact_with_process",
  /** JavaScript whose own tool calls pass the gate again. */
  code: "run_code code_mode code_mode_exec js_repl tool_search_code",
  /** Code that runs inside the host, beside this guard. */
  plugin: "cordis_define cordis_run",
  /** Changes the host's own settings or plugins, unless its action only looks. */
  admin: "gateway plugins openclaw",
  read: `read read_file read_files read_many_files read_multiple_files read_text_file read_media_file read_image view
    view_file view_image open_file notebook_read hashline_read pdf`,
  search: "grep rg grep_search grep_files search_file_content search_text",
  write: "write write_file write_to_file create_file save_file",
  edit: `edit edit_file multi_edit replace search_replace str_replace replace_in_file hashline_edit notebook_edit
    edit_notebook edit_block append_file insert_edit_into_file`,
  /** Its `command` is a verb, not shell text. */
  editor: "str_replace_editor str_replace_based_edit_tool text_editor",
  create: "mkdir create_directory",
  delete: "delete delete_file remove_file delete_directory rm",
  move: "move move_file rename rename_file mv",
  copy: "copy copy_file cp",
  patch: "apply_patch patch apply_diff",
  fetch: "web_fetch fetch fetch_url",
  spawn: "agent task spawn_subagent spawn_agent subagent subagent_fork sessions_spawn invoke_agent workflow ralph",
  /** Has the host send itself a prompt later. */
  schedule: "scheduler_create",
  /** These touch no file, or only name files, or front tools that pass the gate themselves. */
  harmless: `ls glob list list_dir list_directory directory_tree find_files file_search lsp web_search google_web_search
    code_search todo_write todo_read write_todos update_plan task_create task_update task_get task_list task_output
    task_stop bash_output kill_shell kill_bash kill_command_or_subagent get_command_or_subagent_output wait wait_agent
    close_agent enter_plan_mode exit_plan_mode plan_enter plan_exit ask_user ask_user_question request_user_input question
    skill activate_skill tool_search tool_describe tool_call use_tool think sessions_yield session_status complete_task
    structured_output job_output job_kill report send_message interrupt_agent create_goal update_goal progress_card
    heartbeat_respond agents_wait subagents suggest_task dismiss_task invalid update_topic report_findings list_agents`,
} as const;

export type ToolKind = keyof typeof TOOLS | "other";

export const TOOL_KINDS = [...Object.keys(TOOLS), "other"] as ToolKind[];

const FIELDS = {
  command: "command cmd script command_line argv",
  arguments: "args arguments",
  folder: "workdir cwd dir_path working_directory working_dir directory",
  path: `path paths file files file_path file_paths file_name target_file absolute_path relative_path notebook_path
    target_notebook dir_path directory target_directory uri image_path pdf pdfs media`,
  from: "source src from old_path source_path from_path",
  to: "destination dest dst to new_path destination_path to_path target target_path move_path output_path output_file save_path",
  patch: "patch patch_text input diff command",
  url: "url urls",
  pattern: "pattern regex",
  output: "output_mode",
  glob: "glob include include_pattern file_pattern",
  typed: "data text chars keys literal hex input command",
  code: "code",
  sql: "sql sql_query sql_statement sql_statements",
  query: "query queries statement statements",
  contents: "content contents file_text",
  /** Objects and lists whose own fields count as the call's. */
  nested: "input tool_input args arguments params parameters action edits changes operations files items attachments",
} as const;

export type FieldKind = keyof typeof FIELDS;

/** Verbs in the name of a tool that is not listed, such as an MCP server's. */
const VERBS = {
  reads: "get list read search find view show describe fetch lookup inspect count status info history help resolve",
  deletes: "delete remove rm unlink",
  changes: `add append apply approve cancel clear close commit copy create deploy drop edit exec execute install kill merge
    move patch post publish push put rename replace reset restart run save send set start stop submit update upload write`,
} as const;

const wordsOf = (list: string): string[] => list.trim().split(/\s+/);
const plain = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");
const setOf = (list: string): Set<string> => new Set(wordsOf(list).map(plain));

/** For a host's own tools, from their exact names. `other` says that the gate's reading of an unlisted tool is right. */
export const toolKinds = (names: Partial<Record<ToolKind, string>>): ReadonlyMap<string, ToolKind> =>
  new Map(
    Object.entries(names).flatMap(([kind, list]) => wordsOf(list).map((name) => [name, kind as ToolKind] as const)),
  );

let kinds: ReadonlyMap<string, ToolKind> | undefined;
const fields = new Map<FieldKind, ReadonlySet<string>>();

export function listedKind(name: string): ToolKind {
  kinds ??= new Map([...toolKinds(TOOLS)].map(([listed, kind]) => [plain(listed), kind]));
  return kinds.get(plain(name)) ?? "other";
}

export function isField(kind: FieldKind, name: string): boolean {
  const names = fields.get(kind) ?? setOf(FIELDS[kind]);
  fields.set(kind, names);
  return names.has(plain(name));
}

function verbsIn(name: string): string[] {
  const words = name.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/).map(plain);
  const first = words.findIndex((word) => Object.values(VERBS).some((list) => wordsOf(list).includes(word)));
  // In `get_workflow_run` the later verb is a noun; in `get_and_delete` it is not.
  return words.filter((_, index) => index === first || /^(?:and|or|then)$/.test(words[index - 1] ?? ""));
}

/** What an unlisted tool's name and action say that it does. Without a word that says so, it changes things. */
export function verbOf(name: string, action: unknown): keyof typeof VERBS {
  const verbs = [...verbsIn(name), ...(typeof action === "string" ? verbsIn(action) : [])];
  if (verbs.some((verb) => wordsOf(VERBS.deletes).includes(verb))) return "deletes";
  return verbs.length > 0 && verbs.every((verb) => wordsOf(VERBS.reads).includes(verb)) ? "reads" : "changes";
}
