import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { fakeOpenClaw } from "../../../../fixtures/hosts/fake-openclaw.ts";
import { makeMachine, writeFiles } from "../../../../fixtures/machine.ts";

const sessionKey = "agent:main:autopilot";
const TURNS = Symbol.for("omx-policy.openclaw.turns");

let machine;
let project;
let host;
let turnCount = 0;

/** As in a Gateway, one copy of the plugin gets the hooks and another everything else. */
function boot(options) {
  host?.services[0].stop();
  delete globalThis[TURNS];
  host = { ...fakeOpenClaw(machine.home, options), hooks: fakeOpenClaw(machine.home, options).hooks };
  host.services[0].start();
}

beforeEach(() => {
  machine = makeMachine();
  project = join(machine.home, "project");
  writeFiles(project, { ".git/HEAD": "", "package.json": '{ "scripts": { "test": "node --test" } }' });
  for (const [name, value] of Object.entries({ ...machine.options.env, XDG_STATE_HOME: "", XDG_CONFIG_HOME: "" }))
    vi.stubEnv(name, value);
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "Date"] });
  boot();
});
afterEach(() => {
  expect(host.logger.warn.mock.calls).toEqual([]);
  vi.useRealTimers();
  vi.unstubAllEnvs();
  machine.remove();
});

const call = (method, params) => host.request(`autopilot.${method}`, { sessionKey, ...params });
const status = async () => (await call("status")).projection;
const command = (name, args) => host.commands.get(name).handler({ sessionKey, args });

/** The messages that the plugin sends in the next seconds. */
async function sent(seconds = 2) {
  await vi.advanceTimersByTimeAsync(seconds * 1000);
  return host.subagent.run.mock.calls.splice(0).map(([{ message }]) => message);
}

async function activate(params) {
  await call("activate", { goal: "Fix the answer", verify: "npm test", ...params });
  expect(await sent()).toHaveLength(1);
}

async function beginTurn(prompt = "Go on", more = {}) {
  const context = { sessionKey, runId: `turn-${turnCount++}`, trigger: "user", ...more };
  const answer = await host.hooks.agent_turn_prepare({ prompt, messages: [{}] }, context);
  return {
    told: answer?.prependContext,
    context,
    end: (event) => host.hooks.agent_end({ success: true, messages: [], ...event }, context),
    async use(toolName, params, details) {
      const event = { toolName, params, toolCallId: `call-${turnCount++}` };
      const refusal = await host.hooks.before_tool_call(event, context);
      await host.hooks.after_tool_call({ ...event, result: { details }, error: refusal?.blockReason }, context);
      return refusal?.blockReason;
    },
  };
}

test("the recorded run refuses a claim and a masked test, outlives a restart, and ends on a pass", async () => {
  const events = readFileSync(
    join(import.meta.dirname, "../../../../fixtures/hosts/events/openclaw-autopilot.jsonl"),
    "utf8",
  )
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await activate();
  const messages = [];
  for (const { hook, event, context } of events) {
    if (context.inputProvenance && hook === "agent_turn_prepare") boot();
    const answer = await host.hooks[hook](event, context);
    if (hook === "agent_turn_prepare") expect(answer.prependContext).toContain("Goal: Fix the answer");
    else expect(answer).toBeUndefined();
    if (hook === "before_tool_call" && event.toolName === "write")
      writeFiles(project, { [event.params.path]: event.params.content });
    if (hook === "llm_output") messages.push(...(await sent()));
  }
  expect(messages).toEqual([
    expect.stringContaining("Only an exit status of zero counts"),
    expect.stringContaining("`npm test || true` does not count"),
  ]);
  expect(await status()).toMatchObject({ status: "done", lastEvidenceCommands: ["npm test"], totalTokensUsed: 16 });
});

test.each([
  [{ status: "completed", exitCode: 0, exitReason: "exit" }, "done"],
  [{ status: "completed", exitCode: 1, exitReason: "exit" }, "running"],
  [{ status: "completed", exitCode: 0, exitReason: "manual-cancel" }, "running"],
  [{ status: "completed", exitCode: 0, sessionId: "another" }, "running"],
  [{ status: "running" }, "running"],
])("a check in the background that is polled as %j leaves the run %s", async (details, expected) => {
  await activate();
  const turn = await beginTurn();
  await turn.use("write", { path: "a.js", content: "1" }, {});
  await turn.use("exec", { command: "npm test" }, { status: "running", sessionId: "job" });
  await turn.use("process", { action: "poll", sessionId: "job" }, { sessionId: "job", ...details });
  await turn.end();
  await sent();
  expect((await status()).status).toBe(expected);
});

test("after a restart, a running autopilot goes on and a paused one does not", async () => {
  await activate();
  boot();
  expect(await sent(7)).toEqual([expect.stringContaining("Goal: Fix the answer")]);
  await call("stop");
  boot();
  expect(await sent(7)).toEqual([]);
  expect((await call("list_resumable_sessions")).sessions).toMatchObject([{ sessionKey, canResume: true }]);
  await call("resume");
  expect(await sent()).toHaveLength(1);
});

test("a turn that a restart cut off is first left to the host", async () => {
  await activate();
  boot({ entries: { [sessionKey]: { abortedLastRun: true } } });
  expect(await sent(30)).toEqual([]);
  expect(await sent(30)).toHaveLength(1);
});

const UNAVAILABLE = { messages: [{ role: "assistant", stopReason: "error", errorMessage: "503 unavailable" }] };

test.each([
  ["a provider's error", UNAVAILABLE, "error"],
  ["a timeout", { success: false }, "timeout"],
])("%s is retried after a back-off", async (_, ending, stopReason) => {
  await activate();
  host.subagent.waitForRun.mockResolvedValue({ stopReason });
  await (await beginTurn()).end(ending);
  expect(await sent(7)).toEqual([]);
  expect(await sent(7)).toEqual([expect.stringContaining("was cut off")]);
});

test.each([
  ["the person cancels the run", () => command("omx-cancel")],
  ["another turn begins", () => beginTurn()],
])("a retry is called off when %s", async (_, act) => {
  await activate();
  await (await beginTurn()).end(UNAVAILABLE);
  await sent();
  await act();
  expect(await sent(20)).toEqual([]);
});

test.each([
  ["stop", "paused"],
  ["restart", "running"],
])("a turn that is aborted by a %s leaves autopilot %s", async (stopReason, expected) => {
  await activate();
  host.subagent.waitForRun.mockResolvedValue({ stopReason });
  await (await beginTurn()).end({ success: false });
  expect(await sent(20)).toEqual([]);
  expect((await status()).status).toBe(expected);
});

test("an agent that yields is left alone until it has stalled", async () => {
  await activate();
  const turn = await beginTurn();
  await turn.use("sessions_yield", {}, {});
  await turn.end();
  expect(await sent(280)).toEqual([]);
  expect(await sent(100)).toEqual([expect.stringContaining("was cut off")]);
});

test("a slash command gives an order, and a prompt does not", async () => {
  expect((await command("omx-loop", 'Fix it --verify "npm test"')).text).toContain("explore phase");
  expect(await sent()).toHaveLength(1);
  expect((await beginTurn("/omx-cancel")).told).toContain("Goal: Fix it");
  expect((await command("omx-cancel")).text).toContain("is cancelled");
  expect((await status()).status).toBe("idle");
});

test("a session without a run is told nothing, and left to rest", async () => {
  const turn = await beginTurn();
  await turn.end();
  expect([turn.told, await sent(), globalThis[TURNS].size]).toEqual([undefined, [], 0]);
});

test("an opt-in gate sees what the agent has read", async () => {
  writeFiles(machine.home, { ".config/omx-policy/config.json": '{ "gates": { "readBeforeWrite": true } }' });
  const turn = await beginTurn();
  const write = () => turn.use("write", { path: "package.json", content: "{}" }, {});
  expect(await write()).toContain("read-before-write");
  await turn.use("read", { path: "package.json" }, {});
  expect(await write()).toBeUndefined();
});

test.each([
  ["activate", { sessionKey: "main", goal: "a" }, "sessionKey"],
  ["activate", {}, "needs a goal"],
  ["activate", { goal: "a", tokenBudget: "many" }, "maxTokens"],
  ["activate", { goal: "a", verify: "npm test || true" }, "cannot be the run's check"],
  ["activate", { goal: "a", workspacePath: "/elsewhere" }, "workspacePath"],
  ["activate", { goal: "a", sessionKey: "agent:main:subagent:1" }, "sub-agent"],
  ["resume", {}, "no open run"],
  ["stop", {}, "no open run"],
])("autopilot.%s refuses %j", async (method, params, cause) => {
  expect(await call(method, params)).toEqual({ code: "INVALID_REQUEST", message: expect.stringContaining(cause) });
  expect(await sent()).toEqual([]);
});
