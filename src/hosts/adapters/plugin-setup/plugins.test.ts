import { mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { fakeOpenClaw } from "../../../../fixtures/hosts/fake-openclaw.ts";
import { makeMachine, writeFiles } from "../../../../fixtures/machine.ts";

const load = (host) => createRequire(import.meta.url)(`../../../../dist/lib/${host}.cjs`);

let machine;
let project;
beforeEach(() => {
  machine = makeMachine();
  project = join(machine.home, "project");
  for (const folder of ["project/.git", "project/src", "outside"])
    mkdirSync(join(machine.home, folder), { recursive: true });
  writeFiles(project, { "approved.env": "A=1", "rejected.env": "A=1" });
  for (const [name, value] of Object.entries({ ...machine.options.env, XDG_STATE_HOME: "", XDG_CONFIG_HOME: "" }))
    vi.stubEnv(name, value);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  machine.remove();
});

const recorded = (host) =>
  readFileSync(join(import.meta.dirname, `../../../../fixtures/hosts/events/${host}.jsonl`), "utf8")
    .replaceAll("/home/dev", machine.home)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const ruleIn = (message) => (message === undefined ? "silence" : /^omx-policy \(([\w-]+)\)/.exec(message)[1]);
const COMMON = ["silence", "silence", "outside-write", "outside-write"];

async function inTurn(items, send) {
  const results = [];
  for (const item of items) results.push(await send(item));
  return results;
}

describe("OpenClaw", () => {
  const MAIN = { agentId: "main", sessionKey: "agent:main:main" };
  const CHILD = { agentId: "main", sessionKey: "agent:main:subagent:1" };
  const exec = (command) => ({ toolName: "exec", params: { command } });

  function start(options) {
    const { hooks, priorities } = fakeOpenClaw(machine.home, options);
    expect(priorities.before_tool_call).toBe(11);
    return hooks.before_tool_call;
  }

  test("answers the recorded events", async () => {
    const events = recorded("openclaw");
    const hook = start({
      entries: Object.fromEntries(events.map(({ context, entry }) => [context.sessionKey, entry])),
    });
    const answers = await inTurn(events, ({ event, context }) => hook(event, context));
    expect(answers.map((answer) => ruleIn(answer?.blockReason))).toEqual([
      ...COMMON,
      ...["silence", "silence", "silence", "silence", "workspace-delete", "outside-write"],
      ...["silence", "silence", "silence", "outside-write"],
    ]);
    expect(answers.filter(Boolean).every(({ block }) => block)).toBe(true);
  });

  test("an agent keeps its memory in its own folder, but not the host's settings", async () => {
    const write = (path) => start()({ toolName: "write", params: { path } }, MAIN);
    expect(await write("~/.openclaw/workspace-main/memory/today.md")).toBeUndefined();
    expect(await write("~/.openclaw/openclaw.json")).toMatchObject({ block: true });
  });

  test("asks only if told to, and never for a sub-agent or a schedule", async () => {
    const reset = exec("git reset --hard");
    expect(await start()(reset, MAIN)).toMatchObject({ block: true });
    const hook = start({ pluginConfig: { ask: true } });
    expect((await hook(reset, MAIN)).requireApproval.description).toContain("git reset --hard");
    expect((await hook(exec(`git reset --hard #${"x".repeat(900)}`), MAIN)).requireApproval.description).toHaveLength(
      512,
    );
    for (const context of [CHILD, { sessionKey: "agent:main:cron:1" }])
      expect(await hook(reset, context)).toMatchObject({ block: true });
  });

  test("highRiskTools binds only sub-agents", async () => {
    const hook = start({ pluginConfig: { highRiskTools: ["web_search"] } });
    const search = { toolName: "web_search", params: {} };
    expect(ruleIn((await hook(search, CHILD)).blockReason)).toBe("high-risk-tool");
    expect(await hook(search, MAIN)).toBeUndefined();
  });

  test.each([
    [exec("ls"), {}],
    [exec("ls"), undefined],
    [undefined, MAIN],
    [{ params: {} }, MAIN],
  ])("blocks the bad event %j in %j", async (event, context) => {
    expect(ruleIn((await start()(event, context)).blockReason)).toBe("gate-error");
  });
});

describe("DSH", () => {
  const allow = async () => ({ kind: "allow" });
  const agentOf = (header = {}, events = []) => ({ session: { header: { id: "s", cwd: project, ...header }, events } });
  const bash = (command, agent = agentOf()) => ({ name: "bash", arguments: { command }, agent });

  async function start(services = {}) {
    const host = { services, fields: ["command", "workdir"] };
    await load("dsh").apply({
      get: (name) => host.services[name],
      on: (event, listener) => Object.assign(host, { [event]: listener }),
      tools: {
        guard: (guard) => Object.assign(host, { guard }),
        get: () => ({ parameters: { properties: Object.fromEntries(host.fields.map((field) => [field, {}])) } }),
      },
    });
    host.send = async (execution, value = "") => {
      const refusal = (await host["tools/pre-execute"](execution, allow)).reason ?? host.guard(execution);
      host["tools/result"](execution, { isError: refusal !== undefined, value });
      return ruleIn(refusal);
    };
    return host;
  }

  const web = (policy = "ask") => ({
    apiProxy: {},
    approval: {
      effectivePolicy: () => policy,
      request: vi.fn(async ({ reason }) => (reason.includes("approved") ? "allowed-once" : "rejected")),
    },
  });

  test("answers the recorded events", async () => {
    const host = await start();
    const agents = {};
    const rules = await inTurn(recorded("dsh"), ({ header, fields, web: isWeb, ...execution }) => {
      Object.assign(host, { fields, services: isWeb ? web() : {} });
      agents[header.id] ??= agentOf(header);
      return host.send({ ...execution, agent: agents[header.id] });
    });
    expect(rules).toEqual([
      ...COMMON,
      ...["silence", "discard-work", "silence", "workspace-delete"],
      ...["silence", "silence", "silence", "outside-write"],
    ]);
  });

  test("the guard refuses what our listener never saw, even an ask", async () => {
    const host = await start(web());
    expect(ruleIn(host.guard(bash("rm approved.env")))).toBe("discard-work");
    expect(host.guard(bash("ls"))).toBeUndefined();
  });

  test("nobody is asked about what another plugin denies, or where the host rejects every request", async () => {
    const services = web();
    const theirs = { kind: "deny", reason: "no" };
    expect(await (await start(services))["tools/pre-execute"](bash("rm approved.env"), async () => theirs)).toBe(
      theirs,
    );
    expect(
      await (await start({ ...services, approval: { ...services.approval, effectivePolicy: () => "never" } })).send(
        bash("rm approved.env"),
      ),
    ).toBe("discard-work");
    expect(services.approval.request).not.toHaveBeenCalled();
  });

  test("plan mode binds the session and its sub-agents, but not a fork", async () => {
    const planner = agentOf({}, [{ type: "plan/mode", data: { active: true } }]);
    const host = await start({ sessions: { get: () => planner.session } });
    const agents = [planner, agentOf({ origin: "subagent", parentSession: "s" }, []), agentOf({ parentSession: "s" })];
    expect(await inTurn(agents, (agent) => host.send(bash("touch a", agent)))).toEqual([
      "workspace-write",
      "workspace-write",
      "silence",
    ]);
  });

  test("bad input is refused", async () => {
    const host = await start();
    expect(await host.send(bash(5))).toBe("unreadable");
    expect(await host.send(bash("ls", { session: {} }))).toBe("gate-error");
  });

  test.each([
    ["bash", ["cd src", "touch ../a"], "silence"],
    ["bash", ["cd src", "cd ..", "touch ../a"], "outside-write"],
    ["bash", ["cd ../outside", "cd ../project", "touch a"], "silence"],
    ["bash", ["(cd ../outside)", "touch a"], "silence"],
    ["bash", ["cd ../outside; rm -rf ~", "touch a"], "silence"],
    ["bash", ["git clone https://example.org/b && cd b", "touch ../a"], "silence"],
    ["bash", ["git clone https://example.org/b && cd b => [exit code: 1]", "touch ../a"], "outside-write"],
    ["bash", ["cd src; exit => The persistent bash shell was reset", "touch ../a"], "outside-write"],
    ["bash", ["cd ../outside => The persistent bash shell was reset", "touch a"], "outside-write"],
    ["bash", ['cd "$(cat list)"', "touch a"], "unreadable"],
    ["bash", ['cd "$(cat list)"', "ls"], "silence"],
    ["bash", ['cd "$(cat list)"', "cd ~/project", "touch a"], "silence"],
    ["bash", ["cd ../outside; PWD=~/project", "touch a"], "outside-write"],
    ["bash", ["D=src", "D=~/outside", "touch $D/a"], "outside-write"],
    ["bash", ["D=src", "read D < list", 'touch "$D"'], "unreadable"],
    ["bash", ["export TMPDIR=~/outside", "touch $TMPDIR/a"], "outside-write"],
    ["pwsh", ["Set-Location src", "New-Item ../a"], "silence"],
    ["pwsh", ["Set-Location ../outside", "New-Item a"], "outside-write"],
  ])("in a persistent %s, %j ends in %s", async (name, steps, rule) => {
    const host = Object.assign(await start(), { fields: ["command"] });
    const agent = agentOf();
    const rules = await inTurn(steps, (step) => {
      const [command, output] = step.split(" => ");
      return host.send({ ...bash(command, agent), name }, output);
    });
    expect(rules.at(-1)).toBe(rule);
  });
});

describe("OpenCode", () => {
  const start = (get) => load("opencode").plugin({ directory: project, client: { session: { get } } });
  const send = (hooks, call, output) => hooks["tool.execute.before"](call, output).catch(({ message }) => message);
  const LS = [{ tool: "bash", sessionID: "s" }, { args: { command: "ls" } }];

  test("answers the recorded events", async () => {
    const events = recorded("opencode");
    const hooks = await start(async ({ path }) => ({
      data: events.find(({ session }) => session.id === path.id).session,
    }));
    const rules = await inTurn(events, async ({ call, output, agent }) => {
      await hooks["chat.params"]({ sessionID: call.sessionID, agent: "title", message: { agent } });
      return ruleIn(await send(hooks, call, output));
    });
    expect(rules).toEqual([
      ...COMMON,
      ...["silence", "workspace-write", "silence"],
      ...["workspace-write", "silence", "workspace-write"],
    ]);
  });

  test("bad input and an unknown session are refused", async () => {
    expect(ruleIn(await send(await start(async () => ({ data: {} })), LS[0], undefined))).toBe("gate-error");
    expect(await send(await start(async () => ({})), ...LS)).toContain("does not know the session");
  });

  test("a missed deadline is a refusal", async () => {
    vi.useFakeTimers();
    const answer = send(await start(() => new Promise(() => {})), ...LS);
    await vi.advanceTimersByTimeAsync(10_000);
    expect(await answer).toContain("no answer in 10 seconds");
  });
});
