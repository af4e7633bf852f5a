import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { makeMachine, writeFiles } from "../../../fixtures/machine.ts";
import { answerHook } from "../adapters/answer.ts";
import { HOSTS } from "../adapters/index.ts";

let machine;
let calls = 0;
beforeEach(() => {
  machine = makeMachine();
});
afterEach(() => machine.remove());

const configure = (config) => writeFiles(machine.home, { ".config/omx-policy/config.json": JSON.stringify(config) });

/** Gives what the hook prints. An event that the installer does not register never reaches it. */
async function send(host, name, fields = {}) {
  const { events, sentAs } = HOSTS.find((one) => one.name === host).hook;
  if (!Object.values(events).some((handlers) => name in handlers)) return "";
  const own = host === "grok" ? { hookEventName: sentAs(name), sessionId: "parent" } : { session_id: "parent" };
  const event = { hook_event_name: name, cwd: machine.workspace, ...own, ...fields };
  const env = { ...machine.options.env, PATH: process.env.PATH };
  return (await answerHook(host, JSON.stringify(event), { env, cwd: machine.workspace })).stdout;
}

async function use(host, tool, input, result = {}, more = {}) {
  const id = `call-${calls++}`;
  const call =
    host === "grok"
      ? { toolName: tool, toolInput: input, toolUseId: id, toolResult: result, ...more }
      : { tool_name: tool, tool_input: input, tool_use_id: id, tool_response: result, ...more };
  const before = await send(host, "PreToolUse", call);
  return before.includes('"deny"') ? before : before + (await send(host, "PostToolUse", call));
}

const write = (host, file_path) => use(host, "write", { file_path, content: "text" });

/** Both hosts start a sub-agent in the background unless they are told otherwise. */
const BACKGROUND = {
  grok: {
    async start(prompt, id = "c1") {
      const text = `Subagent started in background.\nsubagent_id: ${id}\ndescription: A test`;
      await use("grok", "spawn_subagent", { prompt }, { type: "Text", text });
      await send("grok", "SubagentStart", { subagentId: id, subagentType: "general-purpose" });
    },
    end: (lastAssistantMessage, id = "c1") =>
      send("grok", "SubagentStop", {
        ...{ sessionId: id, subagentId: id, subagentType: "general-purpose", lastAssistantMessage },
      }),
    stop: (backgroundTasks) => send("grok", "Stop", { reason: "end_turn", backgroundTasks }),
  },
  claude: {
    start: (prompt, agentId = "c1") => use("claude", "Agent", { prompt }, { status: "async_launched", agentId }),
    end: (last_assistant_message, agent_id = "c1") =>
      send("claude", "SubagentStop", { agent_id, last_assistant_message }),
    stop: (background_tasks) => send("claude", "Stop", { background_tasks }),
  },
};

describe.each(Object.entries(BACKGROUND))("a sub-agent in the background on %s", (host, { start, end, stop }) => {
  test("lets its parent wait without using up the run's rounds, which a server does not", async () => {
    await send(host, "UserPromptSubmit", { prompt: "/omx-loop Fix it" });
    await start("look");
    const wait = () => stop([{ id: "c1", type: "subagent", status: "running" }]);
    expect(await wait()).toMatch(host === "grok" ? /"block".*still at work: c1\. Wait for it/ : /^$/);
    for (let turn = 0; turn < 5; turn++) expect(await wait()).toBe("");
    await end("Found it.");
    expect(await stop([{ id: "b1", type: "shell", status: "running" }])).toMatch(/"block".*round 1 of/);
  });

  test.each([
    ["VERDICT: PASS", /^$/],
    ["VERDICT: FAIL", /did not pass/],
  ])("settles a plan's review with %s", async (verdict, answer) => {
    configure({ gates: { planReview: true } });
    await write(host, ".omx/plans/a.md");
    await start("Check the README", "other");
    await start("Review .omx/plans/a.md");
    await end("VERDICT: PASS", "other");
    expect(await write(host, "new.ts")).toMatch("has not finished");
    await end(`I have read it.\n${verdict}`);
    expect(await write(host, "new.ts")).toMatch(answer);
  });

  test("has to be collected, unless the host hands over its result", async () => {
    configure({ gates: { collectResults: true } });
    await start("look");
    await end("Found it.");
    expect(await write(host, "new.ts")).toMatch(host === "grok" ? /collect-results.*c1/ : /^$/);
    await use(host, "get_command_or_subagent_output", { task_ids: ["c1"] });
    expect(await write(host, "new.ts")).toBe("");
  });
});

describe("Grok, which drops what is said at a start or a prompt,", () => {
  const list = (more = {}) => use("grok", "list_dir", { target_directory: "." }, {}, more);

  test("gets the recap and the hint once, with the first call that runs", async () => {
    configure({ context: { fanOut: true } });
    writeFiles(machine.workspace, { "HANDOFF.md": "Next: checkout." });
    await send("grok", "SessionStart");
    await send("grok", "UserPromptSubmit", { prompt: "Audit the whole codebase" });
    await send("grok", "SubagentStart", { subagentId: "c1", subagentType: "explore" });
    expect(await list({ sessionId: "c1", subagentType: "explore" })).toBe("");
    expect(await write("grok", "/etc/hosts")).toMatch('"deny"');
    expect(await list()).toMatch(/additionalContext.*Next: checkout.*This task looks large/);
    expect(await list()).toBe("");
  });

  test("gets no recap in a session that it has loaded again", async () => {
    writeFiles(machine.workspace, { "HANDOFF.md": "Next: checkout." });
    await send("grok", "SessionStart", { source: "load" });
    expect(await list()).toBe("");
  });

  test("gets no hint for an earlier prompt", async () => {
    configure({ context: { fanOut: true } });
    for (const prompt of ["Audit the whole codebase", "Fix the typo"])
      await send("grok", "UserPromptSubmit", { prompt });
    expect(await list()).toBe("");
  });
});

test("open todos do not hold the agent in plan mode", async () => {
  configure({ gates: { finishTodos: true } });
  await use("claude", "TodoWrite", { todos: [{ content: "A step", status: "pending" }] });
  expect(await send("claude", "Stop", { permission_mode: "plan" })).toBe("");
  expect(await send("claude", "Stop")).toMatch("1 open item");
});

test("a check that the guard runs is judged under the session's role and plan mode", async () => {
  configure({ gates: { diagnostics: { command: "touch ran" } } });
  for (const who of [{ permission_mode: "plan" }, { agent_type: "reviewer" }]) {
    await write("codex", "new.ts");
    expect(await send("codex", "Stop", who)).toMatch("gave no result");
  }
  await write("codex", "new.ts");
  await send("codex", "UserPromptSubmit", { prompt: "omx-agent reviewer" });
  expect(await send("codex", "Stop")).toMatch("gave no result");
  await send("codex", "UserPromptSubmit", { prompt: "omx-agent off" });
  await write("codex", "new.ts");
  expect(await send("codex", "Stop")).toBe("");
});
