import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { built } from "../../../fixtures/audit/index.ts";
import { hookTrial } from "../../../fixtures/hosts/hook-trial.ts";
import { HOSTS } from "./index.ts";

// Cursor and VS Code do not run offline, so their events follow their documentation and VS Code's source.

const { at, run, env, log } = hookTrial("claude");

function send(hook, event) {
  const options = { cwd: at("project"), env: env(), input: JSON.stringify(event), encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(process.execPath, [built("cli"), "hook", hook], options);
  return status === 0 ? stdout && JSON.parse(stdout) : { status, stderr };
}

const cursor = (fields) => ({
  conversation_id: "s1",
  cursor_version: "3",
  workspace_roots: [at("project")],
  ...fields,
});
const vscode = (fields) => ({ timestamp: "2026-09-01T10:00:00.000Z", cwd: at("project"), ...fields });
const inTerminal = (command) => ({ tool_name: "run_in_terminal", tool_input: { command }, tool_use_id: "1" });
const claudeForm = { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny" } };

describe.each([
  {
    title: "Cursor",
    host: "cursor",
    prompt: () => cursor({ hook_event_name: "beforeSubmitPrompt", prompt: "go" }),
    call: (command) => cursor({ hook_event_name: "preToolUse", cwd: "", tool_name: "Shell", tool_input: { command } }),
    refusal: { permission: "deny" },
  },
  {
    title: "VS Code",
    host: "copilot",
    prompt: () => vscode({ hook_event_name: "UserPromptSubmit", session_id: "s1", prompt: "go" }),
    call: (command) => vscode({ hook_event_name: "PreToolUse", session_id: "s1", ...inTerminal(command) }),
    refusal: claudeForm,
  },
  {
    title: "an early VS Code",
    host: "copilot",
    prompt: () => vscode({ hookEventName: "UserPromptSubmit", sessionId: "s1", prompt: "go" }),
    call: (command) => vscode({ hookEventName: "PreToolUse", sessionId: "s1", ...inTerminal(command) }),
    refusal: claudeForm,
  },
])("$title, through Claude Code's hook", ({ host, prompt, call, refusal }) => {
  test("is judged and answered in its own form", () => {
    expect(send("claude", call("rm -rf ~"))).toMatchObject(refusal);
    send("claude", call("touch made"));
    expect(log().map((entry) => `${entry.host} ${entry.session} ${entry.verdict}`)).toEqual([
      `${host} s1 deny`,
      `${host} s1 allow`,
    ]);
    expect(send("claude", { ...call(""), tool_name: undefined })).toMatchObject(refusal);
  });

  test("is left to its own hook, but only if that one runs", () => {
    for (const name of ["claude", host]) run("install", name);
    send("claude", prompt());
    expect(send("claude", call("rm -rf ~"))).toMatchObject(refusal);
    send(host, prompt());
    // Cursor takes silence for a failure.
    expect(send("claude", call("rm -rf ~"))).toEqual(host === "cursor" ? { permission: "allow" } : "");
    expect(send(host, call("rm -rf ~"))).toMatchObject(refusal);
    run("uninstall", host);
    expect(send("claude", call("rm -rf ~"))).toMatchObject(refusal);
  });
});

test("an event of Claude Code's stays its own if it gains a timestamp", () => {
  send("claude", vscode({ hook_event_name: "PreToolUse", permission_mode: "default", ...inTerminal("ls") }));
  expect(log()).toMatchObject([{ host: "claude" }]);
});

test.each(HOSTS.filter(({ hook }) => hook))(
  "$name refuses a call in an event that it does not know",
  ({ name, hook }) => {
    const named = (event, fields) => send(name, { [hook.eventField]: event, cwd: at("project"), ...fields });
    for (const call of [inTerminal("ls"), { toolName: "bash", toolArgs: {} }, { tool_call: {} }, { command: "ls" }])
      expect(named("before_running", call)).toEqual({ status: 2, stderr: expect.stringContaining("does not know") });
    expect([named("session_paused", {}), named("post_running", inTerminal("ls"))]).toEqual(["", ""]);
  },
);
