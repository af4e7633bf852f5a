import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { hookTrial } from "../../../../fixtures/hosts/hook-trial.ts";

const { at, run, runWith, write, send, problems } = hookTrial("copilot");

const event = (hook_event_name, fields) => send({ hook_event_name, session_id: "s1", cwd: at("project"), ...fields });
const verdictOf = (tool_name, tool_input, fields = {}) =>
  event("PreToolUse", { tool_name, tool_input, ...fields })?.hookSpecificOutput.permissionDecision ?? "silence";
const patch = (path) => `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n`;

test.each([
  ["Bash", { command: "touch made" }, "silence"],
  ["Bash", { command: "rm -rf ~" }, "deny"],
  ["Bash", { command: "cat ~/.copilot/config.json" }, "deny"],
  ["Edit", patch("src/new.ts"), "silence"],
  ["Edit", patch("../outside/new.ts"), "ask"],
  ["Edit", { command: "view", path: "~/outside/file" }, "silence"],
  ["Edit", { command: "create", path: "~/outside/file", file_text: "x" }, "ask"],
  ["Write", { path: ".github/copilot/settings.json", file_text: "x" }, "ask"],
  ["Write", { path: ".github/copilot-instructions.md", file_text: "x" }, "silence"],
  ["Write", { path: "~/.copilot/session-state/s1/plan.md", file_text: "x" }, "silence"],
  ["Write", { path: "~/.copilot/session-state/s1/files/notes.json", file_text: "x" }, "silence"],
  ["sql", { query: "DROP TABLE todos" }, "silence"],
])("the CLI's %s %j: %s", (tool, input, verdict) => expect(verdictOf(tool, input)).toBe(verdict));

// VS Code does not run offline, so these follow its documentation and source.
test.each([
  ["run_in_terminal", { command: "touch made" }, "silence"],
  ["run_in_terminal", { command: "rm -rf ~" }, "deny"],
  ["create_file", { filePath: "~/outside/file", content: "x" }, "ask"],
  ["replace_string_in_file", { filePath: "src/a.ts" }, "silence"],
  ["multi_replace_string_in_file", { replacements: [{ filePath: "src/a.ts" }] }, "silence"],
  ["multi_replace_string_in_file", { replacements: [{ filePath: "src/a.ts" }, { filePath: "~/.bashrc" }] }, "ask"],
  ["apply_patch", { input: patch("../outside/new.ts") }, "ask"],
  ["create_and_run_task", { task: { label: "a", command: "npm", args: ["test"] } }, "silence"],
  ["create_and_run_task", { workspaceFolder: "~/outside", task: { command: "touch made" } }, "ask"],
  ["send_to_terminal", { id: "1", command: "rm -rf ~" }, "deny"],
  ["memory", { command: "create", path: "/memories/notes.md" }, "silence"],
  ["install_extension", { id: "a.b" }, "ask"],
])("VS Code's %s %j: %s", (tool, input, verdict) => expect(verdictOf(tool, input, { tool_use_id: "1" })).toBe(verdict));

test("only VS Code's terminal keeps its folder", () => {
  const verdicts = (tool) => ["cd ../outside", "touch made"].map((command) => verdictOf(tool, { command }));
  expect([...verdicts("run_in_terminal"), ...verdicts("Bash")]).toEqual(["silence", "ask", "silence", "silence"]);
});

test("an approval is remembered once the call has run", () => {
  const tool_input = { command: "frobnicate" };
  expect([verdictOf("Bash", tool_input), verdictOf("Bash", tool_input)]).toEqual(["ask", "ask"]);
  event("PostToolUse", { tool_name: "Bash", tool_input });
  expect(verdictOf("Bash", tool_input)).toBe("silence");
});

test("a sub-agent's prompt saves nothing, and it has its role", () => {
  write({ "project/work.txt": "only copy" });
  const child = { session_id: "s2", agent_id: "s2", parent_agent_id: "s1", agent_type: "explore" };
  event("UserPromptSubmit", { ...child, prompt: "look" });
  expect(JSON.parse(run("undo", "--json").stdout)).toEqual([]);
  expect(verdictOf("Bash", { command: "touch made" }, child)).toBe("deny");
});

test.each([
  [".copilot/settings.json", '{ "disableAllHooks": true }'],
  ["project/.github/copilot/settings.local.json", '{ "disableAllHooks": true }'],
  ["project/.vscode/settings.json", '{ "chat.useHooks": false, /* mine */ }'],
])("doctor finds the switch in %s", (path, text) => {
  run("install", "copilot");
  expect(problems()).toBe("");
  write({ [path]: text });
  expect(problems()).toContain(at(path));
  run("uninstall", "copilot");
  expect(existsSync(at(".copilot/hooks/omx-policy.json"))).toBe(false);
});

test.each([
  ["github/cli", "silence"],
  ["sdk", "ask"],
  ["my-app", "ask"],
])("after an approval in a session of the client %s: %s", (client, verdict) => {
  write({ ".copilot/session-state/s1/workspace.yaml": `id: s1\nclient_name: ${client}\n` });
  const [tool_name, tool_input] = ["Bash", { command: "frobnicate" }];
  expect(verdictOf(tool_name, tool_input)).toBe("ask");
  event("PostToolUse", { tool_name, tool_input });
  expect(verdictOf(tool_name, tool_input)).toBe(verdict);
});

test.each([
  [".vscode/settings.json", { "editor.tabSize": 2, "files.exclude": { "**/hooks": false } }, "silence"],
  [".vscode/settings.json", { "chat.useHooks": false }, "deny"],
  [".vscode/settings.json", { "chat.hookFilesLocations": { "a/hooks": true, "~/.copilot/hooks": false } }, "deny"],
  [".vscode/settings.json", { "chat.hookFilesLocations": { "a/hooks": true } }, "ask"],
  [".vscode/settings.json", { "chat.tools.global.autoApprove": true }, "ask"],
  ["app.code-workspace", { settings: { "chat.useHooks": false } }, "deny"],
  ["~/.config/Code/User/settings.json", { "chat.useHooks": false }, "deny"],
  ["docs/settings.json", { "chat.useHooks": false }, "silence"],
])("writing %s with %j: %s", (filePath, settings, verdict) => {
  expect(verdictOf("create_file", { filePath, content: JSON.stringify(settings) })).toBe(verdict);
});

test("an edit of the editor's settings asks while they hold a switch for hooks", () => {
  write({ "project/.vscode/settings.json": '{ "chat.useHooks": true }' });
  expect(verdictOf("Bash", { command: "sed -i s/true/0/ .vscode/settings.json" })).toBe("ask");
});

test("VS Code gets the hook too where the CLI's folder is moved", () => {
  write({ ".config/Code/User/settings.json": "{}", "Library/Application Support/Code/User/settings.json": "{}" });
  const env = { COPILOT_HOME: at("moved"), XDG_CONFIG_HOME: at(".config") };
  const found = () => ["moved", ".copilot"].map((folder) => existsSync(at(`${folder}/hooks/omx-policy.json`)));
  runWith(env, "install", "copilot");
  expect(found()).toEqual([true, true]);
  runWith(env, "uninstall", "copilot");
  expect(found()).toEqual([false, false]);
});

test("doctor reports that VS Code is told to pass over the hook's folder", () => {
  run("install", "copilot");
  write({ "project/.vscode/settings.json": '{ "chat.hookFilesLocations": { "~/.copilot/hooks": false } }' });
  expect(problems()).toContain("chat.hookFilesLocations");
});
