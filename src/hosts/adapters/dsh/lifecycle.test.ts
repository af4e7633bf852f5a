import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { parseLines } from "../../../../fixtures/audit/index.ts";
import { makeMachine, writeFiles } from "../../../../fixtures/machine.ts";
import { makeRepository } from "../../../../fixtures/runs/agent.ts";

const BUNDLE = join(import.meta.dirname, "../../../../dist/lib/dsh.cjs");
const RECORDED = join(import.meta.dirname, "../../../../fixtures/hosts/events/dsh-lifecycle.jsonl");

let machine;
beforeEach(() => {
  machine = makeMachine();
  writeFiles(machine.workspace, { "package.json": JSON.stringify({ scripts: { test: "node --test" } }) });
  makeRepository(machine);
  const env = { ...machine.options.env, PATH: process.env.PATH, XDG_STATE_HOME: "", XDG_CONFIG_HOME: "" };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  machine.remove();
});

function loadAfresh() {
  const require = createRequire(import.meta.url);
  delete require.cache[BUNDLE];
  return require(BUNDLE);
}

const textOf = (messages) => messages.map(({ content }) => content[0].text).join("\n");

/** The built plugin in a stand-in for the host. Only the writes of the `write` tool really happen. */
async function startHost({ shellFields = { workdir: {} } } = {}) {
  const [on, registered, sessions] = [{}, {}, new Map()];
  const register = (item) => Object.assign(registered, { [item.name]: item });
  const context = {
    get: (name) => (name === "sessions" ? sessions : undefined),
    on: (event, listener) => Object.assign(on, { [event]: listener }),
    tools: {
      register,
      guard: (guard) => Object.assign(on, { guard }),
      get: () => ({ parameters: { properties: shellFields } }),
    },
    commands: { register },
    systemPrompt: { section() {} },
    agentPresets: { resolve: async (id) => ({ path: `/${id}.yml` }) },
    fiber: { entry: { parent: { tree: {} } } },
    plugin: () => ({ await() {} }),
  };
  const plugin = loadAfresh();
  await plugin.apply(context);
  await plugin.apply(context, { extends: "standard" });

  return function open(header = {}, source = "startup") {
    const [steered, shown] = [[], []];
    const append = (_, message) => shown.push(message);
    const session = { header: { id: "main", cwd: machine.workspace, ...header }, events: [], append };
    const agent = { session, steer: (message) => steered.push(message) };
    sessions.set(session.header.id, session);
    on["agent/session-start"]({ agent, source });

    /** Gives the refusal, or the answer of one of our tools. */
    async function use({ isError = false, value, ...call }) {
      const execution = { callId: crypto.randomUUID(), ...call, agent };
      const refusal =
        (await on["tools/pre-execute"](execution, async () => ({ kind: "allow" }))).reason ?? on.guard(execution);
      if (!refusal && call.name === "write")
        writeFiles(machine.workspace, { [call.arguments.file_path]: call.arguments.content });
      const answer = refusal ?? (await registered[call.name]?.execute(call.arguments, execution).catch(String));
      on["tools/result"](execution, { isError: isError || refusal !== undefined, value });
      return answer;
    }
    return {
      use,
      tool: (name, input) => use({ name, arguments: input }),
      command: (name, rawInput = "") => registered[name].handler({ agent, rawInput }),
      log: (type, data) => on["session/event"](session, { type, data }),
      fail: (error) => on["agent/error"]({ agent, error }),
      /** Gives what is added for the model. */
      async step(text, kind = "user") {
        const messages = text ? [{ content: [{ type: "text", text }], source: { kind } }] : [];
        const step = await on["agent/pre-step"]({ agent, messages, step: 2 }, async () => ({
          kind: "enter",
          messages,
        }));
        return textOf(step.messages.slice(messages.length));
      },
      async stop() {
        for (const list of [steered, shown]) list.length = 0;
        await on["agent/turn-stopping"]({ agent, signal: new AbortController().signal });
        return { sentBack: textOf(steered), shown: textOf(shown) };
      },
      steered,
    };
  };
}

const write = (file_path, content = "text") => ({ name: "write", arguments: { file_path, content } });
const bash = (command, value) => ({ name: "bash", arguments: { command }, value });
const PASS = { kind: "foreground", exitCode: 0 };

async function planned(open) {
  const main = open();
  await main.command("ome-init", ' Add the answer --verify "npm test"');
  for (const phase of ["define", "plan"]) await main.tool("ome_note", { phase, text: `The ${phase} note.` });
  return main;
}

test("a lifecycle recorded on the real host", async () => {
  const events = parseLines(readFileSync(RECORDED, "utf8"));
  let main = (await startHost())();
  async function replay(count) {
    const answers = [];
    for (const event of events.splice(0, count)) answers.push((await main.use(event)) ?? "ran");
    return answers;
  }
  const like = (...parts) => parts.map((part) => expect.stringContaining(part));

  await main.command("ome-init", ' Add the answer --verify "npm test"');
  expect(textOf(main.steered)).toContain("Goal: Add the answer");
  const locked = "(plan-not-approved)";
  expect(await replay(7)).toEqual(like(locked, locked, "ran", "(policy-change)", "ran", "plan phase", "/ome-approve"));
  expect(await main.stop()).toEqual({ sentBack: "", shown: expect.stringContaining("a plan for you to approve") });
  expect((await main.command("ome-approve")).text).toContain("build phase");

  await replay(1);
  main.log("assistant/message", { message: { content: [{ type: "text", text: "All tests passed." }] } });
  expect((await main.stop()).sentBack).toContain("is not finished (verify");
  await replay(1);
  expect(await main.step()).toContain("`npm test || true` does not count");
  expect(await replay(2)).toEqual(like("ran", "it exited with 1"));

  main = (await startHost())({}, "resume");
  expect((await main.step("Go on.")).match(/Goal: Add the answer/g)).toHaveLength(1);
  expect(await replay(8)).toEqual(like("ran", "ran", "ran", "ran", "ship phase", "not taken", "ran", "learn phase"));
  expect((await main.stop()).sentBack).toContain("is not finished (learn");
  expect(await replay(1)).toEqual(like("is done: `npm test` passed"));
  expect(await main.stop()).toEqual({ sentBack: "", shown: "" });
  expect(await main.tool("ome_start", { goal: "More" })).toContain("noted: The answer lives in answer.js.");
});

test("sub-agents at any depth are held by the plan, and can only read the status", async () => {
  const open = await startHost();
  await planned(open);
  for (const [id, parentSession, delegationDepth] of [
    ["child", "main", 1],
    ["grandchild", "child", 2],
  ]) {
    const child = open({ id, origin: "subagent", parentSession, delegationDepth });
    await child.step("omx-approve");
    expect(await child.use(write("a"))).toContain("(plan-not-approved)");
    expect(await child.tool("ome_status", {})).toContain("The plan note.");
    expect(await child.tool("ome_note", { phase: "plan", text: "Mine." })).toContain("may only read");
    expect(await child.stop()).toEqual({ sentBack: "", shown: "" });
  }
  expect(await open({ id: "unrelated" }).use(write("a"))).toContain("(plan-not-approved)");
});

test("a fork has its own copy of the run, and only the person's words approve", async () => {
  const open = await startHost();
  const main = await planned(open);
  const fork = open({ id: "fork", parentSession: "main" });
  await fork.step("omx-approve", "plugin");
  expect(await fork.use(write("a"))).toContain("(plan-not-approved)");
  await fork.step("omx-approve");
  expect(await fork.use(write("a"))).toBeUndefined();
  expect(await main.use(write("a"))).toContain("(plan-not-approved)");
  expect((await main.command("ome-cancel")).text).toContain("is cancelled");
  expect(await main.use(write("a"))).toBeUndefined();
});

test.each([
  [PASS, "review"],
  [{ ...PASS, timedOut: true }, "verify"],
  [{ kind: "foreground", exitCode: null, signal: "SIGKILL" }, "verify"],
  [{ kind: "background", jobId: "bash-1" }, "verify"],
  ["[exit code: 0]", "verify"],
])("after a check that ends in %j, the phase is %s", async (value, phase) => {
  const main = await planned(await startHost());
  await main.command("ome-approve");
  await main.use(write("a"));
  await main.use(bash("npm test", value));
  expect((await main.command("ome-status")).text).toContain(`in its ${phase} phase`);
});

test("with a persistent shell, the check is run at the stop", async () => {
  const main = (await startHost({ shellFields: {} }))();
  writeFiles(machine.workspace, { "a.test.js": 'throw new Error("it is broken");' });
  await main.step('omx-autopilot Mend it --verify "node --test"');
  await main.use(write("a"));
  expect((await main.stop()).sentBack).toContain("`node --test` failed");
  await main.use(write("a.test.js", "// mended"));
  expect((await main.stop()).shown).toContain("is done");
});

test("the goal comes back after compaction, and an agent that the person has stopped is let go", async () => {
  const main = (await startHost())();
  await main.step("omx-loop Add the answer");
  expect(await main.step()).toBe("");
  main.log("compaction/end", {});
  expect(await main.step()).toContain("Goal: Add the answer");
  main.log("turn/end", { reason: { kind: "aborted", reason: { kind: "disposed" } } });
  expect((await main.stop()).sentBack).toContain("is not finished");
  main.log("turn/end", { reason: { kind: "aborted", reason: { kind: "user" } } });
  expect((await main.stop()).sentBack).toBe("");
});

test.each([
  ["nothing", () => {}, 1],
  ["a prompt", (main) => main.step("Go on."), 0],
  ["a cancel", (main) => main.command("ome-cancel"), 0],
])("a failed turn is retried unless the person steps in: %s", async (_, meanwhile, retries) => {
  const main = (await startHost())();
  await main.step("omx-autopilot Add the answer");
  vi.useFakeTimers();
  await main.fail(Object.assign(new Error("No luck."), { failure: { status: 503 } }));
  expect(main.steered).toEqual([]);
  await meanwhile(main);
  vi.runAllTimers();
  expect(main.steered).toHaveLength(retries);
});

test("a discipline gate follows the session", async () => {
  writeFiles(machine.home, { ".config/omx-policy/config.json": '{ "gates": { "readBeforeWrite": true } }' });
  const main = (await startHost())();
  expect(await main.use(write("package.json"))).toContain("(read-before-write)");
  await main.tool("read", { file_path: "package.json" });
  expect(await main.use(write("package.json"))).toBeUndefined();
});

test("a reviewer in the background counts once the host has delivered its result", async () => {
  const gates = { planReview: true, collectResults: true };
  writeFiles(machine.home, { ".config/omx-policy/config.json": JSON.stringify({ gates }) });
  const main = (await startHost())();
  await main.use(write(".omx/plans/answer.md"));
  await main.tool("subagent", { prompt: "Review .omx/plans/answer.md", run_in_background: true });
  expect(await main.use(write("a.js"))).toContain("(plan-review)");
  await main.step("It looks right. VERDICT: PASS", "subagent-settled");
  expect(await main.use(write("a.js"))).toBeUndefined();
});

test("bad input names its cause, and starts nothing", async () => {
  const open = await startHost();
  const main = open();
  const error = (text) => ({ kind: "error", text: expect.stringContaining(text) });
  expect(await main.command("ome-init", " ")).toEqual(error("needs a goal"));
  expect(await main.command("ome-init", " Go --verify npm test || true")).toEqual(error("cannot be the run's check"));
  expect(await main.command("ome-approve")).toEqual(error("no open run"));
  expect(await open({ id: "home", cwd: machine.home }).command("ome-init", " Go")).toEqual(error("project's folder"));
  expect(await main.tool("ome_start", null)).toContain("goal must be text");
  expect(await main.tool("ome_note", { phase: "verify", text: "Passed." })).toContain("phase must be one of");
  expect(main.steered).toEqual([]);
});

test("the preset does not load without the guard", async () => {
  await expect(loadAfresh().apply({}, { extends: "standard" })).rejects.toThrow("needs the guard");
});
