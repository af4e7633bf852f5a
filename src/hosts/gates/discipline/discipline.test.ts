import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { makeMachine, writeFiles } from "../../../../fixtures/machine.ts";
import { trustFile } from "../../../config/index.ts";
import { beforeStop, createSessionGate, notify } from "../../session/index.ts";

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
function use(tool, input, { writes = {}, outcome = {}, ...more }: Record<string, object | string | boolean> = {}) {
  const call = { ...ref, tool, input, ...more };
  const { verdict, message } = gate.beforeTool(call);
  if (verdict === "deny") return message;
  put(writes);
  notify(call, { type: "after-tool", call, outcome: outcome as object });
  return "ok";
}
const shell = (command, more = {}) => use("Bash", { command }, more);
const read = (file_path, more = {}) => use("Read", { file_path }, more);
const write = (file_path, content, more = {}) => use("Write", { file_path, content }, more);
const edit = (file_path = "src/main.ts", more = {}) =>
  use("Edit", { file_path, old_string: "1", new_string: "2" }, more);
const patch = (...lines) => use("apply_patch", { patch: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") });

test.each([undefined, { readBeforeWrite: false, requiredSkills: [] }])("%j keeps no state", async (gates) => {
  switchOn(gates);
  prompt("go");
  expect(edit()).toBe("ok");
  expect((await beforeStop(ref)).kind).toBe("let-go");
  expect(existsSync(join(state, "sessions"))).toBe(false);
});

describe("read before write", () => {
  beforeEach(() => switchOn({ readBeforeWrite: true }));

  test.each([
    "sed -i s/1/2/ src/main.ts",
    "sed -i s/1/2/ src/*.ts",
    "cd src && echo x > main.ts",
    "echo x | tee -a src/main.ts",
    "cp README.md src/main.ts",
    "cat src/main.ts && echo x > src/main.ts",
    `python3 -c "open('src/main.ts', 'w').write('x')"`,
  ])("%s needs a read", (command) => {
    expect(shell(command)).toMatch(/read-before-write.*You have not read src\/main.ts/);
    shell("cat src/*.ts");
    expect(shell(command)).toBe("ok");
  });

  test.each([
    "touch src/main.ts",
    "chmod +x src/main.ts",
    "npx prettier --write src/main.ts",
    "echo x > src/new.ts",
    "npm run clean",
    'echo x > "$TMPDIR/a"',
    "git commit -am x",
  ])("%s needs none", (command) => expect(shell(command)).toBe("ok"));

  test("a search, a count, a failed read and another agent's read do not count", () => {
    shell("rg main; wc -l src/main.ts");
    read("src/main.ts", { outcome: { failed: true } });
    read("src/main.ts", { child: true, role: "worker" });
    read("src/main.ts", { session: "s2" });
    expect(edit()).toMatch("You have not read");
    expect(patch("*** Update File: src/main.ts", "@@", "-a", "+b")).toMatch("You have not read");
  });

  test("the agent's own change keeps the file known, and another's does not", () => {
    read("src/main.ts");
    expect(edit("src/main.ts", { writes: { "src/main.ts": "two\n" } })).toBe("ok");
    const failing = { writes: { "src/main.ts": "three\n" }, outcome: { failed: true, exitCode: 1 } };
    expect(shell("sed -i s/two/three/ src/main.ts && npm test", failing)).toBe("ok");
    expect(edit()).toBe("ok");
    put({ "src/main.ts": "four\n" });
    expect(edit()).toMatch(/src\/main.ts has changed since you read it/);
    read("./src/../src/main.ts");
    expect(edit()).toBe("ok");
  });

  test("CRLF and a BOM are no change", () => {
    read("src/main.ts");
    put({ "src/main.ts": "\uFEFFexport const main = 1;\r\n" });
    expect(edit()).toBe("ok");
  });

  test("what cannot be read needs no read", () => {
    put({ "logo.png": "a\0b", "empty.ts": "" });
    expect([shell("cp dist/main.js logo.png"), write("empty.ts", "a"), shell("echo A=1 >> .env")]).toEqual(
      Array(3).fill("ok"),
    );
  });

  test("a name with brackets is a name", () => {
    put({ "app/[id].tsx": "1\n" });
    expect(edit("app/[id].tsx")).toMatch("You have not read app/[id].tsx");
    read("app/[id].tsx");
    expect(edit("app/[id].tsx")).toBe("ok");
  });

  test("anchors must match their lines", () => {
    put({ "a.txt": "one\r\n  two\r\n" });
    read("a.txt");
    const anchored = (old_string) => use("Edit", { file_path: "a.txt", old_string, new_string: "x" });
    expect(anchored("1#AB| one\r\n2#CD|   two")).toBe("ok");
    expect(anchored("1#AB| two")).toMatch("The anchor for line 1");
    expect(use("hashline_edit", { file_path: "a.txt", edits: [{ pos: "9#ZP", lines: ["x"] }] })).toMatch("line 9");
    expect(write("a.txt", "1#AB| one\n2#CD| three\n")).toMatch("not part of the file");
  });

  test("an emptying write is refused, and its advice works", () => {
    read("src/main.ts");
    expect(write("src/main.ts", " \n")).toMatch("leave src/main.ts empty");
    expect(use("Write", { file_path: "src/main.ts" })).toMatch("empty");
    expect(use("Edit", { path: "src/main.ts", oldText: "export const main = 1;", newText: "" })).toMatch("empty");
    expect(use("Edit", { path: "src/main.ts", oldText: "export ", newText: "" })).toBe("ok");
    expect(shell(": > src/main.ts")).toBe("ok");
  });
});

describe("plan review", () => {
  const PLAN = ".omx/plans/a.md";
  const writePlan = () => write(PLAN, "- [x] reviewed\nVERDICT: PASS", { writes: { [PLAN]: "steps" } });
  beforeEach(() => switchOn({ planReview: true }));

  test("only the plan can be written until the person has answered", () => {
    prompt("add a cart");
    expect(shell("rm src/util.ts")).toMatch("Write one to .omx/plans/");
    expect([shell("mkdir -p .omx/plans; npm test > test.log"), writePlan()]).toEqual(["ok", "ok"]);
    expect(edit()).toMatch(`${PLAN} has not been reviewed`);
    prompt("fine");
    expect(edit()).toBe("ok");
  });

  test("a sub-agent reviews it only if it is given the plan, and has finished", () => {
    writePlan();
    use("Agent", { prompt: "find the cart" });
    expect(edit()).toMatch("has not been reviewed");
    use("Agent", { prompt: `review ${PLAN}`, run_in_background: true });
    expect(edit()).toMatch("has not finished");
    finish("c1");
    expect(edit()).toBe("ok");
  });

  test("the host's plan approval counts, unless it is turned down", () => {
    use("ExitPlanMode", {}, { outcome: { failed: true } });
    expect(edit()).toMatch("plan-review");
    use("ExitPlanMode", {});
    expect(edit()).toBe("ok");
  });

  test("so does a plan that the person names", () => {
    prompt("Follow plans/cart.md.");
    expect(edit()).toMatch("plan-review");
    put({ "plans/cart.md": "steps" });
    prompt("Follow plans/cart.md.");
    expect(edit()).toBe("ok");
  });
});

test("explore first takes two different looks at the workspace", () => {
  switchOn({ exploreFirst: true });
  expect(shell("echo a > b.ts")).toMatch("Make 2 more calls");
  for (const command of ["ls src", "ls src", "date", "cat ~/notes/todo.txt"]) shell(command);
  expect(edit()).toMatch("Make 1 more call");
  use("Grep", { pattern: "main" });
  expect(edit()).toBe("ok");
});

describe("required skills", () => {
  beforeEach(() => switchOn({ requiredSkills: [{ skill: "sql", paths: ["db"], keywords: ["migration", "数据库"] }] }));

  test.each([
    () => use("Skill", { skill: "team:sql" }),
    () => shell("cat ~/skills/sql/SKILL.md"),
    () => prompt("/sql add a column"),
  ])("a skill is loaded by tool, file or prompt, until compaction (%#)", (load) => {
    use("Skill", { skill: "other" });
    expect([edit(), shell("echo a > db/1.sql")]).toEqual(["ok", expect.stringMatching("needs the skill sql")]);
    load();
    expect(edit("db/1.sql")).toBe("ok");
    notify(ref, { type: "compaction" });
    expect(edit("db/1.sql")).toMatch("required-skill");
  });

  test.each([
    ["Write the Migrations", "required-skill"],
    ["修改数据库结构", "required-skill"],
    ["about immigration", "ok"],
  ])("the prompt %s gives %s", (text, answer) => {
    prompt(text);
    expect(edit()).toMatch(answer);
  });
});

test("delegate first holds the main agent until the right sub-agent has started", () => {
  switchOn({ delegateFirst: [{ agent: "designer", paths: ["**/*.css"] }] });
  expect([edit(), edit("a.css", { child: true })]).toEqual(["ok", "ok"]);
  use("Agent", { subagent_type: "explore", prompt: "look" });
  expect(edit("src/a.css")).toMatch("Start the sub-agent designer");
  use("Agent", { subagent_type: "Designer", prompt: "style it" });
  expect(edit("src/a.css")).toBe("ok");
});

describe("collect results", () => {
  beforeEach(() => switchOn({ collectResults: true }));

  test("each finished sub-agent holds edits and the stop until it is fetched", async () => {
    for (const task of ["a", "b"]) use("spawn_subagent", { prompt: task, background: true });
    expect(edit()).toBe("ok");
    for (const child of ["c1", "c2"]) finish(child);
    use("get_command_or_subagent_output", { task_ids: ["c2"] });
    expect(edit()).toMatch("its result: c1.");
    expect(await beforeStop(ref)).toMatchObject({ kind: "continue", message: expect.stringMatching("c1") });
    use("get_command_or_subagent_output", { task_id: "c1" });
    expect([edit(), (await beforeStop(ref)).kind]).toEqual(["ok", "let-go"]);
  });

  test("a sub-agent in the foreground has nothing to fetch", () => {
    use("Agent", { prompt: "a" });
    finish("c1");
    expect(edit()).toBe("ok");
  });
});

describe("narrating comments", () => {
  beforeEach(() => switchOn({ narratingComments: true }));

  test.each([
    ["a.ts", "// Added this to fix the bug\nrun();"],
    ["a.ts", "// ... rest of the code unchanged"],
    ["a.go", "\t// Get the user name\r\n\tn := getUserName()"],
    ["a.py", "# NEW: retries\nretry()"],
  ])("%s: %j is refused in a write, a patch and a here-document", (name, text) => {
    expect(write(name, text)).toMatch("narrating-comment");
    expect(patch(`*** Add File: ${name}`, ...text.split("\n").map((line) => `+${line}`))).toMatch("narrating-comment");
    expect(shell(`cat > ${name} <<'E'\n${text}\nE`)).toMatch("narrating-comment");
  });

  test.each([
    ["a.ts", "// The server drops idle sockets after a minute.\nkeepAlive(socket);"],
    ["a.ts", "// Added in Node 20.\nrun();"],
    ["a.ts", "// eslint-disable-next-line no-console\nconsole.log(1);"],
    ["a.md", "# Added the cart\n"],
  ])("%s: %j passes", (name, text) => expect(write(name, text)).toBe("ok"));

  test("a comment that was there already passes", () => {
    put({ "a.ts": "// NEW: cart\n" });
    expect(write("a.ts", "// NEW: cart\nrun();")).toBe("ok");
  });
});

describe("diagnostics", () => {
  const CHECK = {
    "check.sh": "echo ran >> runs.log\ngrep -q fixed src/main.ts || { echo 'main.ts:1: broken'; exit 2; }\n",
  };
  const diagnostics = { command: "sh check.sh" };
  const runs = () =>
    existsSync(join(machine.workspace, "runs.log")) ? readFileSync(join(machine.workspace, "runs.log"), "utf8") : "";
  beforeEach(() => put(CHECK));

  test("they run only after a change, block the stop, and never the fix", async () => {
    switchOn({ diagnostics });
    shell("git status; cat README.md; npm test");
    expect([(await beforeStop(ref)).kind, runs()]).toEqual(["let-go", ""]);
    shell("sed -i s/1/2/ src/main.ts");
    expect(await beforeStop(ref)).toMatchObject({
      kind: "continue",
      message: expect.stringMatching("main.ts:1: broken"),
    });
    expect(edit("src/main.ts", { writes: { "src/main.ts": "fixed" } })).toBe("ok");
    for (const _ of [1, 2]) expect(await beforeStop(ref)).toEqual({ kind: "let-go" });
    expect(runs()).toBe("ran\nran\n");
  });

  test("a check that keeps failing lets the agent go, and tells the person", async () => {
    switchOn({ diagnostics });
    edit();
    for (const _ of [1, 2, 3]) expect((await beforeStop(ref)).kind).toBe("continue");
    expect(await beforeStop(ref)).toMatchObject({ kind: "let-go", notice: expect.stringMatching("broken") });
    prompt("why?");
    expect(await beforeStop(ref)).toEqual({ kind: "let-go" });
  });

  test.each([
    [{ command: "sh check.sh; touch ../other/a" }, "outside-write"],
    [{ command: "no-such-checker" }, "not found"],
    [{ command: "sleep 20", timeoutSeconds: 1 }, "stopped after"],
  ])("%j gives no result and does not block", async (given, cause) => {
    switchOn({ diagnostics: given });
    edit();
    expect(await beforeStop(ref)).toMatchObject({ kind: "let-go", notice: expect.stringMatching(cause) });
    expect(runs()).toBe("");
  });

  test("until it is trusted, a project adds gates but names no command and switches none off", async () => {
    const text = JSON.stringify({ gates: { diagnostics, exploreFirst: false, readBeforeWrite: true } });
    switchOn({ exploreFirst: true });
    put({ ".omx-policy.json": text });
    expect(edit()).toMatch("explore-first");
    for (const name of ["README.md", "src/util.ts"]) read(name);
    expect([edit(), edit("src/util.ts")]).toEqual([expect.stringMatching("read-before-write"), "ok"]);
    expect([(await beforeStop(ref)).kind, runs()]).toEqual(["let-go", ""]);
    trustFile(state, join(machine.workspace, ".omx-policy.json"), text);
    expect((await beforeStop(ref)).kind).toBe("continue");
  });
});

describe("all gates", () => {
  const ALL = {
    ...{ planReview: true, exploreFirst: true, readBeforeWrite: true, narratingComments: true, collectResults: true },
    ...{ delegateFirst: [{}], requiredSkills: [{ skill: "none" }] },
  };
  const ruleOf = (answer) => /\((.*?)\)/.exec(answer)?.[1] ?? answer;

  test("object in the documented order, and each gives way after three tries until the next prompt", () => {
    switchOn(ALL);
    const attempt = () => ruleOf(write("src/main.ts", "// NEW: a"));
    const order = [
      "delegate-first",
      "required-skill",
      "explore-first",
      "plan-review",
      "read-before-write",
      "narrating-comment",
    ];
    expect(Array.from({ length: 19 }, attempt)).toEqual([...order.flatMap((rule) => [rule, rule, rule]), "ok"]);
    prompt("again");
    expect(attempt()).toBe("delegate-first");
  });

  test("give way to an agent that never repeats itself", () => {
    switchOn({ planReview: true });
    expect(Array.from({ length: 14 }, (_, index) => write(`${index}.ts`, "a")).indexOf("ok")).toBe(12);
  });

  test("never let through what the policy denies", () => {
    switchOn(ALL);
    for (const _ of [1, 2, 3, 4, 5]) expect(write("../other/a", "a")).toMatch("outside-write");
  });

  test("step aside when their log cannot be written, and say so", () => {
    switchOn(ALL);
    writeFiles(state, { sessions: "a file" });
    expect([prompt("go").notice, edit()]).toEqual([expect.stringMatching("ENOTDIR"), "ok"]);
  });

  test("store no prompt, command or contents", () => {
    switchOn({ readBeforeWrite: true, requiredSkills: [{ skill: "a", keywords: ["b"] }] });
    prompt("the password is hunter2");
    shell("grep hunter2 src/main.ts");
    write("new.ts", "hunter2");
    const [folder = ""] = readdirSync(join(state, "sessions"));
    const log = readFileSync(join(state, "sessions", folder, "gates.jsonl"), "utf8");
    expect([log.includes("main.ts"), log.includes("hunter2")]).toEqual([true, false]);
  });
});
