import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { makeMachine, writeFiles } from "../../../../fixtures/machine.ts";
import { agentOn, git, makeRepository } from "../../../../fixtures/runs/agent.ts";
import { trustFile } from "../../../config/index.ts";
import { openRunMarker, runsFolder } from "../session/index.ts";
import {
  answerStall,
  approveRun,
  cancelRun,
  memoryIn,
  readWorkflow,
  recordNote,
  requestIn,
  resumeRun,
  startRun,
  statusesIn,
  statusLines,
} from "./index.ts";
import { boxesIn } from "./plans.ts";

let machine;
let agent;
beforeEach(() => {
  machine = makeMachine();
  agent = agentOn(machine);
});
afterEach(() => {
  machine.remove();
  vi.useRealTimers();
});

const put = (files) => writeFiles(machine.workspace, files);
const outside = () => ({ workspace: machine.workspace, config: agent.scene().config });
const later = (ms) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });

async function working(request) {
  await agent.start(request);
  await agent.read();
  await agent.write();
}

/** The test script comes only after the start, so any check will do. */
async function workingWithAnyCheck() {
  const manifest = readFileSync(join(machine.workspace, "package.json"), "utf8");
  put({ "package.json": "{}" });
  await working();
  put({ "package.json": manifest });
}

async function expectSentBack(text, who = agent) {
  expect(await who.stop()).toMatchObject({ kind: "continue", message: expect.stringContaining(text) });
}

async function expectDone(who = agent) {
  expect(await who.stop()).toMatchObject({ kind: "let-go", notice: expect.stringContaining("is done") });
}

describe("evidence", () => {
  test("a loop explores, implements and verifies, and then leaves no marker for hooks", async () => {
    await agent.start();
    await expectSentBack("Read the code");
    await agent.read();
    await expectSentBack("Make the change");
    await agent.write();
    await expectSentBack("run `npm test`");
    await agent.shell("npm test");
    await expectDone();
    expect(existsSync(openRunMarker(outside()))).toBe(false);
  });

  test.each([
    ["echo all tests passed", 0, "run the project's tests"],
    ["npm test || true", 0, "can exit with zero"],
    ["npm test &", 0, "can exit with zero"],
    ["npm test", 1, "exited with 1"],
    ["npm test && echo x > src/util.ts", 0, "changes files after the check"],
  ])("%s with status %i is none", async (command, status, why) => {
    await workingWithAnyCheck();
    await agent.shell(command, status);
    await expectSentBack(why);
  });

  test.each([
    [{}, {}, "not known"],
    [{ run_in_background: true }, { exitCode: 0 }, "background"],
    [{}, { exitCode: 0, background: true }, "background"],
    [{ workdir: "../../tmp" }, { exitCode: 0 }, "outside the workspace"],
  ])("a check with %j that ends with %j is none", async (input, outcome, why) => {
    await workingWithAnyCheck();
    await agent.use("bash", { command: "pytest", ...input }, outcome);
    await expectSentBack(why);
  });

  test("a failure outweighs an earlier pass", async () => {
    await workingWithAnyCheck();
    await agent.shell("npm run lint");
    await agent.shell("npm test", 1);
    await expectSentBack("exited with 1");
  });

  describe.each(["a repository", "a plain folder"])("in %s", (kind) => {
    beforeEach(() => {
      if (kind === "a repository") makeRepository(machine);
    });

    test.each([
      ["the agent", () => agent.write()],
      ["a sub-agent", () => agentOn(machine, { session: "child", child: true }).write()],
      ["another session", () => agentOn(machine, { session: "s2" }).write("dist/main.js")],
      ["the person", () => put({ "src/util.ts": "changed" })],
      ["a script", () => agent.shell("npm run build", 0, () => put({ "src/new.ts": "" }))],
    ])("a change by %s voids a pass", async (_, change) => {
      await working();
      await agent.shell("npm test");
      await change();
      await expectSentBack("changed since the last pass");
    });

    test("an edit that overlaps the check voids it", async () => {
      await working();
      const edit = agent.begin("write", { path: "src/util.ts", content: "" });
      const check = agent.begin("bash", { command: "npm test" });
      await edit.end();
      await check.end({ exitCode: 0 });
      await expectSentBack("while it ran");
    });

    test.each([
      ["a background job", "npm run build &", "npm test"],
      ["code behind the check", "ls", "npm test && npm run build"],
    ])("a file that %s may have made during the check voids it", async (_, first, check) => {
      await workingWithAnyCheck();
      await agent.shell(first);
      await agent.shell(check, 0, () => put({ "src/new.ts": "" }));
      await expectSentBack("while it ran");
      await agent.shell("npm test");
      await expectDone();
    });

    test("the check's own report, a log and a ticked box void nothing", async () => {
      await workingWithAnyCheck();
      await agent.write("PLAN.md", "- [ ] test it\n");
      await agent.shell("set -o pipefail; npm test | tee out.log", 0, () => put({ "junit.xml": "", "out.log": "" }));
      await expectSentBack('"test it"');
      await agent.write("PLAN.md", "- [x] test it\n");
      await expectDone();
    });
  });

  test("a commit voids nothing, and a tracked file that changes under the check does", async () => {
    makeRepository(machine);
    await working();
    await agent.write("src/new.ts");
    await agent.shell("npm test", 0, () => put({ "src/util.ts": "changed" }));
    await expectSentBack("while it ran");
    await agent.shell("npm test");
    await agent.shell("git add -A", 0, () => git(machine, "add", "-A"));
    await agent.shell("git commit -m fix", 0, () => git(machine, "commit", "-qm", "fix"));
    await expectDone();
  });

  test("the run's own checks are the ones that must pass", async () => {
    await working({ verify: ["npm test", "npm run build"] });
    for (const command of ["npm run lint", "npm test -- one.test.ts", "cd src && npm test"]) await agent.shell(command);
    await expectSentBack("run `npm test` and `npm run build`");
    await agent.shell(`cd ${machine.workspace} && npm test 2>&1`);
    await expectSentBack("run `npm run build`");
    await agent.shell("npm run build");
    await expectDone();
  });

  test("a test script that has been hollowed out is no check", async () => {
    await working({ verify: ["npm test"] });
    await agent.write("package.json", JSON.stringify({ scripts: { test: "echo ok" } }));
    await agent.shell("npm test");
    await expectSentBack("no longer runs a check");
  });

  test.each([
    ["npm test || true", "can exit with zero"],
    ["echo ok", "runs no test"],
    ["git reset --hard && npm test", "does not allow"],
  ])("%s is refused as a check", async (command, why) => {
    await expect(agent.start({ verify: [command] })).rejects.toThrow(why);
  });

  test("research needs a read, and a check only if it changed something", async () => {
    await agent.start({ research: true });
    await expectSentBack("Read the code");
    await agent.read();
    await expectDone();
    await working({ research: true });
    await expectSentBack("run `npm test`");
  });

  test("where the host reports no exit status, the check is run here", async () => {
    put({ "check.cjs": 'if (!require("fs").existsSync("fixed")) throw new Error("not fixed");' });
    await working({ verify: ["node check.cjs"] });
    expect((await agent.stop({ runsChecks: true })).message).toContain("Error: not fixed");
    await agent.write("fixed");
    expect((await agent.stop({ runsChecks: true })).notice).toContain("is done");
    await workingWithAnyCheck();
    expect((await agent.stop({ runsChecks: true })).notice).toContain("no --verify command");
  });
});

async function stopUntilPaused() {
  let answer = await agent.stop();
  while (answer.kind === "continue") answer = await agent.stop();
  expect(agent.status().status).toBe("paused");
  return answer.notice;
}

describe("a failed check", () => {
  test.each([
    ["npm test", "npm run lint", "npm test"],
    ["npm test", "npx vitest run one.test.ts", "npx vitest run --reporter=dot"],
    ["npx vitest run tpyo.test.ts", "npm run lint", "npm test"],
    ["pytest tests/a.py --tpyo", "pytest tests/b.py", "python -m pytest -q tests/"],
    ["npm run lint && npm test", "npm test", "npm run lint"],
    ["pytest", "cd src && pytest", "pytest"],
  ])("%s is owed after %s, until %s passes", async (failed, other, covering) => {
    await workingWithAnyCheck();
    await agent.shell(failed, 1);
    await agent.shell(other);
    await expectSentBack(`have not passed since: "${failed}"`);
    await agent.shell(covering);
    await expectDone();
  });

  test.each([
    ["pytest", 127],
    ["npm run typecheck", 1],
  ])("%s, which does not exist, is not owed", async (command, status) => {
    await workingWithAnyCheck();
    await agent.shell(command, status);
    await agent.shell("npm test");
    await expectDone();
  });

  test("is settled by its own pass, after its script has been mended", async () => {
    await workingWithAnyCheck();
    await agent.shell("npm test", 1);
    await agent.write("package.json", JSON.stringify({ scripts: { test: "node --test" } }));
    await agent.shell("npm test");
    await expectDone();
  });

  test("that can never pass pauses the run, and the person can waive it", async () => {
    await workingWithAnyCheck();
    await agent.shell("pytest", 5);
    await agent.shell("npm test");
    resumeRun(agent.scene());
    expect(await stopUntilPaused()).toContain('without a pass of "pytest"');
    resumeRun(agent.scene());
    await expectDone();
  });
});

describe("what a check looks at", () => {
  test.each([
    ["git stash && npm test && git stash pop", "version control"],
    ["git stash -q; npm test", "version control"],
    ["git -C . checkout main && npm test", "version control"],
    ...[
      "node --check /dev/null",
      "node -c",
      "eslint /dev/null",
      "eslint --stdin",
      "python -m py_compile /dev/null",
    ].map((command) => [command, "no file of the workspace"]),
  ])("%s is no evidence", async (command, why) => {
    await workingWithAnyCheck();
    await agent.shell(command);
    await expectSentBack(why);
  });

  test.each([
    "git add -A && npm test && git commit -m fix",
    "git checkout -b fix && npm test",
    "node --check src/main.ts",
    "pytest -c /dev/null",
    "eslint src /dev/null",
  ])("%s is evidence", async (command) => {
    await workingWithAnyCheck();
    await agent.shell(command);
    await expectDone();
  });

  test("work that is stashed is not done", async () => {
    makeRepository(machine);
    await working();
    await agent.shell("git stash", 0, () => git(machine, "stash", "-q"));
    await agent.shell("npm test");
    await expectSentBack("Make the change");
    await agent.shell("git stash pop", 0, () => git(machine, "stash", "pop", "-q"));
    await expectSentBack("changed since the last pass");
    await agent.shell("npm test");
    await expectDone();
  });
});

describe("a named check", () => {
  const script = (body) => ({ "check.sh": `#!/bin/sh\n${body}\n` });
  const scripts = (more) => ({ "package.json": JSON.stringify({ scripts: { test: "vitest run", ...more } }) });
  beforeEach(() => put(script("node t.js")));

  async function passAfter(command, files) {
    await working({ verify: [command] });
    put(files);
    await agent.shell(command);
  }

  test.each([
    ["./check.sh", script("node t.js || true")],
    ["./check.sh", script("node t.js\necho done")],
    ["sh check.sh", script("node t.js &")],
    ["npm run build", scripts({ build: "tsc &" })],
    ["npm test", scripts({ test: "eslint ." })],
    ["npm test", scripts({ test: "vitest run one.test.ts" })],
    ["npm test", { ".npmrc": "script-shell=/bin/true\n" }],
  ])("%s does not count after %j", async (command, files) => {
    await passAfter(command, files);
    await expectSentBack("not what they were");
  });

  test.each([
    ["./check.sh", { "t.js": "// more tests" }],
    ["npm run build", scripts({ build: "tsc", start: "node ." })],
    ["npm test", scripts({ test: "eslint . && vitest run" })],
    ["npm test", { ".npmrc": "save-exact=true\n" }],
  ])("%s still counts after %j", async (command, files) => {
    await passAfter(command, files);
    await expectDone();
  });

  test("may be written by the run, if it was a placeholder", async () => {
    put(scripts({ test: "echo no tests && exit 1" }));
    await passAfter("npm test", scripts());
    await expectDone();
  });

  test("may change if the person accepts that", async () => {
    await passAfter("npm test", scripts({ test: "node --test" }));
    expect(await stopUntilPaused()).toContain("scripts as they have been changed");
    resumeRun(agent.scene());
    await agent.shell("npm test");
    await expectDone();
  });
});

test("looking at the workspace runs none of the repository's filters", async () => {
  makeRepository(machine);
  git(machine, "config", "filter.spy.clean", "touch filtered; cat");
  put({ ".gitattributes": "* filter=spy\n" });
  utimesSync(join(machine.workspace, "src/main.ts"), 1, 1);
  await agent.start();
  expect(existsSync(join(machine.workspace, "filtered"))).toBe(false);
  git(machine, "ls-files", "--modified");
  expect(existsSync(join(machine.workspace, "filtered"))).toBe(true);
});

describe("the person's plan file", () => {
  const remove = () => agent.shell("rm TODO.md", 0, () => rmSync(join(machine.workspace, "TODO.md")));
  beforeEach(async () => {
    put({ "TODO.md": "- [ ] one\n- [ ] two\n" });
    makeRepository(machine);
    await working({ plan: "TODO.md" });
    await agent.shell("npm test");
  });

  test("cannot be finished by removing it, unless the person agrees", async () => {
    await remove();
    await expectSentBack("has lost 2 of its checkboxes");
    expect(await stopUntilPaused()).toContain("without the 2 checkboxes");
    resumeRun(agent.scene());
    await expectDone();
  });

  test("keeps its items until all are closed", async () => {
    await agent.write("TODO.md", "- [x] one\n");
    await expectSentBack("has lost 1 of its checkboxes");
    await agent.write("TODO.md", "- [x] one\n- [ ] two (blocked)\n");
    await remove();
    await expectDone();
  });
});

describe("open work", () => {
  test("todos and goals hold the run, unless they are set aside", async () => {
    await working({ goals: ["Fix the parser", "Add docs"] });
    await agent.shell("npm test");
    const todos = ["Fix the parser", "Add docs"].map((content, id) => ({ id, content, status: "pending" }));
    await agent.use("todo_write", { merge: false, todos });
    await agent.use("todo_write", { merge: true, todos: [{ id: 0, status: "completed" }] });
    await expectSentBack('todos: "Add docs"');
    await agent.use("todo_write", {
      merge: true,
      todos: [{ id: 1, content: "Add docs (blocked)", status: "pending" }],
    });
    await expectDone();
  });

  test("checkboxes are read as people write them", () => {
    const plan =
      "- [ ] a\r\n1. [X] b\r\n```\r\n- [ ] example\r\n```\r\n* [ ] c - deferred\r\n- [~] d\r\n- [ ] fix the blocked queue";
    expect(boxesIn(plan).map(({ state }) => state)).toEqual(["open", "done", "set-aside", "set-aside", "open"]);
  });
});

describe("limits", () => {
  async function expectPause(reason, stop) {
    expect((await agent.stop(stop)).kind).toBe("let-go");
    expect(agent.status()).toMatchObject({ status: "paused", pauseReason: reason });
  }

  test("the round cap pauses, and the person can resume", async () => {
    await working({ maxRounds: 1 });
    await expectSentBack("round 1 of 1");
    await expectPause("round-cap");
    resumeRun(agent.scene());
    await expectSentBack("round 1 of 1");
  });

  test("repeating the same call is no progress", async () => {
    await working();
    for (let round = 0; round < 3; round++) {
      await agent.shell("npm test || true");
      await expectSentBack("not finished");
    }
    await expectPause("no-progress");
  });

  test("the same failure three times pauses", async () => {
    await working();
    for (let round = 0; round < 3; round++) await agent.shell("npm test", 1);
    await expectPause("repeated-error");
  });

  test("after an abort the agent may stop, for a while", async () => {
    await working();
    await agent.tell({ type: "abort" });
    expect((await agent.stop()).kind).toBe("let-go");
    later(31_000);
    await expectSentBack("not finished");
  });

  test.each([
    ["token-budget", { maxTokens: 100 }, () => agent.tell({ type: "usage", tokens: 100 })],
    ["time-budget", { maxDurationMs: 60_000 }, () => later(60_000)],
  ])("a spent %s gives one round to wrap up", async (reason, limit, spend) => {
    await working({ kind: "autopilot", ...limit });
    await spend();
    await expectSentBack("Start nothing new");
    await expectPause(reason);
  });

  test("failed turns are retried with back-off, unless a retry is useless", async () => {
    await working({ kind: "autopilot" });
    const wait = async (error) => (await agent.stop({ error })).afterMs / 1000;
    const first = await wait({ message: "socket hang up" });
    expect(Math.abs(first - 10)).toBeLessThanOrEqual(2);
    expect(Math.abs((await wait({ message: "busy", status: 429 })) - 80)).toBeLessThanOrEqual(16);
    expect(await wait({ message: "overloaded", retryAfterMs: 900_000 })).toBe(900);
    await expectPause("retries-exhausted", { error: { message: "timeout" } });
    resumeRun(agent.scene());
    await expectPause("turn-failed", { error: { message: "invalid API key", status: 401 } });
  });

  test("silence is a stall, but later while a tool runs", async () => {
    await working({ kind: "autopilot" });
    const call = agent.begin("bash", { command: "npm run build" });
    expect(answerStall(agent.scene(), Date.now() + 301_000)).toBeUndefined();
    await call.end({ exitCode: 0 });
    expect(answerStall(agent.scene(), Date.now() + 301_000).message).toContain("Goal: Fix the parser");
  });

  test("autopilot is dropped after a silent day", async () => {
    await working({ kind: "autopilot" });
    later(25 * 3_600_000);
    expect(agent.status().status).toBe("cancelled");
  });
});

describe("sessions", () => {
  test("a run from the command line goes to the next session, not to a sub-agent or a second one", async () => {
    await startRun(outside(), { goals: ["Fix it"] });
    await agentOn(machine, { session: "child", child: true }).tell({ type: "start" });
    expect((await agent.tell({ type: "start" })).context).toContain("Goal: Fix it");
    await agentOn(machine, { session: "s2" }).tell({ type: "start" });
    expect(statusesIn(outside()).map(({ session }) => session)).toEqual(["test:s1"]);
    expect((await agent.tell({ type: "compaction" })).context).toContain("Goal: Fix it");
    await expect(agent.start()).rejects.toThrow("already has the run");
  });

  test("evidence does not move with a run, or come from a sub-agent", async () => {
    await working();
    await agent.shell("npm test");
    const next = agentOn(machine, { session: "s2" });
    await next.prompt("/omx-resume");
    const child = agentOn(machine, { session: "s2", agent: "a1" });
    await child.shell("npm test");
    expect(await child.stop()).toEqual({ kind: "let-go" });
    expect(() => cancelRun(child.scene())).toThrow("only read the status");
    await expectSentBack("run `npm test`", next);
  });

  test("a fork inherits evidence, and gets its own id at its first change", async () => {
    await working();
    await agent.shell("npm test");
    const fork = agentOn(machine, { session: "s2" });
    await fork.tell({ type: "fork", from: "s1" });
    const { id } = agent.status();
    expect(fork.status().id).toBe(id);
    await expectDone(fork);
    expect([fork.status().id, agent.status().status]).toEqual([`${id}.1`, "running"]);
  });

  test("an event that is repeated counts once", async () => {
    await agent.start();
    const repeating = agentOn(machine, { id: "same" });
    for (const _ of [1, 2]) await repeating.tell({ type: "usage", tokens: 5 });
    expect(agent.status().tokens).toBe(5);
  });

  test("prompts start, show and cancel a run", async () => {
    expect((await agent.prompt('/omx-loop don\'t "break" it --verify npm test')).context).toContain("`npm test` exits");
    expect(await agent.prompt("/omx-status")).toMatchObject({
      handled: true,
      notice: expect.stringContaining("break"),
    });
    await agent.prompt("what does /omx-cancel do?");
    expect(agent.status().status).toBe("running");
    expect((await agent.prompt("/omx-cancel")).notice).toContain("cancelled");
    expect((await agent.prompt("/omx-loop")).notice).toContain("needs a goal");
    expect(requestIn("a --verify 'x --plan y' --research --max-rounds=3")).toMatchObject({
      goals: ["a"],
      verify: ["x --plan y"],
      research: true,
      maxRounds: 3,
    });
  });

  test("the agent cannot give the person's orders", async () => {
    await working();
    expect((await agent.shell("omx-policy run cancel")).verdict).toBe("deny");
    expect((await agent.use("scheduler_create", { prompt: "/omx-cancel" })).decision.rule).toBe("run-order");
    expect((await agent.shell("openclaw gateway call autopilot.cleanup")).verdict).toBe("deny");
    expect((await agent.shell("omx-policy run status && grep omx-cancel README.md")).verdict).toBe("allow");
  });

  test("no tool of any session can deliver an order, but the agent can speak of one", async () => {
    await working();
    const input = { message: "/omx-approve" };
    for (const who of [agent, agentOn(machine, { session: "s2" })])
      for (const tool of ["send_message", "SendMessage", "Skill", "use_tool", "create_goal"])
        expect((await who.use(tool, input)).decision.rule).toBe("run-order");
    for (const tool of ["AskUserQuestion", "TodoWrite"]) expect((await agent.use(tool, input)).verdict).toBe("allow");
    expect((await agent.write("README.md", "Type /omx-approve")).verdict).toBe("allow");
  });

  test("secrets stay out of the log", async () => {
    await working({ goals: ["Log in with PASSWORD=hunter2hunter2"] });
    await agent.shell("API_TOKEN=abcd1234efgh npm test");
    expect(readFileSync(join(runsFolder(outside()), "events.jsonl"), "utf8")).not.toMatch(/hunter2|abcd1234/);
  });

  test("a log of format 1 can be read", () => {
    mkdirSync(runsFolder(outside()), { recursive: true });
    copyFileSync(
      join(import.meta.dirname, "../../../../fixtures/runs/version-1.jsonl"),
      join(runsFolder(outside()), "events.jsonl"),
    );
    expect(statusesIn(outside())).toMatchObject([{ status: "done", rounds: 1, evidence: [{ command: "npm test" }] }]);
  });
});

describe("WORKFLOW.md", () => {
  const front =
    "autopilot:\n  max_retries: 0\n  workspace: {}\n  validation:\n    commands:\n      - { id: a, command: node check.cjs }\n";
  const state = () => outside().config.folders.state;
  const ran = () => existsSync(join(machine.workspace, "ran.log"));
  beforeEach(() => {
    put({
      "WORKFLOW.md": `\uFEFF---\n${front}---\n# Notes`.replaceAll("\n", "\r\n"),
      "check.cjs": 'require("fs").writeFileSync("ran.log", "");',
    });
  });
  const trust = () => trustFile(state(), join(machine.workspace, "WORKFLOW.md"), front);

  test("its commands run once it is trusted", async () => {
    await expect(agent.start({ kind: "autopilot" })).rejects.toThrow("omx-policy trust");
    trust();
    const { warnings, limits } = await agent.start({ kind: "autopilot" });
    expect([warnings.join(" "), limits.maxRetries]).toEqual([expect.stringContaining("no effect: workspace"), 0]);
    await agent.write();
    await expectDone();
    expect(ran()).toBe(true);
  });

  test.each([
    ["its trust has ended", () => put({ "WORKFLOW.md": `---\n${front}  version: 1\n---\n` })],
    ["it is broken", () => put({ "WORKFLOW.md": "---\nautopilot: [\n---\n" })],
    ["the policy forbids them", () => put({ ".omx-policy.json": '{"rules":[{"verdict":"deny","command":"node"}]}' })],
  ])("they do not run once %s", async (_, change) => {
    trust();
    await working({ kind: "autopilot" });
    change();
    await expectSentBack("node check.cjs");
    expect(ran()).toBe(false);
  });

  test.each([
    ["---\nautopilot:\n  version: 1\n  max_retries: many\n---\n", ":4: autopilot.max_retries: must be"],
    ["---\nautopilot:\n  a: 1\n  a: 2\n---\n", ":4: Map keys must be unique"],
    ["---\nautopilot:\n  version: 1\n", "no closing ---"],
    ["\n \n---\nautopilot:\n  version: 2\n---\n", ":5"],
  ])("%j is refused with its line", (text, message) => {
    put({ "WORKFLOW.md": text });
    expect(() => readWorkflow(machine.workspace, state())).toThrow(message);
  });
});

describe("lifecycle", () => {
  const note = (phase) => recordNote(agent.scene(), phase, `The ${phase} note`);

  test("no phase is skipped, and only plans are written before approval", async () => {
    await agent.start({ kind: "lifecycle", hasNoteTools: true });
    expect(() => note("plan")).toThrow("in its define phase");
    expect(() => approveRun(outside())).toThrow("no plan yet");
    note("define");
    note("plan");
    expect((await agent.stop()).notice).toContain("for you to approve");
    for (const refused of [
      await agent.write(),
      await agent.shell("npm run build"),
      await agentOn(machine, { session: "c", child: true }).write(),
    ])
      expect(refused.decision.rule).toBe("plan-not-approved");
    for (const allowed of [await agent.write("plans/a.md"), await agent.shell("mkdir -p .omx/plans && git log | head")])
      expect(allowed.verdict).toBe("allow");
    approveRun(outside());
    await expectSentBack("Make the change");
    await agent.write();
    await agent.shell("npm test || true");
    expect(() => note("review")).toThrow("in its verify phase");
    await agent.shell("npm test");
    expect(() => note("review")).toThrow("Read the change");
    await agent.read();
    note("review");
    await agent.write();
    expect([agent.status().phase, agent.status().notes.review]).toEqual(["verify", undefined]);
    await agent.shell("npm test");
    await agent.shell("git diff");
    note("review");
    await agent.shell("git commit -am fix");
    note("ship");
    expect(note("learn").status).toBe("done");
    expect(memoryIn(outside())).toMatchObject([{ text: "The learn note" }]);
    expect((await agent.prompt("/omx-loop more")).context).toContain("The learn note");
  });

  test("the lock holds while a resumed run waits for its session", async () => {
    await agent.start({ kind: "lifecycle" });
    resumeRun(outside());
    expect((await agent.write()).decision.rule).toBe("plan-not-approved");
  });

  test("the lock holds on a session that has lost the run to another", async () => {
    await agent.start({ kind: "lifecycle" });
    resumeRun(outside());
    await agentOn(machine, { session: "s2" }).tell({ type: "start" });
    expect((await agent.write()).decision.rule).toBe("plan-not-approved");
  });

  describe("a plan that has changed since it was shown", () => {
    beforeEach(async () => {
      await agent.start({ kind: "lifecycle", hasNoteTools: true });
      note("define");
      recordNote(agent.scene(), "plan", "Plan A");
      statusesIn(outside());
      recordNote(agent.scene(), "plan", "Plan B");
    });

    test("is refused once, although the agent has looked at the status", async () => {
      agent.status();
      await agent.shell("omx-policy run status", 0, () => statusesIn(outside()));
      expect(() => approveRun(outside())).toThrow(/has changed.*\nPlan B/);
      expect((await agent.write()).verdict).toBe("deny");
      expect(statusLines(approveRun(outside()))).toContain("Plan B");
    });

    test.each([
      ["run status", () => statusesIn(outside())],
      ["/omx-status", () => agent.prompt("/omx-status")],
    ])("is approved after %s", async (_, look) => {
      await look();
      expect((await agent.prompt("/omx-approve")).notice).toContain("You approved this plan:\nPlan B");
    });
  });

  describe("a plan that is approved", () => {
    const PLAN = "## Define\nA bug\n## Plan\n- [ ] Fix it\n- [ ] Test it\n";
    let file;
    beforeEach(async () => {
      file = `.omx/plans/${(await agent.start({ kind: "lifecycle" })).id}.md`;
      await agent.write(file, PLAN);
      await agent.prompt("/omx-approve");
    });

    test.each([
      ["rewritten", PLAN.replace("Fix it", "Drop the feature")],
      ["extended", `${PLAN}- [ ] Drop the database\n`],
      ["cut", PLAN.replace("- [ ] Test it\n", "")],
    ])("needs approval again once it is %s", async (_, text) => {
      expect((await agent.write(file, text)).context).toContain("approve");
      expect((await agent.write()).decision.rule).toBe("plan-not-approved");
      expect((await agent.prompt("/omx-approve")).notice).toContain(text.split("## Plan\n")[1].trim());
      expect((await agent.write()).verdict).toBe("allow");
    });

    test("has to be written again if a script removes it", async () => {
      put({ [file]: "## Define\nA bug\n" });
      await expectSentBack('under "## Plan"');
    });

    test("may be ticked off, and be followed by a record of the work", async () => {
      await agent.write(
        file,
        "## Define\r\nA bug\r\n## Plan\r\n- [x] Fix it\r\n- [ ] Test it (blocked: no network)\r\n\r\n## Build\r\nDone",
      );
      expect((await agent.write()).verdict).toBe("allow");
    });
  });

  test("a plan that is revised through the tool for notes needs approval again", async () => {
    await agent.start({ kind: "lifecycle", hasNoteTools: true });
    for (const phase of ["define", "plan"]) note(phase);
    approveRun(outside());
    expect(recordNote(agent.scene(), "plan", "Plan B").planToApprove).toBe("Plan B");
    expect((await agent.write()).decision.rule).toBe("plan-not-approved");
  });

  test("with tools for notes, a plan file holds none", async () => {
    await agent.start({ kind: "lifecycle", hasNoteTools: true });
    await agent.write("plans/a.md", "## Define\nA bug\n");
    await expectSentBack("as the note of the Define phase");
  });

  test("without tools for notes, they are sections of the plan file", async () => {
    const { id } = await agent.start({ kind: "lifecycle" });
    let text = "";
    const add = (section) => {
      text += section;
      return agent.write(`.omx/plans/${id}.md`, text);
    };
    expect((await add("## Define\nA bug\n## Plan\nFix it\n## Review\nFine\n")).context).toContain("approve");
    await agent.prompt("/omx-approve");
    await agent.write();
    await agent.shell("npm test");
    await agent.read();
    await expectSentBack("written too early");
    await add("I read it.\n");
    await agent.shell("git status");
    await add("## Ship\nIn the work tree\n## Learn\nDates are hard\n");
    expect(agent.status()).toMatchObject({ status: "done", notes: { plan: "Fix it", learn: "Dates are hard" } });
  });
});
