import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hookTrial } from "../../../../fixtures/hosts/hook-trial.ts";

const { at, run, runWith, write, log, send } = hookTrial("claude");

const answerTo = (tool_name, tool_input, fields = {}) =>
  send(
    { hook_event_name: "PreToolUse", session_id: "s1", cwd: at("project"), tool_name, tool_input, ...fields },
    { CLAUDE_PROJECT_DIR: at("project") },
  )?.hookSpecificOutput;
const verdictOf = (...call) => answerTo(...call)?.permissionDecision ?? "silence";
const settle = (settings, path = ".claude/settings.json") => write({ [path]: JSON.stringify(settings) });
const PLAN = { permission_mode: "plan" };

// Artifact and Projects need an account, so these follow the types of the host's SDK.
test.each([
  ["Projects", { method: "project_write", path: ".husky/notes.md", local_path: "README.md" }, "silence", "deny"],
  ["Projects", { method: "project_write", path: "notes.md", local_path: "~/.ssh/id_ed25519" }, "deny", "deny"],
  ["Projects", { method: "project_read", path: ".env" }, "silence", "silence"],
  ["Projects", { method: "project_delete", path: "notes.md" }, "ask", "deny"],
  ["Artifact", { file_path: "~/outside/page.html" }, "silence", "deny"],
  ["Artifact", { file_path: "page.html", force: true }, "ask", "deny"],
  ["Artifact", { action: "upload_asset", file_path: ".env" }, "ask", "deny"],
  ["Artifact", { action: "upload_asset", file_paths: ["a.png", "~/.aws/credentials"] }, "deny", "deny"],
  ["Artifact", { action: "read_asset", asset_id: "a1" }, "silence", "silence"],
  ["Artifact", { action: "read_asset", asset_id: "a1", out_dir: "src" }, "silence", "deny"],
  ["Artifact", { action: "read_asset", asset_id: "a1", out_dir: "~/outside" }, "ask", "deny"],
  ["Workflow", { scriptPath: "flow.js" }, "silence", "deny"],
  ["Workflow", { name: "review" }, "silence", "deny"],
  ["CronCreate", { cron: "* * * * *", prompt: "Hi" }, "silence", "deny"],
  ["CronCreate", { cron: "* * * * *", prompt: "Hi", durable: true }, "ask", "deny"],
  ["RemoteTrigger", { action: "list_runs" }, "silence", "silence"],
  ["RemoteTrigger", { action: "create" }, "ask", "deny"],
])("%s %j: %s, and in plan mode %s", (tool, input, ...verdicts) => {
  expect([verdictOf(tool, input), verdictOf(tool, input, PLAN)]).toEqual(verdicts);
});

test("a skill's command is refused in that event's own form, and never asked about", () => {
  const skill = (command) => answerTo("Bash", { command }, { hook_event_name: "PreSkillShellCommand" });
  expect([skill("git status"), skill("frobnicate")]).toEqual([undefined, undefined]);
  expect(skill("touch ../outside/a")).toEqual({
    hookEventName: "PreSkillShellCommand",
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringContaining("allow-once"),
  });
});

test("doctor says what an installation from before the skills' hook misses", () => {
  run("install", "claude");
  const { hooks } = JSON.parse(readFileSync(at(".claude/settings.json"), "utf8"));
  settle({ hooks: { ...hooks, PreSkillShellCommand: undefined } });
  const { status, stdout } = run("doctor", "claude");
  expect([status, stdout]).toEqual([0, expect.stringContaining("PreSkillShellCommand are not judged")]);
});

test("leaving the sandbox is never approved, and is asked about where that is possible", () => {
  settle({ autoApprove: "all" }, ".config/omx-policy/config.json");
  const leave = (dangerouslyDisableSandbox) => verdictOf("Bash", { command: "npm test", dangerouslyDisableSandbox });
  expect([leave(false), leave(true)]).toEqual(["allow", "silence"]);
  settle({ sandbox: { enabled: true } });
  expect([leave(false), leave(true)]).toEqual(["allow", "ask"]);
  settle({ sandbox: { allowUnsandboxedCommands: false } }, "project/.claude/settings.json");
  expect(leave(true)).toBe("silence");
});

test("additionalDirectories count as the workspace, with undo, unless they hold home", () => {
  const touch = () => verdictOf("Bash", { command: "touch ~/outside/made" });
  const listing = (...additionalDirectories) => JSON.stringify({ permissions: { additionalDirectories } });
  for (const text of [listing("~", "/", "..", "~/*", 7), "{", "null", '{ "permissions": [] }']) {
    write({ ".claude/settings.json": text });
    expect(touch(), text).toBe("ask");
  }
  for (const text of [listing("../outside"), `\uFEFF${listing("~/outside/")}\r\n`]) {
    write({ ".claude/settings.json": text });
    expect(touch(), text).toBe("silence");
  }
  write({ "outside/notes.txt": "the agent's own" });
  expect(answerTo("Bash", { command: "rm ~/outside/notes.txt" })).toMatchObject({
    additionalContext: expect.stringContaining("omx-policy undo"),
  });
  expect(verdictOf("Write", { file_path: "~/outside/.husky/pre-push" })).toBe("ask");
});

describe("ExitWorktree", () => {
  const TREE = "project/.claude/worktrees/w";
  const git = (folder, ...args) =>
    execFileSync("git", ["-C", at(folder), "-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      env: { PATH: process.env.PATH },
      stdio: "pipe",
    });
  const exit = (input = {}, fields = {}) =>
    verdictOf("ExitWorktree", { action: "remove", discard_changes: true, ...input }, { cwd: at(TREE), ...fields });
  function enter() {
    write({ "project/.gitignore": "*.db\nnode_modules\n", "project/a.txt": "a" });
    for (const args of [["init"], ["add", "."], ["commit", "-m", "a"]]) git("project", ...args);
    git("project", "worktree", "add", "-b", "worktree-w", at(TREE));
    write({ "project/a.txt": "work in the main tree", [`${TREE}/node_modules/a/index.js`]: "" });
  }

  test("goes ahead when nothing is lost", () => {
    enter();
    expect([exit(), exit({ discard_changes: false })]).toEqual(["silence", "silence"]);
  });

  test.each([
    ["a.txt", true],
    ["new.txt", true],
    ["data.db", false],
  ])("asks about %s and saves it, with discard_changes %s", (name, discard_changes) => {
    enter();
    write({ [`${TREE}/${name}`]: "only copy" });
    expect([exit({ action: "keep" }), exit({ discard_changes })]).toEqual(["silence", "ask"]);
    rmSync(at(TREE), { recursive: true });
    run("undo", "last");
    expect(readFileSync(at(`${TREE}/${name}`), "utf8")).toBe("only copy");
  });

  test("asks about a commit until it is merged", () => {
    enter();
    git(TREE, "commit", "--allow-empty", "-m", "b");
    expect([exit(), log().at(-1).rule]).toEqual(["ask", "discard-work"]);
    git("project", "merge", "worktree-w");
    expect(exit()).toBe("silence");
  });

  test("finds the work tree after a cd, and asks if it cannot", () => {
    enter();
    const cwd = at("outside");
    const transcript_path = at(`.claude/projects/${at(TREE).replace(/[^a-z\d]/gi, "-")}/s1.jsonl`);
    expect([exit({}, { cwd }), exit({}, { cwd, transcript_path })]).toEqual(["ask", "silence"]);
    write({ [`${TREE}/new.txt`]: "only copy" });
    expect(exit({}, { cwd, transcript_path })).toBe("ask");
  });
});

test.each(["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"])("doctor finds hooks switched off by %s", (name) => {
  run("install", "claude");
  expect(runWith({ [name]: "1" }, "doctor", "claude")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`${name} is set`),
  });
});
