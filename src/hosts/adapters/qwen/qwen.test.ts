import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { hookTrial } from "../../../../fixtures/hosts/hook-trial.ts";
import { createGate } from "../../gate/index.ts";
import { inItsShell } from "./shell.ts";

const { at, env, run, write, send, problems } = hookTrial("qwen");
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

test.each([".qwen/worktrees", "trees"])("work in a worktree below %s is saved before it is discarded", (root) => {
  const identity = "-c user.name=a -c user.email=a@example.com";
  execFileSync(
    "sh",
    ["-c", `git init -q && git ${identity} commit -q --allow-empty -m a && git worktree add -q ${root}/a`],
    {
      cwd: at("project"),
    },
  );
  write({ [`project/${root}/a/draft.md`]: "only here" });
  expect(verdictOf("exit_worktree", { name: "a", action: "remove", discard_changes: true })).toBe("ask");
  expect(run("undo", "last", "--dry-run").stdout + run("undo", "--json").stdout).toContain(`${root}/a`);
  expect(verdictOf("exit_worktree", { name: "b", action: "remove", discard_changes: true })).toBe("ask");
});

test.each([
  [{}, "dir /s /b", "allow"],
  [{}, "echo 'a & rd /s /q C:\\Users\\me & rem '", "deny"],
  [{ ComSpec: "C:\\pwsh.exe" }, "echo 'a & rd /s /q C:\\Users\\me & rem '", "allow"],
  [{ MSYSTEM: "MINGW64" }, "for f in a b; do echo $f; done", "allow"],
])("on Windows with %j, %s: %s", async (variables, command, verdict) => {
  const call = { host: "qwen", tool: "run_shell_command", cwd: "C:\\Users\\me\\app", platform: "win32" };
  const { check } = await createGate();
  // The log's path is relative here, so it needs a folder of its own.
  const before = process.cwd();
  process.chdir(at("outside"));
  try {
    const given = { ...call, env: { ...env(), USERPROFILE: "C:\\Users\\me" } };
    expect(check({ ...given, ...inItsShell({ command }, variables, "win32") }).verdict).toBe(verdict);
  } finally {
    process.chdir(before);
  }
});

test.each([
  ["QWEN_HOME", "oauth_creds.json"],
  ["KIMI_CODE_HOME", "config.toml"],
  ["PI_CODING_AGENT_DIR", "auth.json"],
  ["CLINE_DIR", "data/settings/providers.json"],
  ["CLINE_DATA_DIR", "settings/providers.json"],
  ["CURSOR_CONFIG_DIR", "auth.json"],
])("the credentials in a folder that %s has moved are not read", (variable, file) => {
  const input = { file_path: at(`outside/${file}`) };
  expect(verdictOf("read_file", input, {}, { [variable]: at("outside") })).toBe("deny");
});

test("uninstall deletes a project's emptied settings, but not a link to them", () => {
  const [link, shared] = [`project/${FILE}`, "shared/qwen.json"];
  run("install", "qwen", "--project");
  run("uninstall", "qwen", "--project");
  expect(existsSync(at(link))).toBe(false);
  write({ [shared]: "{}\n" });
  symlinkSync(at(shared), at(link));
  run("install", "qwen", "--project");
  run("uninstall", "qwen", "--project");
  expect([link, shared].map((path) => readFileSync(at(path), "utf8"))).toEqual(["{}\n", "{}\n"]);
});
