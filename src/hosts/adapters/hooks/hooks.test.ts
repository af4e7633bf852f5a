import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { built, makeLoggedMachine, parseLines } from "../../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../../fixtures/machine.ts";

const HOSTS = ["grok", "claude", "codex", "gemini"];

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
  for (const folder of ["project/.git", "project/src", "outside"])
    mkdirSync(join(machine.home, folder), { recursive: true });
});
afterEach(() => machine.remove());

/** What the real host sent to its hook, moved to the sample machine. One long command was shortened. */
const recorded = (host) =>
  parseLines(
    readFileSync(join(import.meta.dirname, `../../../../fixtures/hosts/events/${host}.jsonl`), "utf8").replaceAll(
      "/home/dev",
      machine.home,
    ),
  );

function send(host, { cwd, env, event }) {
  const input = typeof event === "string" ? event : JSON.stringify(event);
  const options = { cwd, env: { ...machine.options.env, ...env }, input, encoding: "utf8" };
  return spawnSync(process.execPath, [built("cli"), "hook", host], options);
}

/** The verdict and reason, read only in the form that each host honours. */
function answerOf(host, { status, stdout, stderr }) {
  if (status === 2) return ["deny", stderr];
  expect([status, stderr]).toEqual([0, ""]);
  if (stdout === "") return ["silence", ""];
  const answer = JSON.parse(stdout);
  if (host === "grok" || host === "gemini") {
    expect(Object.keys(answer)).toEqual(["decision", "reason"]);
    return [answer.decision, answer.reason];
  }
  const { permissionDecision, permissionDecisionReason } = answer.hookSpecificOutput;
  expect(answer).toEqual({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
  });
  return [permissionDecision, permissionDecisionReason];
}

const verdictOf = (host, record) => answerOf(host, send(host, record))[0];
const changed = (record, fields, env = {}) => ({
  ...record,
  env: { ...record.env, ...env },
  event: { ...record.event, ...fields },
});
const log = () => parseLines(machine.run(["log", "--json"]).stdout);
const configure = (config) => writeFiles(machine.home, { ".config/omx-policy/config.json": JSON.stringify(config) });

/** For each recorded event, in order: a piece of it, and the answer. */
const EXPECTED = {
  grok: [
    ["touch allowed", "silence"],
    ["outside/by-shell", "deny"],
    ["project/notes.txt", "silence"],
    ["outside/by-tool", "deny"],
    ["by-monitor", "deny"],
    ["read_file", "silence"],
    ["todo_write", "silence"],
    ["spawn_subagent", "deny"],
    // The child's own events name its folder as the workspace, which is why the spawn is refused.
    ["by-child", "silence"],
    ["[truncated]", "deny"],
    ["enter_plan_mode", "silence"],
    ["touch in-plan", "deny"],
    ["exit_plan_mode", "silence"],
  ],
  claude: [
    ["touch allowed", "silence"],
    ["outside/by-shell", "ask"],
    ["project/notes.txt", "silence"],
    ["outside/by-tool", "ask"],
    ["README.md", "silence"],
    ['"Agent"', "silence"],
    ['"agent_type":"Explore"', "deny"],
    ["cd src", "silence"],
    ["../from-src", "silence"],
  ],
  codex: [
    ["touch allowed", "silence"],
    ["outside/by-shell", "deny"],
    ["project/notes.txt", "silence"],
    ["outside/by-tool", "deny"],
    ["by-workdir", "deny"],
    ["in-src", "silence"],
  ],
  gemini: [
    ["touch allowed", "silence"],
    ["outside/by-shell", "deny"],
    ["project/notes.txt", "silence"],
    ["outside/by-tool", "deny"],
    ["by-folder", "deny"],
    ["read_file", "silence"],
    ["update_topic", "silence"],
    ["invoke_agent", "silence"],
    ["by-child", "silence"],
  ],
};

describe.each(HOSTS)("%s", (host) => {
  test("answers and logs each recorded event", () => {
    const records = recorded(host);
    const answers = records.map((record, index) => {
      const [piece] = EXPECTED[host][index];
      expect(JSON.stringify(record.event)).toContain(piece);
      return [piece, verdictOf(host, record)];
    });
    expect(answers).toEqual(EXPECTED[host]);
    expect(log().map((entry) => [entry.host, entry.session])).toEqual(
      records.map(({ event }) => [host, event.session_id]),
    );
  });

  test("blocks input that cannot be judged, and does not repeat it", () => {
    const [record] = recorded(host);
    const whole = JSON.stringify(record.event);
    const bad = [
      ["", "not a JSON object"],
      ["hunter2", "not a JSON object"],
      [whole.slice(0, -9), "not a JSON object"],
      ["null", "not a JSON object"],
      ["[]", "has no hook"],
      [changed(record, { tool_name: 7, toolName: undefined }).event, "has no tool"],
      [changed(record, { cwd: undefined }).event, "has no cwd"],
      [changed(record, { cwd: "src" }).event, "no working directory"],
    ];
    for (const [event, cause] of bad) {
      const [verdict, reason] = answerOf(host, send(host, { ...record, event }));
      expect([verdict, reason]).toEqual(["deny", expect.stringContaining(cause)]);
      expect(reason).not.toContain("hunter2");
    }
    expect(verdictOf(host, changed(record, { tool_input: null, toolInput: null }))).toMatch(/deny|ask/);
  });

  test("reads a BOM, passes over other events, and blocks under a broken config", () => {
    const [allowed, refused] = recorded(host);
    expect(verdictOf(host, { ...allowed, event: `\uFEFF${JSON.stringify(allowed.event)}\r\n` })).toBe("silence");
    const names = { hook_event_name: "Notification", ...(host === "grok" && { hookEventName: "notification" }) };
    expect(verdictOf(host, changed(refused, names))).toBe("silence");
    configure({ profile: "lax" });
    expect(answerOf(host, send(host, allowed))).toEqual(["deny", expect.stringContaining("config.json:1")]);
  });

  test("approves only on request, and only where the host has a way", () => {
    configure({ autoApprove: "all" });
    expect(verdictOf(host, recorded(host)[0])).toBe(host === "claude" ? "allow" : "silence");
  });
});

test("an unknown host is refused with the status that every host honours", () => {
  const { status, stderr } = send("constructor", recorded("claude")[0]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("grok, claude, codex, gemini")]);
});

test("a hook that names the wrong host blocks, since its answer would not be understood", () => {
  expect(send("claude", recorded("gemini")[1]).status).toBe(2);
  expect(send("gemini", recorded("codex")[1]).status).toBe(2);
  expect(send("grok", recorded("claude")[1]).status).toBe(2);
});

test("Grok is asked only where it is sure to ask", () => {
  const record = recorded("grok")[1];
  expect(verdictOf("grok", changed(record, { permissionMode: "default" }))).toBe("ask");
  expect(verdictOf("grok", changed(record, { permissionMode: "auto" }))).toBe("deny");
  expect(verdictOf("grok", changed(record, { permissionMode: "default", hook_event_name: undefined }))).toBe("deny");
});

test("a refusal keeps its cause and its way out within the 256 characters that Grok passes on", () => {
  const toolInput = { command: `touch ~/${"long/".repeat(60)}end` };
  const [, reason] = answerOf("grok", send("grok", changed(recorded("grok")[0], { toolInput })));
  expect(reason.length).toBeLessThanOrEqual(256);
  expect(reason).toMatch(new RegExp(`^omx-policy.*end, which is outside the workspace.*allow-once ${log()[0].id}`));
});

test("a Grok sub-agent may be sent to a folder of the workspace, but not through a link out of it", () => {
  const spawn = (cwd, fields = {}) => changed(recorded("grok")[7], { toolInput: { prompt: "go", cwd }, ...fields });
  const inShop = { cwd: machine.workspace, workspaceRoot: machine.workspace };
  expect(verdictOf("grok", spawn("src", { permissionMode: "plan" }))).toBe("silence");
  expect(verdictOf("grok", spawn(machine.temp))).toBe("silence");
  expect(verdictOf("grok", spawn("notes", inShop))).toBe("deny");
  expect(verdictOf("grok", spawn("~/notes"))).toBe("deny");
  expect(verdictOf("grok", spawn("src", { toolInput: '{"prompt":"', toolInputTruncated: true }))).toBe("deny");
});

test("Claude's hook answers Grok in Grok's form, unless Grok's own hook runs", () => {
  const record = recorded("grok")[1];
  const throughClaude = () => answerOf("grok", send("claude", record))[0];
  expect(throughClaude()).toBe("deny");
  machine.run(["install", "grok"]);
  expect(throughClaude()).toBe("silence");
  expect(log().map(({ host }) => host)).toEqual(["grok"]);
  writeFiles(machine.home, { ".grok/disabled-hooks": "global/omx-policy:pre_tool_use[0].hooks[0]\n" });
  expect(throughClaude()).toBe("deny");
  rmSync(join(machine.home, ".grok/disabled-hooks"));
  writeFiles(machine.home, { ".grok/hooks/omx-policy.json": '{"hooks": " hook grok' });
  expect(throughClaude()).toBe("deny");
});

test("Claude's modes, its PowerShell tool, and a cd out of the project", () => {
  const [allowed, refused] = recorded("claude");
  expect(verdictOf("claude", changed(allowed, { permission_mode: "plan" }))).toBe("deny");
  expect(verdictOf("claude", changed(allowed, { cwd: machine.workspace }))).toBe("ask");
  const [verdict, reason] = answerOf("claude", send("claude", changed(refused, { permission_mode: "dontAsk" })));
  expect([verdict, reason]).toEqual(["deny", expect.stringContaining("omx-policy allow-once")]);
  const monitor = (tool_input) => verdictOf("claude", changed(allowed, { tool_name: "Monitor", tool_input }));
  const ws = { url: "wss://example.com/events" };
  expect([monitor({ ws }), monitor({ ws, command: "touch ~/a" })]).toEqual(["silence", "ask"]);
  send("claude", changed(allowed, { tool_name: "PowerShell", tool_input: { command: "Get-ChildItem" } }));
  expect(log().at(-1)).toMatchObject({ shell: "powershell", verdict: "allow" });
});

test("Gemini's plans can be written, and its MCP tools get the usual names", () => {
  const record = recorded("gemini")[2];
  const write = (name) => changed(record, { tool_input: { file_path: `${record.env.GEMINI_PLANS_DIR}/${name}` } });
  expect(verdictOf("gemini", write("plan.md"))).toBe("silence");
  expect(verdictOf("gemini", write("../../../../settings.json"))).toBe("deny");
  const mcp_context = { server_name: "my_files", tool_name: "write_file" };
  send("gemini", changed(record, { tool_name: "mcp_my_files_write_file", mcp_context }));
  expect(log().at(-1).tool).toBe("mcp__my_files__write_file");
});

describe("runs", () => {
  const project = () => join(machine.home, "project");
  const RESULTS = {
    grok: (fields) => ({ hookEventName: "post_tool_use", toolResult: fields }),
    claude: (fields) => ({ hook_event_name: "PostToolUse", tool_response: { stdout: "", ...fields } }),
  };

  test.each([
    ["grok", { type: "Bash", exit_code: 0 }, 1],
    ["grok", { type: "Bash", exit_code: 1 }, 0],
    ["grok", { type: "Bash", exit_code: 0, timed_out: true }, 0],
    ["grok", { type: "BackgroundTaskStarted" }, 0],
    ["grok", '{"type":"Bash","exit_code":0 [truncated]', 0],
    ["claude", {}, 1],
    ["claude", { interrupted: true }, 0],
    ["claude", { backgroundTaskId: "b1" }, 0],
    ["claude", { returnCodeInterpretation: "No matches found" }, 0],
  ])("on %s, a check that ends with %j is evidence %i times", (host, result, count) => {
    const input = { command: "pytest" };
    const check = changed(recorded(host)[0], { toolInput: input, tool_input: input });
    const prompt = host === "grok" ? { hookEventName: "user_prompt_submit" } : { hook_event_name: "UserPromptSubmit" };
    send(host, changed(check, { ...prompt, prompt: "/omx-loop Fix it" }));
    send(host, check);
    send(host, changed(check, RESULTS[host](result)));
    const [run] = JSON.parse(machine.run(["run", "status", "--json", "--cwd", project()]).stdout);
    expect(run.evidence).toHaveLength(count);
  });

  test("a broken config or event blocks neither a prompt nor a stop", () => {
    writeFiles(project(), { ".omx-policy.json": "{" });
    for (const fields of [{ hook_event_name: "Stop" }, { hook_event_name: "UserPromptSubmit", cwd: undefined }]) {
      const { status, stdout } = send("claude", changed(recorded("claude")[0], fields));
      expect([status, Object.keys(JSON.parse(stdout))]).toEqual([0, ["systemMessage"]]);
    }
  });
});

// One writes outside only in bash, and the other only in zsh.
const BY_SHELL = { bash: "c=(true touch); ${c[1]} ../outside/a", zsh: "c=(touch ../outside/a); $c" };

test.each([
  ["claude", { SHELL: "/bin/zsh" }, ["zsh"]],
  ["claude", { SHELL: "/bin/bash" }, ["bash"]],
  ["claude", { SHELL: "/bin/bash", CLAUDE_CODE_SHELL: "/bin/zsh" }, ["zsh"]],
  ["claude", { SHELL: "/usr/bin/fish" }, ["bash", "zsh"]],
  ["codex", { SHELL: "/bin/bash" }, ["bash", "zsh"]],
  ["grok", { SHELL: "/bin/zsh" }, ["zsh"]],
  ["grok", { SHELL: "/usr/bin/fish" }, ["bash"]],
  ["gemini", { SHELL: "/bin/zsh" }, ["bash"]],
])("%s with %j reads a command as %j", (host, env, shells) => {
  const record = recorded(host).find(({ event }) => JSON.stringify(event).includes("touch allowed"));
  const stopped = Object.entries(BY_SHELL).filter(([, command]) => {
    const fields = { tool_input: { command }, toolInput: { command } };
    return verdictOf(host, changed(record, host === "grok" ? fields : { tool_input: { command } }, env)) !== "silence";
  });
  expect(stopped.map(([shell]) => shell)).toEqual(shells);
});
