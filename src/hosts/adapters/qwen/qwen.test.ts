import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hookTrial } from "../../../../fixtures/hosts/hook-trial.ts";

const { at, run, write, send, problems } = hookTrial("qwen");
const FILE = ".qwen/settings.json";

const event = (hook_event_name, fields, env) =>
  send({ hook_event_name, session_id: "s1", cwd: at("project"), tool_use_id: "1", ...fields }, env);
const verdictOf = (tool_name, tool_input, fields = {}, env = {}) =>
  event("PreToolUse", { tool_name, tool_input, ...fields }, env)?.hookSpecificOutput.permissionDecision ?? "silence";

test.each([
  ["run_shell_command", { command: "touch made" }, "silence"],
  ["run_shell_command", { command: "touch made", directory: "~/outside" }, "ask"],
  ["exec", { source: 'text(await tools.read_file({ file_path: "a" }))' }, "silence"],
  ["read_file", { file_path: "~/.qwen/oauth_creds.json" }, "deny"],
  ["write_file", { file_path: ".qwen/settings.json", content: "{}" }, "ask"],
  ["write_file", { file_path: "~/.qwen/memories/notes.md", content: "x" }, "silence"],
  ["exit_worktree", { name: "a", action: "keep" }, "silence"],
])("%s %j: %s", (tool, input, verdict) => expect(verdictOf(tool, input)).toBe(verdict));

test("plan mode only reads", () => {
  expect(verdictOf("run_shell_command", { command: "touch made" }, { permission_mode: "plan" })).toBe("deny");
});

test.each([
  ["PostToolUse", {}, "silence"],
  ["PostToolUseFailure", {}, "silence"],
  ["PostToolUse", { QWEN_CODE_ENTRYPOINT: "sdk-ts" }, "ask"],
])("after an approval and %s with %j: %s", (ending, env, verdict) => {
  const [tool_name, tool_input] = ["run_shell_command", { command: "frobnicate" }];
  expect(verdictOf(tool_name, tool_input, {}, env)).toBe("ask");
  event(ending, { tool_name, tool_input }, env);
  expect(verdictOf(tool_name, tool_input, {}, env)).toBe(verdict);
});

test.each([
  ["disableAllHooks", (settings) => Object.assign(settings, { disableAllHooks: true })],
  ["hooks.disabled", ({ hooks }) => Object.assign(hooks, { disabled: ["omx-policy"] })],
  ["enabled", ({ hooks }) => Object.assign(hooks.PreToolUse[0].hooks[0], { enabled: false })],
])("doctor finds the switch %s", (name, change) => {
  run("install", "qwen");
  expect(problems()).toBe("");
  const settings = JSON.parse(readFileSync(at(FILE), "utf8"));
  expect(settings.hooks.PreToolUse[0].hooks[0].onFailure).toBe("block");
  change(settings);
  write({ [FILE]: JSON.stringify(settings) });
  expect(problems()).toContain(`"${name}"`);
});

test("doctor says when a project's hooks are not approved", () => {
  run("install", "qwen", "--project");
  expect(problems()).toContain("until you approve");
  write({ ".qwen/hookApprovals.json": JSON.stringify({ [at("project")]: { hash: "a", status: "approved" } }) });
  expect(problems()).not.toContain("until you approve");
});
