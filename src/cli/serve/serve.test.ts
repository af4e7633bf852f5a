import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { jsonLines, type LoggedMachine, makeLoggedMachine, parseLines } from "../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../fixtures/machine.ts";

let machine: LoggedMachine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const speaker = () => ({ host: "mine", session: "one", cwd: machine.workspace });
const call = (command, fields = {}) => ({ ...speaker(), tool: "bash", input: { command }, canAsk: true, ...fields });
const answers = (input) => parseLines(machine.run(["serve"], { input }).stdout);
const logged = () => parseLines(machine.run(["log", "--json"]).stdout);

function started() {
  const child = machine.start(["serve"]);
  onTestFinished(() => void child.kill());
  child.stdin.on("error", () => {});
  return child;
}

/** Waits for each answer before it sends more, as a client does. */
function client() {
  const child = started();
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async (request) => {
    child.stdin.write(jsonLines([request]));
    return JSON.parse((await lines.next()).value);
  };
}

test("answers each call in order, and logs it", () => {
  const calls = [call("ls"), call("touch ../a"), call("touch ../a", { canAsk: null }), call("rm -rf /")];
  const results = answers(`\ufeff${jsonLines(calls).replaceAll("\n", "\r\n\r\n").trim()}`);
  expect(results.map(({ verdict }) => verdict)).toEqual(["allow", "ask", "deny", "deny"]);
  expect(logged().map(({ id }) => id)).toEqual(results.map(({ id }) => id));
});

test("refuses a bad line with the cause, and goes on", () => {
  const bad = [
    ['{"tool":', "Line 1 could not be judged: the line is not JSON"],
    ["null", "not a JSON object"],
    [call("rm a", { planmode: true }), 'Did you mean "planMode"?'],
    [call("ls", { canAsk: "false" }), "canAsk: must be true or false"],
    [call("ls", { kind: "shel" }), 'Did you mean "shell"?'],
    [call("rm -rf ~", { tool: "do_it" }), "catastrophe"],
    [call("ls", { cwd: undefined }), "cwd: is missing"],
    [call("ls", { cwd: "shop" }), "working directory"],
    [{ ...speaker(), event: "promt" }, 'Did you mean "prompt"?'],
    [call("x".repeat(17 * 2 ** 20)), "longer than 16 MB"],
  ];
  const lines = bad.map(([line]) => (typeof line === "string" ? line : JSON.stringify(line)));
  const input = Buffer.concat([`${lines.join("\n")}\n`, [0xe9, 0x0a], jsonLines([call("ls")])].map(Buffer.from));
  expect(answers(input)).toMatchObject([
    ...[...bad.map(([, cause]) => cause), "not UTF-8"].map((cause) => ({
      verdict: "deny",
      message: expect.stringContaining(cause),
    })),
    { verdict: "allow" },
  ]);
});

test("notices a change of config", async () => {
  const send = client();
  const ruleUnder = async (config) => {
    writeFiles(machine.workspace, { ".omx-policy.json": config });
    return (await send(call("ls"))).decision.rule;
  };
  expect(await ruleUnder('{ "rules": [{ "verdict": "deny", "command": "ls" }] }')).toBe("project:command:ls");
  expect(await ruleUnder("{")).toBe("config-error");
  expect(await ruleUnder("{}")).toBe("inspect");
});

test("a prompt saves for undo", () => {
  const events = [
    { ...speaker(), event: "start", source: "new" },
    { ...speaker(), event: "prompt" },
  ];
  expect(answers(jsonLines(events))).toEqual([{ ok: true }, { ok: true }]);
  const draft = join(machine.workspace, "draft.md");
  rmSync(draft);
  machine.run(["undo", "last"]);
  expect(readFileSync(draft, "utf8")).toBe("Never added.\n");
});

test("an approved call is remembered, and the log says which asks were followed by the call", () => {
  const asked = (command, callId) => call(command, { callId, remembers: true });
  const results = answers(
    jsonLines([
      asked("zork", "1"),
      { ...asked("zork", "1"), event: "ran" },
      asked("zork", "2"),
      asked("touch ../approved", "3"),
      { ...asked("touch ../approved", "3"), event: "ran" },
      asked("touch ../refused", "4"),
      call("touch ../from-a-silent-host"),
      { ...speaker(), event: "prompt" },
      asked("touch ../still-open", "5"),
    ]),
  );
  expect(results[2].decision.rule).toBe("remembered");
  expect(logged().map(({ ran }) => ran)).toEqual([true, undefined, true, false, undefined, undefined]);
  expect(machine.run(["log", results[5].id]).stdout).toContain("the call did not run");
  for (const files of [[], [machine.folder]])
    expect(JSON.parse(machine.run(["report", "--json", ...files]).stdout).asks).toEqual({
      ran: 2,
      didNotRun: 1,
      unknown: 2,
    });
});

test("waits for a reader that is slow, and loses nothing", async () => {
  const [child, count] = [started(), 1500];
  child.stdin.end(jsonLines(Array(count).fill(call("cat README.md src/main.ts"))));
  const countLogged = () => (existsSync(machine.folder) ? logged().length : 0);
  let [before, now] = [0, 0];
  while (now === 0 || now > before) {
    await new Promise((resolve) => setTimeout(resolve, 200));
    [before, now] = [now, countLogged()];
  }
  expect(now).toBeLessThan(count);
  expect(parseLines(await text(child.stdout))).toHaveLength(count);
});

test("ends quietly when its reader leaves, though its input stays open", async () => {
  const child = started();
  child.stdout.destroy();
  child.stdin.write(jsonLines(Array(50).fill(call("ls"))));
  expect(await Promise.all([once(child, "exit"), text(child.stderr)])).toEqual([[0, null], ""]);
  expect(logged()).toHaveLength(1);
});
