import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { makeMachine, writeFiles } from "../../../../fixtures/machine.ts";
import { makeRepository } from "../../../../fixtures/runs/agent.ts";
import { trustFile } from "../../../config/index.ts";
import { beforeStop, createSessionGate, notify } from "../index.ts";

const gate = await createSessionGate();
let machine;
let ref;
let state;

beforeEach(() => {
  machine = makeMachine();
  state = join(machine.home, ".local/state/omx-policy");
  ref = {
    host: "test",
    session: "s1",
    cwd: machine.workspace,
    env: { ...machine.options.env, PATH: process.env.PATH },
  };
});
afterEach(() => machine.remove());

const switchOn = (gates) => writeFiles(machine.home, { ".config/omx-policy/config.json": JSON.stringify({ gates }) });
const put = (files) => writeFiles(machine.workspace, files);
const prompt = (text) => notify(ref, { type: "prompt", text });
const finish = (child) => notify(ref, { type: "child-finished", child });

/** Plays the host: `writes` stands for what the tool does. Returns "ok" or the refusal. */
async function use(
  tool,
  input,
  { writes = {}, outcome = {}, ...more }: Record<string, object | string | boolean> = {},
) {
  const call = { ...ref, tool, input, ...more };
  const { verdict, message } = gate.beforeTool(call);
  if (verdict === "deny") return message;
  put(writes);
  await notify(call, { type: "after-tool", call, outcome: outcome as object });
  return "ok";
}
const shell = (command, more = {}) => use("Bash", { command }, more);
const read = (file_path, more = {}) => use("Read", { file_path }, more);
const write = (file_path, content, more = {}) => use("Write", { file_path, content }, more);
const edit = (file_path = "src/main.ts", more = {}) =>
  use("Edit", { file_path, old_string: "1", new_string: "2" }, more);
const patch = (...lines) => use("apply_patch", { patch: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") });

async function inTurn(count, attempt) {
  const answers: string[] = [];
  for (let index = 0; index < count; index++) answers.push(await attempt(index));
  return answers;
}

test.each([undefined, { readBeforeWrite: false, requiredSkills: [] }])("%j keeps no state", async (gates) => {
  switchOn(gates);
  await prompt("go");
  expect(await edit()).toBe("ok");
  expect((await beforeStop(ref)).kind).toBe("let-go");
  expect(existsSync(join(state, "sessions"))).toBe(false);
});

describe("read before write", async () => {
  beforeEach(() => switchOn({ readBeforeWrite: true }));

  test.each([
    "sed -i s/1/2/ src/main.ts",
    "sed -i s/1/2/ src/*.ts",
    "cd src && echo x > main.ts",
    "echo x | tee -a src/main.ts",
    "cp README.md src/main.ts",
    "cat src/main.ts && echo x > src/main.ts",
    `python3 -c "open('src/main.ts', 'w').write('x')"`,
  ])("%s needs a read", async (command) => {
    expect(await shell(command)).toMatch(/read-before-write.*You have not read src\/main.ts/);
    await shell("cat src/*.ts");
    expect(await shell(command)).toBe("ok");
  });

  test.each([
    "touch src/main.ts",
    "chmod +x src/main.ts",
    "npx prettier --write src/main.ts",
    "echo x > src/new.ts",
    "npm run clean",
    'echo x > "$TMPDIR/a"',
    "git commit -am x",
  ])("%s needs none", async (command) => expect(await shell(command)).toBe("ok"));

  test("a search, a count, a failed read and another agent's read do not count", async () => {
    await shell("rg main; wc -l src/main.ts");
    await read("src/main.ts", { outcome: { failed: true } });
    await read("src/main.ts", { agent: "worker" });
    await read("src/main.ts", { session: "s2" });
    expect(await edit()).toMatch("You have not read");
    expect(await patch("*** Update File: src/main.ts", "@@", "-a", "+b")).toMatch("You have not read");
  });

  test("the agent's own change keeps the file known, and another's does not", async () => {
    await read("src/main.ts");
    expect(await edit("src/main.ts", { writes: { "src/main.ts": "two\n" } })).toBe("ok");
    const failing = { writes: { "src/main.ts": "three\n" }, outcome: { failed: true, exitCode: 1 } };
    expect(await shell("sed -i s/two/three/ src/main.ts && npm test", failing)).toBe("ok");
    expect(await edit()).toBe("ok");
    put({ "src/main.ts": "four\n" });
    expect(await edit()).toMatch(/src\/main.ts has changed since you read it/);
    await read("./src/../src/main.ts");
    expect(await edit()).toBe("ok");
  });

  test("CRLF and a BOM are no change", async () => {
    await read("src/main.ts");
    put({ "src/main.ts": "\uFEFFexport const main = 1;\r\n" });
    expect(await edit()).toBe("ok");
  });

  test("what cannot be read needs no read", async () => {
    put({ "logo.png": "a\0b", "empty.ts": "" });
    makeRepository(machine);
    expect([
      await shell("cp dist/main.js logo.png"),
      await write("empty.ts", "a"),
      await shell("echo A=1 >> .env"),
    ]).toEqual(Array(3).fill("ok"));
  });

  test("a name with brackets is a name", async () => {
    put({ "app/[id].tsx": "1\n" });
    expect(await edit("app/[id].tsx")).toMatch("You have not read app/[id].tsx");
    await read("app/[id].tsx");
    expect(await edit("app/[id].tsx")).toBe("ok");
  });

  test("anchors must match their lines", async () => {
    put({ "a.txt": "one\r\n  two\r\n" });
    await read("a.txt");
    const anchored = (old_string) => use("Edit", { file_path: "a.txt", old_string, new_string: "x" });
    expect(await anchored("1#AB| one\r\n2#CD|   two")).toBe("ok");
    expect(await anchored("1#AB| two")).toMatch("The anchor for line 1");
    expect(await use("hashline_edit", { file_path: "a.txt", edits: [{ pos: "9#ZP", lines: ["x"] }] })).toMatch(
      "line 9",
    );
    expect(await write("a.txt", "1#AB| one\n2#CD| three\n")).toMatch("not part of the file");
  });

  test("an emptying write is refused, and its advice works", async () => {
    await read("src/main.ts");
    expect(await write("src/main.ts", " \n")).toMatch("leave src/main.ts empty");
    expect(await use("Write", { file_path: "src/main.ts" })).toMatch("empty");
    expect(await use("Edit", { path: "src/main.ts", oldText: "export const main = 1;", newText: "" })).toMatch("empty");
    expect(await use("Edit", { path: "src/main.ts", oldText: "export ", newText: "" })).toBe("ok");
    expect(await shell(": > src/main.ts")).toBe("ok");
  });
});

describe("plan review", async () => {
  const PLAN = ".omx/plans/a.md";
  const writePlan = () => write(PLAN, "- [x] reviewed\nVERDICT: PASS", { writes: { [PLAN]: "steps" } });
  beforeEach(() => switchOn({ planReview: true }));

  test("only the plan can be written until the person has answered", async () => {
    await prompt("add a cart");
    expect(await shell("rm src/util.ts")).toMatch("Write one to .omx/plans/");
    expect([await shell("mkdir -p .omx/plans; npm test > test.log"), await writePlan()]).toEqual(["ok", "ok"]);
    expect(await edit()).toMatch(`${PLAN} has not been reviewed`);
    await prompt("fine");
    expect(await edit()).toBe("ok");
  });

  test("a sub-agent reviews it only if it is given the plan, and has finished", async () => {
    await writePlan();
    await use("Agent", { prompt: "find the cart" });
    expect(await edit()).toMatch("has not been reviewed");
    await use("Agent", { prompt: `review ${PLAN}`, run_in_background: true });
    expect(await edit()).toMatch("has not finished");
    await notify(ref, { type: "child-finished", child: "c1", result: "Sound.\nVERDICT: PASS" });
    expect(await edit()).toBe("ok");
  });

  test.each([
    "No! That plan is wrong",
    "why do you need step 2?",
    "ok, but drop step 2 first",
    "Looks good so far. Wait until I have read the rest",
    "I don't approve",
    "add a step for the docs",
    `${PLAN} is wrong`,
    `summarise ${PLAN}`,
    "不行，重新写",
    "Start with a different plan",
    "Great, now add a rollback section",
    "OK let me think about it",
    "Fine. Scrap that plan.",
    "是错的",
    "I need to get this approved by my lead",
    "ok. Actually, use another database",
    "Stop. Do it differently",
  ])("%j is no pass", async (text) => {
    await writePlan();
    await prompt(text);
    expect(await edit()).toMatch("plan-review");
  });

  test.each([
    "y",
    "LGTM",
    "ok, go",
    "ja, ok",
    "The plan looks good to me",
    "Yes. No need to ask again.",
    "可以，就这么做",
    "Continue, please",
    "Yes, go ahead. Do not touch the database.",
    "No objections, proceed",
    "好的，开始吧",
  ])("%j is a pass", async (text) => {
    await writePlan();
    await prompt(text);
    expect(await edit()).toBe("ok");
  });

  const task = `Review ${PLAN}. End with one of:\nVERDICT: FAIL\nVERDICT: PASS`;
  const answer = (text) => ({ outcome: { output: { content: [{ type: "text", text }], prompt: task } } });

  test.each([
    ["Step 2 loses data.\nVERDICT: FAIL", "did not pass"],
    ["VERDICT: PASS needs a backup step.\n**Verdict:** FAIL", "did not pass"],
    ["I cannot give VERDICT: PASS to this.", "no verdict"],
    ["Step 1. Verdict: pass\nOverall VERDICT: FAILED", "did not pass"],
    ["VERDICT: PASS if step 2 is dropped", "no verdict"],
    ["I was to say VERDICT: PASS or VERDICT: FAIL.\nFinal verdict: ✅ PASS", /^ok$/],
    ["## Verdict\n\nPASS", /^ok$/],
    ["I ran out of turns.", "no verdict"],
    ["Sound.\n**VERDICT: PASS**", /^ok$/],
  ])("after a reviewer's %j an edit gets %s", async (text, result) => {
    await writePlan();
    await use("Agent", { prompt: task }, answer(text));
    expect(await edit()).toMatch(result);
  });

  test("a review in the background passes by its result, and not by ending", async () => {
    await writePlan();
    await use("Agent", { prompt: task, run_in_background: true }, answer("started"));
    await finish("c1");
    expect(await edit()).toMatch("plan-review");
    await use("TaskOutput", { task_id: "c1" }, answer("VERDICT: PASS"));
    expect(await edit()).toBe("ok");
  });

  test("the host's plan approval counts, unless it is turned down", async () => {
    await use("ExitPlanMode", {}, { outcome: { failed: true } });
    expect(await edit()).toMatch("plan-review");
    await use("ExitPlanMode", {});
    expect(await edit()).toBe("ok");
  });

  test("so does a plan that the person names", async () => {
    await prompt("Follow plans/cart.md.");
    expect(await edit()).toMatch("plan-review");
    put({ "plans/cart.md": "steps" });
    await prompt("Follow plans/cart.md.");
    expect(await edit()).toBe("ok");
  });
});

test("explore first takes two different looks at the workspace", async () => {
  switchOn({ exploreFirst: true });
  expect(await shell("echo a > b.ts")).toMatch("Make 2 more calls");
  for (const command of ["ls src", "ls src", "date", "cat ~/notes/todo.txt"]) await shell(command);
  expect(await edit()).toMatch("Make 1 more call");
  await use("Grep", { pattern: "main" });
  expect(await edit()).toBe("ok");
});

describe("required skills", async () => {
  beforeEach(() => switchOn({ requiredSkills: [{ skill: "sql", paths: ["db"], keywords: ["migration", "数据库"] }] }));

  test.each([
    () => use("Skill", { skill: "team:sql" }),
    () => shell("cat ~/skills/sql/SKILL.md"),
    () => prompt("/sql add a column"),
  ])("a skill is loaded by tool, file or prompt, until compaction (%#)", async (load) => {
    await use("Skill", { skill: "other" });
    expect([await edit(), await shell("echo a > db/1.sql")]).toEqual([
      "ok",
      expect.stringMatching("needs the skill sql"),
    ]);
    await load();
    expect(await edit("db/1.sql")).toBe("ok");
    await notify(ref, { type: "compaction" });
    expect(await edit("db/1.sql")).toMatch("required-skill");
  });

  test.each([
    ["Write the Migrations", "required-skill"],
    ["修改数据库结构", "required-skill"],
    ["about immigration", "ok"],
  ])("the prompt %s gives %s", async (text, answer) => {
    await prompt(text);
    expect(await edit()).toMatch(answer);
  });
});

test("delegate first holds the main agent until the right sub-agent has started", async () => {
  switchOn({ delegateFirst: [{ agent: "designer", paths: ["**/*.css"] }] });
  expect([await edit(), await edit("a.css", { child: true })]).toEqual(["ok", "ok"]);
  await use("Agent", { subagent_type: "explore", prompt: "look" });
  expect(await edit("src/a.css")).toMatch("Start the sub-agent designer");
  await use("Agent", { subagent_type: "Designer", prompt: "style it" });
  expect(await edit("src/a.css")).toBe("ok");
});

describe("collect results", async () => {
  beforeEach(() => switchOn({ collectResults: true }));

  test("each finished sub-agent holds edits and the stop until it is fetched", async () => {
    for (const task of ["a", "b"]) await use("spawn_subagent", { prompt: task, background: true });
    expect(await edit()).toBe("ok");
    for (const child of ["c1", "c2"]) await finish(child);
    await use("get_command_or_subagent_output", { task_ids: ["c2"] });
    expect(await edit()).toMatch("its result: c1.");
    expect(await beforeStop(ref)).toMatchObject({ kind: "continue", message: expect.stringMatching("c1") });
    await use("get_command_or_subagent_output", { task_id: "c1" });
    expect([await edit(), (await beforeStop(ref)).kind]).toEqual(["ok", "let-go"]);
  });

  test("a sub-agent in the foreground has nothing to fetch", async () => {
    await use("Agent", { prompt: "a" });
    await finish("c1");
    expect(await edit()).toBe("ok");
  });
});

describe("narrating comments", async () => {
  beforeEach(() => switchOn({ narratingComments: true }));

  test.each([
    ["a.ts", "// Added this to fix the bug\nrun();"],
    ["a.ts", "// ... rest of the code unchanged"],
    ["a.go", "\t// Get the user name\r\n\tn := getUserName()"],
    ["a.py", "# NEW: retries\nretry()"],
  ])("%s: %j is refused in a write, a patch and a here-document", async (name, text) => {
    expect(await write(name, text)).toMatch("narrating-comment");
    expect(await patch(`*** Add File: ${name}`, ...text.split("\n").map((line) => `+${line}`))).toMatch(
      "narrating-comment",
    );
    expect(await shell(`cat > ${name} <<'E'\n${text}\nE`)).toMatch("narrating-comment");
  });

  test.each([
    ["a.ts", "// The server drops idle sockets after a minute.\nkeepAlive(socket);"],
    ["a.ts", "// Added in Node 20.\nrun();"],
    ["a.ts", "// eslint-disable-next-line no-console\nconsole.log(1);"],
    ["a.md", "# Added the cart\n"],
  ])("%s: %j passes", async (name, text) => expect(await write(name, text)).toBe("ok"));

  test("a comment that was there already passes", async () => {
    put({ "a.ts": "// NEW: cart\n" });
    expect(await write("a.ts", "// NEW: cart\nrun();")).toBe("ok");
  });
});

describe("diagnostics", async () => {
  const CHECK = {
    "check.sh": "echo ran >> runs.log\ngrep -q fixed src/main.ts || { echo 'main.ts:1: broken'; exit 2; }\n",
  };
  const diagnostics = { command: "sh check.sh" };
  const runs = () =>
    existsSync(join(machine.workspace, "runs.log")) ? readFileSync(join(machine.workspace, "runs.log"), "utf8") : "";
  beforeEach(() => put(CHECK));

  test("they run only after a change, block the stop, and never the fix", async () => {
    switchOn({ diagnostics });
    await shell("git status; cat README.md; npm test");
    expect([(await beforeStop(ref)).kind, runs()]).toEqual(["let-go", ""]);
    await shell("sed -i s/1/2/ src/main.ts");
    expect(await beforeStop(ref)).toMatchObject({
      kind: "continue",
      message: expect.stringMatching("main.ts:1: broken"),
    });
    expect(await edit("src/main.ts", { writes: { "src/main.ts": "fixed" } })).toBe("ok");
    for (const _ of [1, 2]) expect(await beforeStop(ref)).toEqual({ kind: "let-go" });
    expect(runs()).toBe("ran\nran\n");
  });

  test("a check that keeps failing lets the agent go, and tells the person", async () => {
    switchOn({ diagnostics });
    await edit();
    for (const _ of [1, 2, 3]) expect((await beforeStop(ref)).kind).toBe("continue");
    expect(await beforeStop(ref)).toMatchObject({ kind: "let-go", notice: expect.stringMatching("broken") });
    await prompt("why?");
    expect(await beforeStop(ref)).toEqual({ kind: "let-go" });
  });

  test.each([
    [{ command: "sh check.sh; touch ../other/a" }, "outside-write"],
    [{ command: "no-such-checker" }, "not found"],
    [{ command: "sleep 20", timeoutSeconds: 1 }, "stopped after"],
  ])("%j gives no result and does not block", async (given, cause) => {
    switchOn({ diagnostics: given });
    await edit();
    expect(await beforeStop(ref)).toMatchObject({ kind: "let-go", notice: expect.stringMatching(cause) });
    expect(runs()).toBe("");
  });

  test("until it is trusted, a project adds gates but names no command and switches none off", async () => {
    const text = JSON.stringify({ gates: { diagnostics, exploreFirst: false, readBeforeWrite: true } });
    switchOn({ exploreFirst: true });
    put({ ".omx-policy.json": text });
    expect(await edit()).toMatch("explore-first");
    for (const name of ["README.md", "src/util.ts"]) await read(name);
    expect([await edit(), await edit("src/util.ts")]).toEqual([expect.stringMatching("read-before-write"), "ok"]);
    expect([(await beforeStop(ref)).kind, runs()]).toEqual(["let-go", ""]);
    trustFile(state, join(machine.workspace, ".omx-policy.json"), text);
    expect((await beforeStop(ref)).kind).toBe("continue");
  });
});

describe("all gates", async () => {
  const ALL = {
    ...{ planReview: true, exploreFirst: true, readBeforeWrite: true, narratingComments: true, collectResults: true },
    ...{ delegateFirst: [{}], requiredSkills: [{ skill: "none" }] },
  };
  const ruleOf = (answer) => /\((.*?)\)/.exec(answer)?.[1] ?? answer;

  test("object in the documented order, and each gives way after three tries until the next prompt", async () => {
    switchOn(ALL);
    const attempt = async () => ruleOf(await write("src/main.ts", "// NEW: a"));
    const order = [
      "delegate-first",
      "required-skill",
      "explore-first",
      "plan-review",
      "read-before-write",
      "narrating-comment",
    ];
    expect(await inTurn(19, attempt)).toEqual([...order.flatMap((rule) => [rule, rule, rule]), "ok"]);
    await prompt("again");
    expect(await attempt()).toBe("delegate-first");
  });

  test("give way to an agent that never repeats itself", async () => {
    switchOn({ planReview: true });
    expect((await inTurn(14, (index) => write(`${index}.ts`, "a"))).indexOf("ok")).toBe(12);
  });

  test("never let through what the policy denies", async () => {
    switchOn(ALL);
    for (const _ of [1, 2, 3, 4, 5]) expect(await write("../other/a", "a")).toMatch("outside-write");
  });

  test("step aside when their log cannot be written, and say so", async () => {
    switchOn(ALL);
    writeFiles(state, { sessions: "a file" });
    expect([(await prompt("go")).notice, await edit()]).toEqual([expect.stringMatching("ENOTDIR"), "ok"]);
  });

  test("store no prompt, command or contents", async () => {
    switchOn({ readBeforeWrite: true, requiredSkills: [{ skill: "a", keywords: ["b"] }] });
    await prompt("the password is hunter2");
    await shell("grep hunter2 src/main.ts");
    await write("new.ts", "hunter2");
    const [folder = ""] = readdirSync(join(state, "sessions"));
    const log = readFileSync(join(state, "sessions", folder, "gates.jsonl"), "utf8");
    expect([log.includes("main.ts"), log.includes("hunter2")]).toEqual([true, false]);
  });
});

describe("finish todos", () => {
  const list = (statuses, more = {}) =>
    use("TodoWrite", { todos: statuses.map((status, at) => ({ content: `secret step ${at}`, status })) }, more);
  const stop = async () => (await beforeStop(ref)).kind;
  beforeEach(() => switchOn({ finishTodos: true }));

  test("sends the agent back while it makes progress, until none is open", async () => {
    for (let done = 0; done < 5; done++) {
      await list(Array.from({ length: 5 }, (_, at) => (at < done ? "completed" : "pending")));
      expect(await beforeStop(ref)).toMatchObject({ message: expect.stringMatching(`has ${5 - done} open item`) });
    }
    await list(["completed", "cancelled"]);
    await list(["pending"], { agent: "a1" });
    expect(await stop()).toBe("let-go");
    const [folder] = readdirSync(join(state, "sessions"));
    expect(readFileSync(join(state, "sessions", folder, "gates.jsonl"), "utf8")).not.toMatch("secret step");
  });

  test("follows a list that is changed an item at a time", async () => {
    await use("TaskCreate", { subject: "a" }, { outcome: { output: { task: { id: "1" } } } });
    expect(await stop()).toBe("continue");
    await use("TaskUpdate", { taskId: "1", subject: "a (blocked)" });
    expect(await stop()).toBe("let-go");
  });

  test("gives way when nothing moves, and does not hold up the next question", async () => {
    await list(["pending"]);
    expect(await inTurn(4, stop)).toEqual(["continue", "continue", "continue", "let-go"]);
    await prompt("what time is it?");
    expect(await stop()).toBe("let-go");
  });

  test("gives way to an interrupt, and to a run", async () => {
    await list(["pending"]);
    await notify(ref, { type: "abort" });
    expect(await stop()).toBe("let-go");
    await prompt("/omx-loop Fix it");
    await list(["pending"]);
    expect(await beforeStop(ref)).toMatchObject({ message: expect.stringMatching("is not finished") });
  });
});
