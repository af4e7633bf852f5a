import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { makeMachine, writeFiles } from "../../../../fixtures/machine.ts";
import { agentOn, git } from "../../../../fixtures/runs/agent.ts";
import { runsFolder } from "../session/index.ts";
import { requestIn, startRun, statusesIn, statusLines } from "./index.ts";

let machine;
let agent;
beforeEach(() => {
  machine = makeMachine({ "src/main.test.ts": "one", "tests/util.py": "two", "vitest.config.ts": "three" });
  agent = agentOn(machine);
});
afterEach(() => {
  machine.remove();
  vi.useRealTimers();
});

const put = (files) => writeFiles(machine.workspace, files);
const remove = (...names) => {
  for (const name of names) rmSync(join(machine.workspace, name), { recursive: true });
};
const outside = () => ({ workspace: machine.workspace, config: agent.scene().config });
const scripts = (test, more = {}) => ({ "package.json": JSON.stringify({ scripts: { test }, ...more }) });

async function working(request = {}) {
  await agent.start(request);
  await agent.read();
  await agent.write();
}

async function lastLine() {
  await agent.shell("npm test");
  const { notice } = await agent.stop();
  expect(notice).toContain("is done");
  return notice;
}

describe("the project's own tests", () => {
  test.each([
    [[["node --check src/main.ts", 0]]],
    [
      [
        ["npm test | tail", 0],
        ["npm run lint", 0],
      ],
    ],
    [[["npx vitest run -t nothing", 0]]],
  ])("are not replaced by %j", async (calls) => {
    await working({ goals: ["Make the failing tests pass"] });
    for (const [command, status] of calls) await agent.shell(command, status);
    expect((await agent.stop()).message).toContain("run `npm test`");
  });

  test.each([
    ["npm run test", "let-go"],
    ["set -o pipefail; npm test 2>&1 | tail -20", "let-go"],
    ["npm run lint && npm test", "let-go"],
    ["npm run lint || npm test", "continue"],
    ["npm run lint && npm test -- -t nothing", "continue"],
    ["npm run lint && cd src && npm test", "continue"],
    ["npm test | tail", "continue"],
    ["npm test -- -t nothing", "continue"],
    ["ONLY=nothing npm run test", "continue"],
    ["CI=1 npm test", "let-go"],
    ["npm run lint && CI=true NO_COLOR=1 npm run test", "let-go"],
    ["CI=1 ONLY=nothing npm test", "continue"],
    ["CI=1 npm test -- -t nothing", "continue"],
    ["npm --prefix src test", "continue"],
    ["echo x > src/util.ts && npm test", "continue"],
  ])("after %s the answer to a stop is %s", async (command, kind) => {
    put({ "src/package.json": scripts("vitest run")["package.json"] });
    await working();
    await agent.shell(command);
    expect((await agent.stop()).kind).toBe(kind);
  });

  test.each([
    [{ "pytest.ini": "" }, "python3 -m pytest -q", "let-go"],
    [{ "pytest.ini": "" }, "pytest -k nothing", "continue"],
    [{ "go.mod": "" }, "go test -v ./...", "let-go"],
    [{ "go.mod": "" }, "go test", "continue"],
  ])("with %j, after %s it is %s", async (files, command, kind) => {
    remove("package.json");
    put(files);
    await working();
    await agent.shell(command);
    expect((await agent.stop()).kind).toBe(kind);
  });

  test("are named at the start", async () => {
    expect((await agent.prompt("/omx-loop Fix it")).notice).toContain("`npm test`");
  });

  test.each([
    ["pnpm test", { ...scripts("vitest run"), "pnpm-lock.yaml": "" }],
    ["yarn test", scripts("jest", { packageManager: "yarn@4.1.0" })],
    ["bun run test", { ...scripts("vitest run"), "bun.lock": "" }],
    ["npm test", { "package.json": '\uFEFF{\r\n // ours\r\n "scripts": { "test": "node t.js", } }' }],
    ["make test", { Makefile: "test: unit\nunit:\n\tgo test -race ./...\n", "go.mod": "" }],
    ["make check", { Makefile: "check:\n\t./run\n" }],
    ["go test ./...", { Makefile: "all:\n\tgo build\n", "go.mod": "" }],
    ["just test", { justfile: "test:\n  pytest\n" }],
    ["task test", { "Taskfile.yml": "version: '3'\ntasks:\n  test:\n    cmds: [pytest]\n" }],
    ["cargo test", { ...scripts('echo "Error: no test specified" && exit 1'), "Cargo.toml": "" }],
    ["cargo test --workspace", { "Cargo.toml": "[workspace]\n" }],
    ["pytest", { "pyproject.toml": "[tool.pytest.ini_options]\n" }],
    ["pytest", { "tests/test_a.py": "def test_a(): pass\n" }],
    ["python3 -m unittest", { "test_a.py": "import unittest\n" }],
    ["uv run pytest", { "pytest.ini": "", "uv.lock": "" }],
    [".venv/bin/python -m pytest", { "pytest.ini": "", ".venv/bin/python": "" }],
    ["python3 manage.py test", { "manage.py": "" }],
    ["./gradlew test", { "build.gradle.kts": "", gradlew: "" }],
    ["mvn test", { "pom.xml": "" }],
    ["dotnet test", { "Shop.sln": "" }],
    ["bundle exec rspec", { ".rspec": "" }],
    ["mix test", { "mix.exs": "" }],
  ])("are %s", async (command, files) => {
    remove("package.json");
    put(files);
    expect(await agent.start()).toMatchObject({ checks: [command], warnings: [] });
  });

  test.each([
    [{ "package.json": "{}" }, "no test command"],
    [scripts("vitest run || true"), "can exit with zero"],
    [scripts("vitest run && git push --force"), "does not allow"],
  ])("with %j there is a warning", async (files, why) => {
    put(files);
    expect(await agent.start()).toMatchObject({ checks: [], warnings: [expect.stringContaining(why)] });
  });

  test("without them, a check whose result was hidden still has to pass", async () => {
    remove("package.json");
    await working();
    await agent.shell("pytest | tail");
    await agent.shell("ruff check");
    expect((await agent.stop()).message).toContain("pytest | tail");
    await agent.shell("pytest");
    expect((await agent.stop()).notice).toContain("is done");
  });

  describe("if there is no command for them", () => {
    beforeEach(() => {
      remove("package.json");
      put({ "api/package.json": JSON.stringify({ scripts: { test: "vitest run", lint: "eslint test" } }) });
    });

    test.each([
      ["node --check src/main.ts", "continue"],
      ["cd api && npm run lint", "continue"],
      ["mypy tests", "continue"],
      ["tox -e lint", "continue"],
      ["go test -run Nothing ./...", "continue"],
      ["cd api && npm test", "let-go"],
      ["node --test", "let-go"],
      ["python3 -m unittest", "let-go"],
      ["mvn verify", "let-go"],
    ])("after %s the answer to a stop is %s", async (command, kind) => {
      await working();
      await agent.shell(command);
      expect((await agent.stop()).kind).toBe(kind);
    });

    test("a linter does not stand in for tests that passed before a change", async () => {
      await working();
      await agent.shell("pytest");
      await agent.write();
      await agent.shell("ruff check");
      expect((await agent.stop()).message).toContain("are not enough");
    });

    test.each([
      ["Fix the parser", "let-go"],
      ["Add tests", "continue"],
    ])("and there are no tests, a linter's pass for %j gives %s", async (goal, kind) => {
      remove("tests", "src/main.test.ts");
      await working({ goals: [goal] });
      await agent.shell("ruff check");
      expect((await agent.stop()).kind).toBe(kind);
    });

    test("the person can accept a linter by resuming", async () => {
      await working({ maxRounds: 1 });
      await agent.shell("ruff check");
      await agent.stop();
      expect((await agent.stop()).notice).toContain("without a pass of any tests");
      await agent.prompt("/omx-resume");
      expect((await agent.stop()).notice).toContain("is done");
    });
  });

  test.each([
    ["the gate would stop it", "node t.cjs && echo x > ../other/a"],
    ["it has been replaced", "node other.cjs"],
  ])("are not run at the stop if %s", async (_, script) => {
    const code = 'require("fs").writeFileSync("ran.log", "");';
    put({ ...scripts("node t.cjs"), "t.cjs": code, "other.cjs": code });
    await working({ verify: ["npm test"] });
    put(scripts(script));
    expect((await agent.stop({ runsChecks: true })).kind).toBe("continue");
    expect(existsSync(join(machine.workspace, "ran.log"))).toBe(false);
  });

  test("settings in WORKFLOW.md are never passed over", async () => {
    const settings = "autopilot:\n  validation:\n    commands:\n      - command: npm run lint\n";
    const start = (text) => {
      put({ "WORKFLOW.md": text });
      return agent.start({ kind: "autopilot" });
    };
    await expect(start(`# Title\n---\n${settings}---\n`)).rejects.toThrow(/:3: .*very top/);
    await expect(start(`---\n${settings.replaceAll(" ", "\u00a0")}---\n`)).rejects.toThrow("omx-policy trust");
    expect((await start(`An example:\n\`\`\`yaml\n${settings}\`\`\`\n`)).checks).toEqual(["npm test"]);
  });

  test("an autopilot does not start while its required checks are untrusted", async () => {
    const workflow = (required) =>
      `---\nautopilot:\n  validation:\n    commands:\n      - { command: npm run lint, required: ${required} }\n---\n`;
    put({ "WORKFLOW.md": workflow(true) });
    await expect(agent.start({ kind: "autopilot" })).rejects.toThrow("omx-policy trust");
    expect(agent.status()).toBeUndefined();
    put({ "WORKFLOW.md": workflow(false) });
    expect((await agent.start({ kind: "autopilot" })).checks).toEqual(["npm test"]);
  });
});

describe("the last line and the status", () => {
  test("name what was set aside, also after its list is gone", async () => {
    await working({ goals: ["Fix the parser", "Add docs"] });
    await agent.write("PLAN.md", "- [x] Fix the parser\n- [ ] Add docs (deferred)\n- [ ] Tidy (blocked)\n");
    await agent.use("TodoWrite", { todos: [{ content: "Ask the vendor", status: "blocked" }] });
    await agent.use("TodoWrite", { todos: [] });
    await agent.write("PLAN.md", "- [x] Fix the parser\n- [ ] Add docs (deferred)\n- [x] Tidy\n");
    expect(await lastLine()).toContain('Set aside: "Add docs (deferred)", "Ask the vendor".');
    expect(agent.status().setAside).toEqual(["Add docs (deferred)", "Ask the vendor"]);
  });

  test.each(["a repository", "a plain folder"])("name the tests that were touched in %s", async (kind) => {
    if (kind === "a plain folder") remove(".git");
    // Folders are remembered only once they have been still for a while.
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
    await working();
    await agent.stop();
    remove("tests");
    put({ "src/main.test.ts": "weak", "src/new.test.ts": "new", "src/conftest.py": "skip", "vitest.config.ts": "" });
    if (kind === "a repository") for (const words of ["add -A", "commit -qm x"]) git(machine, ...words.split(" "));
    const line = await lastLine();
    expect(line).toContain('Tests or test config deleted: "tests/util.py".');
    expect(line).toContain('changed: "src/conftest.py", "src/main.test.ts", "vitest.config.ts".');
    expect(statusLines(agent.status()).join("\n")).toMatch(/deleted +tests\/util.py/);
  });

  test.each([
    [{ "t.js": "" }, ["t.js"]],
    [scripts("node t.js", { jest: { testMatch: [] } }), ["package.json"]],
    [{ "package.json": JSON.stringify({ scripts: { pretest: "tsc", test: "node t.js" } }) }, ["package.json"]],
    [{ "pyproject.toml": "[project]\nname='a'\n[tool.pytest.ini_options]\naddopts='-k no'\n" }, ["pyproject.toml"]],
    [{ ...scripts("node t.js", { dependencies: { a: "1" } }), "pyproject.toml": "[project]\nname='b'\n" }, []],
  ])("after %j name %j", async (files, changed) => {
    put({ ...scripts("node t.js"), "t.js": "check()", "pyproject.toml": "[project]\nname='a'\n" });
    await working();
    put(files);
    await lastLine();
    expect(agent.status().tests).toEqual({ changed, deleted: [] });
  });

  test("name an item that was ticked with its label", async () => {
    await working();
    await agent.use("TodoWrite", { todos: [{ content: "Log in (blocked: no key)", status: "completed" }] });
    expect(await lastLine()).toContain('Set aside: "Log in (blocked: no key)"');
  });

  test.each(["/omx-status", "/omx-cancel"])("%s looks at the tests itself", async (command) => {
    await working();
    remove("tests");
    expect((await agent.prompt(command)).notice).toMatch(/deleted.*tests\/util.py/);
  });

  test("know tests by the names that each language gives them", async () => {
    const tests = `Shop.UnitTests/A.cs e2e-tests/a.js specs/a.js src/A.cy.tsx src/__mocks__/db.js src/a.test-d.ts
      src/a_unittest.cc src/androidTest/A.kt t/basic.t tests/golden/out.md`.split(/\s+/);
    const others = ["src/latest.js", "contest/a.js", "docs/spec/a.md", "tests/README.md"];
    const holding = (text) => Object.fromEntries([...tests, ...others].map((name) => [name, text]));
    put(holding("old"));
    await working();
    put(holding("new"));
    await lastLine();
    expect(agent.status().tests.changed).toEqual(tests);
  });

  const RUST =
    "fn a() {}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn one() {\n        assert!(A);\n    }\n}\n\nfn b() {}\n";
  const ZIG = 'fn a() void {}\n\ntest "one" {\n    try expect(A);\n}\n\nfn b() void {}\n';

  test.each([
    ["src/lib.rs", RUST, /#\[cfg.*/s, "", true],
    ["src/lib.rs", RUST, "(A)", "(true)", true],
    ["src/lib.rs", RUST, "#[test]", "#[test]\n    #[ignore]", true],
    ["src/lib.rs", RUST, /fn [ab]\(\) \{\}/g, "fn c() {}", false],
    ["src/lib.rs", "#[cfg(test)]\nmod tests;\n\nfn b() {\n}\n", "fn b", "fn c", false],
    ["src/lib.rs", "#[tokio::test]\nasync fn one() {\n    A;\n}\n", "A;", "", true],
    ["src/a.zig", ZIG, "(A)", "(true)", true],
    ["src/a.zig", ZIG, /fn [ab]/g, "fn c", false],
  ])("see the tests inside %s (%#)", async (name, text, old, now, isNamed) => {
    put({ [name]: text });
    await working();
    put({ [name]: text.replace(old, now) });
    await lastLine();
    expect(agent.status().tests.changed).toEqual(isNamed ? [name] : []);
  });

  test("add nothing if there is nothing to add", async () => {
    await working();
    expect(await lastLine()).toMatch(/is done: `npm test` passed\.$/);
  });
});

describe("when nothing needs changing", () => {
  beforeEach(async () => {
    await agent.start();
    await agent.read();
  });

  test.each([
    ["no call", () => {}],
    ["touch x", () => agent.shell("touch x", 0, () => put({ x: "" }))],
    ["touch README.md", () => agent.shell("touch README.md")],
    [": > x", () => agent.shell(": > x", 0, () => put({ x: "" }))],
  ])("after %s the agent is asked once, and the last line says so", async (_, act) => {
    await act();
    await agent.shell("npm test", 0, () => put({ "junit.xml": "report" }));
    expect((await agent.stop()).message).toContain("If nothing needs changing, say why and stop again");
    expect((await agent.stop()).notice).toMatch(/is done.*No file's contents have changed/);
  });

  test("an edit that leaves every file as it was is named too", async () => {
    await agent.write("src/main.ts", "export const main = 1;\n");
    expect(await lastLine()).toContain("No file's contents have changed");
  });

  test("a host without exit statuses gets there too", async () => {
    put(scripts("node t.cjs"));
    put({ "t.cjs": "" });
    await agent.prompt("/omx-cancel");
    await agent.start();
    await agent.read();
    await agent.use("bash", { command: "npm test" }, {});
    expect((await agent.stop({ runsChecks: true })).message).toContain("If nothing needs changing");
    expect((await agent.stop({ runsChecks: true })).notice).toContain("is done");
  });

  test("the tests still have to pass", async () => {
    await agent.shell("npm test", 1);
    for (const _ of [1, 2]) expect((await agent.stop()).kind).toBe("continue");
  });
});

describe("an approved plan", () => {
  const PLAN = "## Define\nA bug\n## Plan\n- [ ] Fix it\n";
  const LONGER = `${PLAN}- [ ] Drop the table\n`;

  test.each([
    ["a sub-agent", (file) => agentOn(machine, { agent: "a1" }).write(file, LONGER)],
    ["a script", (file) => agent.shell("node dist/main.js", 0, () => put({ [file]: LONGER }))],
    ["rm", (file) => agent.shell(`rm ${file}`, 0, () => remove(file))],
  ])("locks writing as soon as %s has changed it", async (_, change) => {
    const file = `.omx/plans/${(await agent.start({ kind: "lifecycle" })).id}.md`;
    await agent.write(file, PLAN);
    await agent.prompt("/omx-approve");
    expect((await agent.write()).verdict).toBe("allow");
    await change(file);
    expect((await agent.write()).message).toContain("plan-not-approved");
  });
});

test.each([
  ["plan mode", () => agentOn(machine, { planMode: true })],
  ["a read-only role", () => agent.prompt("/omx-agent reviewer").then(() => agent)],
])("in %s a run waits, and uses no round", async (_, limited) => {
  await agent.start();
  expect(await (await limited()).stop()).toMatchObject({ kind: "let-go", notice: expect.stringMatching("read-only") });
  expect(agent.status()).toMatchObject({ status: "running", rounds: 0 });
});

describe("a handoff", () => {
  const FILE = ".omx/handoffs/cart.md";

  test.each([
    ["a read-only role", () => agent.prompt("/omx-agent planner")],
    ["an unapproved plan", () => agent.start({ kind: "lifecycle" })],
    [
      "planReview",
      () => writeFiles(machine.home, { ".config/omx-policy/config.json": '{"gates":{"planReview":true}}' }),
    ],
  ])("can be written under %s, and is no plan", async (_, limit) => {
    await limit();
    expect((await agent.write(FILE)).verdict).toBe("allow");
    await agent.prompt("yes");
    expect((await agent.write()).verdict).toBe("deny");
  });

  test("leaves a pass as it is, and its checkboxes do not count", async () => {
    await working();
    await agent.shell("npm test");
    await agent.write(FILE, "- [ ] Checkout\n");
    expect((await agent.stop()).notice).toContain("is done");
  });

  test("ends one turn of an unfinished run, if the person asked for it last", async () => {
    await working();
    await agent.prompt("/omx-handoff");
    expect([(await agent.stop()).kind, (await agent.stop()).kind]).toEqual(["let-go", "continue"]);
    for (const text of ["/omx-handoff", "go on"]) await agent.prompt(text);
    expect((await agent.stop()).kind).toBe("continue");
  });
});

describe("a new conversation", () => {
  const other = (more = {}) => agentOn(machine, { session: "s2", ...more });

  test("is told once that a run is open", async () => {
    await agent.start();
    expect(await other().tell({ type: "start" })).toMatchObject({
      context: expect.stringMatching(/another conversation.*Fix the parser/s),
      notice: expect.stringContaining("/omx-resume"),
    });
    expect((await other().prompt("hello")).context).toBeUndefined();
  });

  test("is told after its first call, on a host that takes no context before", async () => {
    await agent.start();
    const late = other({ hearsLate: true });
    await late.prompt("hello");
    expect((await late.read()).context).toContain("another conversation");
    expect((await late.read()).context).toBeUndefined();
  });

  test("may not write while the plan is unapproved, and can end that run", async () => {
    await agent.start({ kind: "lifecycle" });
    expect(await other().write()).toMatchObject({ verdict: "deny", message: expect.stringContaining("/omx-cancel") });
    expect((await other({ agent: "a1" }).write()).verdict).toBe("deny");
    await other().prompt("/omx-cancel");
    expect((await other().write()).verdict).toBe("allow");
  });

  test("may write under a run of its own", async () => {
    await agent.start({ kind: "lifecycle" });
    await other().prompt("/omx-loop Fix the docs");
    expect((await other().write()).verdict).toBe("allow");
  });
});

describe("prompts", () => {
  test.each(["some reason", "ID wrong approach"])("/omx-cancel %s cancels", async (words) => {
    const { id } = await agent.start();
    expect((await agent.prompt(`/omx-cancel ${words.replace("ID", id)}`)).notice).toContain("is cancelled");
  });

  test.each([
    ["/omx-cancel.", "cancelled"],
    ["/omx-cancel: wrong way", "cancelled"],
    ["/omx-cancel不做了", "cancelled"],
    ["omx-cancel.md is out of date", "running"],
  ])("after %j the run is %s", async (text, status) => {
    await agent.start();
    await agent.prompt(text);
    expect(agent.status().status).toBe(status);
  });

  test.each([
    ["Fix it --verify `npm run lint`", { verify: ["npm run lint"] }],
    ["--verify “npm run lint” Fix it", { verify: ["npm run lint"] }],
    ['Fix it --verify "make --plan a" --research', { verify: ["make --plan a"], plan: undefined, research: true }],
    ["Fix it —max-minutes\u00a05.", { maxDurationMs: 300_000 }],
    ["Fix --research, then stop", { goals: ["Fix, then stop"], research: true }],
    ["--plan @docs/my plan.md Fix it", { plan: "docs/my plan.md" }],
    ["Fix `a --plan b --max-tokens 5`", { goals: ["Fix `a --plan b --max-tokens 5`"], plan: undefined }],
  ])("the options of %j are %j", (text, wanted) =>
    expect(requestIn(text)).toMatchObject({ goals: [expect.stringMatching(/^ ?Fix it$/)], ...wanted }),
  );

  test("a mistyped id cancels nothing", async () => {
    await agent.start();
    expect((await agent.prompt("/omx-cancel abcd1234")).notice).toContain("no open run has the id");
  });

  test("budgets are no part of the goal", async () => {
    await agent.prompt("/omx-loop --max-minutes 5 Fix it --max-tokens=900");
    expect(agent.status()).toMatchObject({ goal: "Fix it", limits: { maxDurationMs: 300_000, maxTokens: 900 } });
  });

  test.each(["--max-minutes soon", "--max-minutes", "--max-rounds 0", "--verify"])(
    "%s is refused by its name",
    async (option) => {
      expect((await agent.prompt(`/omx-loop Fix it ${option}`)).notice).toContain(`${option.split(" ")[0]} needs`);
    },
  );

  describe("with keywords", () => {
    beforeEach(() => writeFiles(machine.home, { ".config/omx-policy/config.json": '{"runs":{"keywords":true}}' }));

    test.each([
      ["ulw: fix it", "fix it"],
      ["fix the parser, ULW.", "fix the parser"],
      ["please ultrawork this bug", "please this bug"],
      ["请ulw修复登录", "请 修复登录"],
      ["ulw，修复登录", "修复登录"],
      ["see bulwark, ulw.ts, src/ulw, my_ulw and `ulw`", undefined],
      ["(ulw) fix it **ulw**", "fix it"],
      ["see https://example.org/?q=ulw", undefined],
      ["ulw", undefined],
    ])("%j has the goal %j", async (text, goal) => {
      await agent.prompt(text);
      expect(agent.status()?.goal).toBe(goal);
    });

    test("a keyword during a run does not swallow the prompt", async () => {
      await agent.start();
      expect((await agent.prompt("keep going, ulw")).handled).toBe(false);
    });
  });

  test.each([
    ["1. Fix it\r\n2. Add docs\r\n   and a test", ["Fix it", "Add docs\n   and a test"]],
    ["In the shop\r1. Fix it\r2. Add docs", ["Fix it", "Add docs"]],
    ["Do these: 1) fix it, 2) add docs", ["fix it", "add docs"]],
    ["1、修复登录；2、补充文档", ["修复登录", "补充文档"]],
    ["1.修复登录 2.补充文档", ["修复登录", "补充文档"]],
    ["1. a\n   1. x\n   2. y\n2. b", ["a\n   1. x\n   2. y", "b"]],
    ["1. Use version 2. It is new\n2. b", ["Use version 2. It is new", "b"]],
    ["1. a\n1. b", ["a", "b"]],
    ["Move from 1.5 to 2.0", ["Move from 1.5 to 2.0"]],
    ["It returns 1. It should return 2. Fix it", ["It returns 1. It should return 2. Fix it"]],
    ["Fix it. To reproduce:\n1. open\n2. click", ["Fix it. To reproduce:\n1. open\n2. click"]],
  ])("%j has the goals %j", (text, goals) => expect(requestIn(text).goals).toEqual(goals));

  test("numbered goals keep their introduction, and can be closed in Chinese or when long", async () => {
    const long = "word ".repeat(100);
    await agent.prompt(`/omx-loop In the shop:\n1. 修复登录\n2. ${long}`);
    await agent.read();
    await agent.write();
    expect((await agent.stop()).message).toContain("In the shop:");
    await agent.use("TodoWrite", { todos: ["已修复登录问题", long].map((content) => ({ content, status: "done" })) });
    await lastLine();
  });
});

describe("an open run that release ff51562 has logged", () => {
  /** The log was written on the sample machine, with this edit and without the link, whose target varies. */
  function open(name) {
    machine.remove();
    machine = makeMachine();
    agent = agentOn(machine, { host: "claude" });
    remove("notes");
    put({ "src/main.ts": "fixed\n" });
    const log = readFileSync(join(import.meta.dirname, `../../../../fixtures/runs/${name}.jsonl`), "utf8");
    vi.useFakeTimers({ toFake: ["Date"], now: JSON.parse(log.split("\n").at(-1)).at });
    mkdirSync(runsFolder(outside()), { recursive: true });
    writeFileSync(join(runsFolder(outside()), "events.jsonl"), log.replaceAll("WORKSPACE", machine.workspace));
    return statusesIn(outside())[0];
  }

  test("keeps its pass, also beside a new run", async () => {
    expect(open("open-loop")).toMatchObject({ status: "running", rounds: 1, evidence: [{ command: "npm test" }] });
    await startRun(outside(), { goals: ["Another"] });
    expect((await agent.stop()).notice).toContain("is done");
  });

  test("still sees a change", async () => {
    open("open-loop");
    put({ "src/util.ts": "changed" });
    expect((await agent.stop()).message).toContain("changed since the last pass");
    await lastLine();
  });

  test("keeps its approval, and goes on to the end", async () => {
    const { id, phase } = open("open-lifecycle");
    expect(phase).toBe("verify");
    let text = "## Define\nA bug\n## Plan\nFix it\n";
    put({ [`.omx/plans/${id}.md`]: text });
    await agent.shell("npm test");
    for (const name of ["Review", "Ship", "Learn"]) {
      await agent.read();
      text += `## ${name}\nFine\n`;
      await agent.write(`.omx/plans/${id}.md`, text);
    }
    expect(agent.status().status).toBe("done");
  });
});
