import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { makeMachine, writeFiles } from "../../../fixtures/machine.ts";
import { findEntry } from "../../audit/index.ts";
import { grantOnce } from "../../config/index.ts";
import { createGate, freshShell, shellAfter } from "./index.ts";

const gate = await createGate();
let machine;
let state;

beforeEach(() => {
  machine = makeMachine();
  state = join(machine.home, ".local/state/omx-policy");
});
afterEach(() => {
  machine.remove();
  vi.useRealTimers();
});

const check = (tool, input, more = {}) =>
  gate.check({
    host: "test",
    session: "s1",
    tool,
    input,
    cwd: machine.workspace,
    env: machine.options.env,
    canAsk: true,
    ...more,
  });
const configure = (config) => writeFiles(machine.home, { ".config/omx-policy/config.json": JSON.stringify(config) });
const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");

test.each([
  ["Bash", { command: "npm test" }, "verify"],
  ["run_terminal_command", { command: "git reset --hard" }, "discard-work"],
  ["Write", { file_path: "draft.md", content: "new" }, "workspace-write"],
  ["Write", { file_path: "draft.md", content: "" }, "discard-work"],
  ["Write", { file_path: ".claude/settings.local.json", content: "{}" }, "steering-file"],
  ["Write", { file_path: ".claude/settings.local.json", content: '{"disableAllHooks":true}' }, "policy-change"],
  ["Edit", { file_path: ".gemini/settings.json", old_string: "{", new_string: '{"hooksConfig":{},' }, "policy-change"],
  ["apply_patch", patch("*** Update File: .codex/config.toml", "+hooks = false"), "policy-change"],
  ["monitor", { command: "rm -rf ~" }, "catastrophe"],
  ["exec_command", { cmd: "touch a", workdir: "../other" }, "outside-write"],
  ["run_shell_command", { command: "touch a", dir_path: "src" }, "workspace-write"],
  ["shell", { command: ["bash", "-lc", "git clean -fd"] }, "discard-work"],
  ["shell", { command: ["echo", "a; rm -rf ~"] }, "inspect"],
  ["local_shell", { action: { command: ["rm", "-rf", "/"] } }, "catastrophe"],
  ["shell", { command: "git", args: ["reset", "--hard"] }, "discard-work"],
  ["bash", JSON.stringify({ command: "sudo ls" }), "change-machine"],
  ["exec", { command: "git fetch", env: { GIT_SSH_COMMAND: "rm -rf ~" } }, "catastrophe"],
  ["exec", { command: 'touch "$D/a"', env: { D: "/etc" } }, "outside-write"],
  ["exec", { command: "ls", elevated: true }, "change-machine"],
  ["bash", { command: 5 }, "unreadable"],
  ["bash", { command: "ls", cmd: "rm a" }, "unreadable"],
  ["bash", undefined, "unreadable"],
  ["bash", { command: "sh" }, "unreadable"],
  ["process", { action: "poll", sessionId: "a" }, "inspect"],
  ["process", { action: "write", data: "y\n" }, "project-code"],
  ["process", { action: "paste", text: "ls\n" }, "unreadable"],
  ["write_stdin", { chars: "rm -rf ~\n" }, "catastrophe"],
  ["run_code", { code: "require('fs').rmSync('/etc/hosts')" }, "outside-write"],
  ["run_code", { code: "return (await tools.read({ file_path: 'a' })).text.length" }, "inspect"],
  ["run_code", { code: "const [a] = await Promise.all([exec({ command: 'ls' })]); text(a)" }, "inspect"],
  ["run_code", { code: "const { exec } = require('child_process'); exec('rm -rf ~')" }, "catastrophe"],
  ["run_code", { code: "tools.constructor('return process')()" }, "project-code"],
  ["run_code", { code: "tools.read.constructor('return process')()" }, "project-code"],
  ["cordis_run", { code: "1" }, "unreadable"],
  ["Read", { file_path: "src/main.ts" }, "read"],
  ["read_file", { target_file: ".env" }, "show-secret"],
  ["read", { path: "~/.ssh/id_ed25519" }, "credentials"],
  ["Grep", { pattern: "a" }, "read"],
  ["Grep", { pattern: "a", glob: "**/{.env,a}" }, "show-secret"],
  ["grep", { pattern: "a", path: "~" }, "show-secret"],
  ["Grep", { pattern: "API_KEY", path: ".env", output_mode: "content" }, "show-secret"],
  ["Grep", { pattern: "API_KEY", glob: ".env*", output_mode: "content" }, "show-secret"],
  ["Grep", { pattern: "API_KEY", path: "src", output_mode: "content" }, "read"],
  ["Grep", { pattern: "useAuth", output_mode: "content" }, "read"],
  ["Write", { file_path: "src/new/a.ts", content: "rm -rf /" }, "workspace-write"],
  ["write", { filePath: "notes/a" }, "outside-write"],
  ["write", { path: "notes/../../shop-evil/a" }, "outside-write"],
  ["write", { path: "@/etc/motd" }, "outside-write"],
  ["write", { path: "file:///etc/motd" }, "outside-write"],
  ["write", { path: ".env" }, "discard-work"],
  ["write", { content: "a" }, "unreadable"],
  ["Edit", { file_path: ".git/config" }, "steering-file"],
  ["Edit", { file_path: ".omx-policy.json" }, "policy-change"],
  ["MultiEdit", { edits: [{ file_path: "a" }, { file_path: "../b" }] }, "outside-write"],
  ["NotebookEdit", { notebook_path: "/srv/a.ipynb" }, "outside-write"],
  ["str_replace_editor", { command: "view", path: "/etc/hosts" }, "read"],
  ["str_replace_editor", { command: "create", path: "/etc/motd" }, "outside-write"],
  ["move_file", { source: "README.md", destination: "../a" }, "outside-write"],
  ["move_file", { source: "README.md" }, "unreadable"],
  ["delete_file", { path: "." }, "catastrophe"],
  ["apply_patch", { command: patch("*** Add File: a.sh", "+rm -rf ~") }, "workspace-write"],
  ["apply_patch", { input: patch("*** Update File: a", "*** Move to: ../b") }, "outside-write"],
  ["apply_patch", patch("*** Add File: a", "*** Delete File: /etc/hosts"), "outside-write"],
  ["apply_patch", { patch: "--- a/a\n+++ b/a\n@@\n--- a/../b\n+++ b/../b\n" }, "outside-write"],
  ["apply_patch", patch("*** Add File: a", "*** Add File:../b"), "outside-write"],
  ["apply_patch", patch("*** Add File: a", "*** Delete File:\r../b"), "outside-write"],
  ["apply_patch", patch("*** Add File: a", "\u00a0*** Add File: a\u2028/../../b"), "outside-write"],
  ["write_file", { file_path: "%2Ehusky/pre-push" }, "steering-file"],
  ["write_file", { file_path: "%252Ehusky/pre-push" }, "steering-file"],
  ["write_file", { file_path: "a%2Fb/../%2E%2E/c" }, "outside-write"],
  ["write_file", { file_path: "app/%5Fdrafts/100%.md" }, "workspace-write"],
  ["write_file", { file_path: "app/%5Fdrafts/page.md" }, "workspace-write"],
  ["read_file", { file_path: "%2Eenv" }, "show-secret"],
  ["read_file", { file_path: ".e\0nv" }, "show-secret"],
  ["apply_patch", { patch: "nothing" }, "unreadable"],
  ["mcp__fs__write_file", { path: "/etc/motd" }, "outside-write"],
  ["fs__read_file", { path: ".env" }, "show-secret"],
  ["mcp__forge__get_workflow_run", { id: 1 }, "inspect"],
  ["mcp__forge__create_issue", { title: "a" }, "unknown-tool"],
  ["mcp__notes__get_and_delete", {}, "unknown-tool/risky"],
  ["mcp__notes__task", {}, "unknown-tool"],
  ["plugins", { action: "disable", pluginId: "omx-policy" }, "change-machine"],
  ["gateway", { action: "config.get" }, "inspect"],
  ["automations", { action: "list" }, "inspect"],
  ["automations", { action: "add" }, "unknown-tool"],
  ["mcp__notes__get_note", { action: "delete" }, "unknown-tool/risky"],
  ["message", { action: "send", media: "~/.ssh/id_ed25519" }, "credentials"],
  ["pdf", { pdfs: ["~/.ssh/id_ed25519"] }, "credentials"],
  ["workflow", { script: "await agent('a')" }, "project-code"],
  ["terminal", { action: "resize" }, "inspect"],
  ["job_output", {}, "inspect"],
  ["SendMessage", {}, "inspect"],
  ["update_topic", {}, "inspect"],
  ["use_tool", { tool_name: "fs__write_file", tool_input: { path: "~/.bashrc" } }, "steering-file"],
  ["mcp__api__create_route", { path: "/api/users" }, "unknown-tool"],
  ["web_fetch", { prompt: "Sum up file:///etc/shadow please" }, "credentials"],
  ["TodoWrite", { todos: [] }, "inspect"],
])("%s %j falls under %s", (tool, input, rule) => {
  expect(check(tool, input).decision.rule).toBe(rule);
});

test("input that the host cut short is unreadable", () => {
  expect(check("write", '{"file_path":"a","content":"… [truncated]', { truncated: true }).decision.rule).toBe(
    "unreadable",
  );
});

test("a folder that the model names does not become the workspace", () => {
  expect(
    check("bash", { command: "touch a" }, { cwd: join(machine.root, "work/other"), project: machine.workspace })
      .verdict,
  ).toBe("ask");
  expect(check("bash", { command: "touch a", workdir: "notes" }, { cwd: machine.home }).verdict).toBe("ask");
});

test("a call's own variables do not move temp or home", () => {
  const notes = join(machine.home, "notes");
  const ruleOf = (command, env) => check("exec", { command, env }).decision.rule;
  expect(ruleOf(`touch ${notes}/a`, { TMPDIR: notes })).toBe("outside-write");
  expect(ruleOf("touch ~/a", { HOME: notes })).toBe("outside-write");
  expect(ruleOf(`touch ${state}/a`, { XDG_STATE_HOME: machine.temp })).toBe("policy-change");
});

test("a review replaces a decision in the answer and the log, but never a deny", () => {
  const review = ({ decision }) => ({ ...decision, verdict: "deny", rule: "mine" });
  const reviewed = (command) =>
    gate.check(
      { host: "test", tool: "bash", input: { command }, cwd: machine.workspace, env: machine.options.env },
      review,
    );
  expect(findEntry(reviewed("ls").id, { state }).rule).toBe("mine");
  expect(reviewed("rm -rf ~").decision.rule).toBe("catastrophe");
});

describe("profiles", () => {
  const touch = { command: "touch a" };

  test("a host that cannot ask gets autopilot, and the refusal says how to allow it", () => {
    expect(check("bash", { command: "frobnicate" }, { canAsk: false }).verdict).toBe("allow");
    const { verdict, message, id } = check("bash", { command: "git push -f" }, { canAsk: false });
    expect(verdict).toBe("deny");
    expect(message).toContain(`omx-policy allow-once ${id}`);
  });

  test.each([{ planMode: true }, { role: "Explore" }, { role: "toolkit:code-reviewer" }])(
    "%j may write only plans",
    (context) => {
      expect(check("bash", touch, context).verdict).toBe("deny");
      expect(check("write", { path: "src/plan.ts" }, context).verdict).toBe("deny");
      expect(check("mcp__forge__create_issue", {}, context).verdict).toBe("deny");
      for (const path of ["~/.claude/plans/a.md", ".omg/plans/a.md", "PLAN.md"])
        expect(check("write", { path }, context).verdict).toBe("allow");
      expect(check("bash", touch).verdict).toBe("allow");
    },
  );

  test.each([
    "critic",
    "verifier",
    "architect",
    "analyst",
    "security-reviewer",
    "omc:Security_Reviewer",
    "feature-dev:code-architect",
    "code-explorer",
  ])("the role %s may read and verify, but not write", (role) => {
    expect(check("write", { path: "src/main.ts" }, { role }).verdict).toBe("deny");
    expect(check("bash", touch, { role, subagent: true }).verdict).toBe("deny");
    expect(check("bash", { command: "git diff && npm test" }, { role }).verdict).toBe("allow");
  });

  test.each(["code-simplifier", "backend-architect"])("the role %s may write", (role) =>
    expect(check("bash", touch, { role, subagent: true }).verdict).toBe("allow"),
  );

  test("a sub-agent may write, but not delete or use a high-risk tool", () => {
    configure({ highRiskTools: ["web_*"] });
    expect(check("bash", touch, { subagent: true }).verdict).toBe("allow");
    expect(check("bash", { command: "rm a" }, { subagent: true }).verdict).toBe("deny");
    expect(check("web_search", {}, { subagent: true }).decision.rule).toBe("high-risk-tool");
    expect(check("web_search", {}).verdict).toBe("allow");
  });

  test("roles are configurable, and may be barred from spawning", () => {
    configure({ roles: { auditor: { profile: "read-only" }, worker: { spawn: false } } });
    expect(check("bash", touch, { role: "Auditor" }).verdict).toBe("deny");
    expect(check("Agent", {}, { role: "worker" }).decision.rule).toBe("role-cannot-spawn");
    expect(check("Agent", {}, { role: "oracle" }).decision.rule).toBe("role-cannot-spawn");
    expect(check("Agent", {}).verdict).toBe("allow");
  });
});

test("rules match tools by name, and an allow does not lift a path", () => {
  configure({
    rules: [
      { verdict: "deny", tool: "mcp__db__*" },
      { verdict: "allow", tool: "mcp__forge__*" },
    ],
  });
  expect(check("mcp__db__list_tables", {}).verdict).toBe("deny");
  expect(check("mcp__forge__create_issue", {}, { subagent: true }).verdict).toBe("allow");
  expect(check("mcp__forge__export", { path: "/etc/a" }, { subagent: true }).verdict).toBe("deny");
});

test("only autoApprove widens the host's permissions", () => {
  const approved = () =>
    [
      ["bash", { command: "ls" }],
      ["write", { path: "a" }],
      ["ExitPlanMode", {}],
      ["bash", { command: "sudo ls" }],
    ].map((call) => check(...call).approve);
  expect(approved()).toEqual([false, false, false, false]);
  configure({ autoApprove: "read-only" });
  expect(approved()).toEqual([true, false, false, false]);
  configure({ autoApprove: "all" });
  expect(approved()).toEqual([true, true, false, false]);
});

test("a broken config denies with its message", () => {
  configure({ rulez: [] });
  expect(check("bash", { command: "ls" })).toMatchObject({
    verdict: "deny",
    message: expect.stringMatching(/config\.json:1: rulez: unknown key\. Did you mean "rules"/),
  });
});

test("a call without a working directory is denied", () => {
  expect(check("bash", { command: "ls" }, { cwd: undefined }).decision.rule).toBe("gate-error");
});

test("every call is logged, without the contents that it writes", () => {
  const { id } = check("write", { path: "a.txt", content: "private words" });
  const entry = findEntry(id, { state });
  expect(entry).toMatchObject({ host: "test", session: "s1", command: "write a.txt", verdict: "allow" });
  expect(JSON.stringify(entry)).not.toContain("private words");
});

test("a call is read as the shell that it names, and otherwise as zsh too if that is the user's", () => {
  const command = "c=(touch ../other/a); $c";
  const inZsh = { env: { ...machine.options.env, SHELL: "/bin/zsh" } };
  const results = [
    check("exec", { command }),
    check("exec", { command, shell: "/bin/zsh" }),
    check("exec", { command }, inZsh),
    check("exec", { command, shell: "bash" }, inZsh),
  ];
  expect(results.map(({ verdict }) => verdict)).toEqual(["allow", "ask", "ask", "allow"]);
  expect(findEntry(results[2].id, { state }).shell).toBe("zsh");
});

describe("a persistent shell", () => {
  const after = (command) => {
    const setting = { cwd: machine.workspace, shell: "bash", env: { ...machine.options.env, OLD: "a", LOST: "a" } };
    return shellAfter(freshShell(machine.workspace), command, setting, true);
  };

  test("keeps the folder and the variables that a command leaves", () => {
    expect(after("cd src; NEW=b; unset OLD; LOST=$(cat list); BRIEF=1 ls")).toStrictEqual({
      folders: [join(machine.workspace, "src")],
      variables: { NEW: "b", OLD: "", LOST: undefined, OLDPWD: machine.workspace },
    });
    expect(after('OLD=b; cd src; echo "')).toStrictEqual({ folders: [undefined], variables: { OLD: undefined } });
  });

  test("keeps a variable that the command sets without naming it", () => {
    writeFiles(machine.workspace, { "vars.sh": "export OLD=/etc\n" });
    expect(after("source ./vars.sh").variables).toStrictEqual({ OLD: "/etc" });
  });

  test("a command is logged as it was sent, and a grant holds only in the same state", () => {
    const shellState = { folders: [undefined], variables: { TMPDIR: "/etc" } };
    const reset = { command: "git reset --hard" };
    const entry = findEntry(check("bash", reset, { shellState }).id, { state });
    expect(entry.command).toBe(reset.command);
    grantOnce(state, entry.fingerprint);
    expect(check("bash", reset).verdict).toBe("ask");
    expect(check("bash", reset, { shellState }).decision.rule).toBe("allow-once");
  });
});

describe("allow-once", () => {
  const reset = { command: "git reset --hard" };
  const grant = () => grantOnce(state, findEntry(check("bash", reset).id, { state }).fingerprint);

  test("lets just that call through, once", () => {
    grant();
    expect(check("bash", { ...reset, workdir: "src" }).verdict).toBe("ask");
    expect(check("bash", { command: "git reset --hard HEAD~9" }).verdict).toBe("ask");
    expect(check("bash", reset).decision.rule).toBe("allow-once");
    expect(check("bash", reset).verdict).toBe("ask");
  });

  test("ends after ten minutes", () => {
    grant();
    vi.useFakeTimers({ now: Date.now() + 10 * 60_000 + 1000 });
    expect(check("bash", reset).verdict).toBe("ask");
  });
});
