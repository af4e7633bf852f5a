import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, truncateSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { makeMachine } from "../../../../fixtures/machine.ts";
import { comparison, publishedComparison } from "../../../../fixtures/permission-policy.ts";

const require = createRequire(import.meta.url);
const ORIGINAL = "@oh-my-matrix/permission-policy";
const original = require(ORIGINAL);
const ours = require("omx-policy/permission-policy");
await ours.ready;

let machine;
beforeEach(() => {
  machine = makeMachine();
  for (const [name, value] of Object.entries(machine.options.env)) vi.stubEnv(name, value);
  vi.spyOn(process, "cwd").mockReturnValue(machine.workspace);
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  machine.remove();
});

const exec = (command, workdir) => ({ toolName: "exec", params: { command, workdir } });
const optionsWith = (more) => ({
  cwd: machine.workspace,
  workspacePath: machine.workspace,
  workflowAllowsDestructiveGit: false,
  ...more,
});

test("it has the original's exports, and `ready`", () => {
  expect(Object.keys(ours).sort()).toEqual([...Object.keys(original), "ready"].sort());
});

test("it blocks until it is ready, and an ES module can import it by name", () => {
  const script = `import { decidePermission, ready } from "omx-policy/permission-policy";
    const outcome = () => decidePermission({ toolName: "ls", command: ["-l"] }).outcome;
    console.log(outcome(), await ready.then(outcome));`;
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: import.meta.dirname,
    encoding: "utf8",
  });
  expect(stdout).toBe("block allow\n");
});

test.each([
  ["cat", ["README.md"]],
  ["exec", ["npm", "test"]],
  ["git", ["commit", "-m", "a"]],
  ["git", ["worktree", "add", "tree"]],
  ["git", ["reset", "--hard"]],
  ["rm", ["-rf", "dist"]],
  ["curl", ["https://example.org"]],
  ["sudo", ["ls"]],
  ["frobnicate", ["a"]],
  ["read", []],
  ["sessions_spawn", []],
  ["some_tool", []],
  ["some_tool", [], "read"],
  ["some_tool", [], "system_write"],
])("%s %j %s has the original's class, outcomes and fields", (toolName, command, toolKind) => {
  expect(ours.classifyCommand(toolName, command, toolKind)).toBe(original.classifyCommand(toolName, command, toolKind));
  for (const more of [{}, { defaultDeny: true }, { workflowAllowsDestructiveGit: true }]) {
    const input = { toolName, command, toolKind, ...optionsWith(more) };
    const [mine, theirs] = [ours, original].map((library) => library.decidePermission(input));
    expect(mine.outcome).toBe(theirs.outcome);
    expect(Object.keys(mine)).toEqual([...Object.keys(theirs), "commandClass"]);
  }
});

test.each(["git -C ../other reset --hard", "git reset --hard; rm -rf dist", "git reset --hard; sudo ls", "rm -rf *"])(
  "allowing destructive git does not allow %s",
  (command) => {
    const options = optionsWith({ workflowAllowsDestructiveGit: true });
    expect(ours.decidePermissionForEvent(exec(command), options).outcome).toBe("block");
  },
);

test.each([
  "node dist/main.js",
  "python -c 'print(1)'",
  "echo 'print(1)' | python3",
  "env node -e 1",
  "ipython -c 1",
  "rake -e 1",
  "git switch -C a",
  "npm run build",
  "npm test && node dist/main.js",
  "bash -c 'node dist/main.js'",
  "echo $(node dist/main.js)",
  "pytest",
  "make",
  "ssh example.org ls",
  "gh pr list",
  "pip install -r requirements.txt",
  "chmod +x README.md",
  "git commit --amend -m a",
  "git -C . rebase main",
])("like the original, it blocks %s for an untrusted worker", (command) => {
  for (const library of [original, ours])
    expect(library.decidePermissionForEvent(exec(command), optionsWith({ defaultDeny: true })).outcome).toBe("block");
  expect(ours.decidePermissionForEvent(exec(command), optionsWith()).outcome).toBe("allow");
});

test("an untrusted worker may give exiftool a comparison, but no code", () => {
  const outcome = (condition) =>
    ours.decidePermissionForEvent(exec(`exiftool -if '${condition}' a.jpg`), optionsWith({ defaultDeny: true }))
      .outcome;
  expect(["$ISO > 400", "unlink $filename"].map(outcome)).toEqual(["allow", "block"]);
});

test("allowing destructive git lets no code of an untrusted worker through beside it", () => {
  const options = optionsWith({ defaultDeny: true, workflowAllowsDestructiveGit: true });
  const outcome = (command) => ours.decidePermissionForEvent(exec(command), options).outcome;
  expect(["git reset --hard", "git reset --hard; node dist/main.js"].map(outcome)).toEqual(["allow", "block"]);
});

test("the manual lists the differences that a comparison finds", () => {
  expect(publishedComparison(), "Run `npm run build && npm run docs:permission-policy`").toBe(
    comparison(machine, original, ours),
  );
});

test("a caller's class does not hide what a command does", () => {
  const input = { toolName: "git", command: ["reset", "--hard"], cmdClass: "read_only", ...optionsWith() };
  expect(ours.decidePermission(input).outcome).toBe("block");
});

test.each([
  exec("cd /ws && git status 2>&1 | head"),
  exec(`git -C a commit -m "b c" 'd'`, "/ws"),
  exec("echo $(id)"),
  { toolName: "read" },
])("the segments of %j are the original's", (event) =>
  expect(ours.extractCommandSegments(event)).toEqual(original.extractCommandSegments(event)),
);

test("an operator in quotes ends no segment", () => {
  expect(ours.extractCommandSegments(exec(`echo "a; b" c\\ d`)).segments).toEqual([["echo", "a; b", "c d"]]);
});

describe("the audit file", () => {
  const entry = (at, more) => ({
    at,
    runId: "r",
    toolName: "exec",
    commandClass: "network",
    outcome: "allow",
    reason: "a",
    ...more,
  });

  test("is shared with the original, through damage and rotation", () => {
    const { workspace } = machine;
    ours.appendAuditEntry(entry(1), workspace);
    const first = ours.getAuditFilePath(workspace);
    expect(readFileSync(first, "utf8")).toBe(`${JSON.stringify(entry(1))}\n`);
    appendFileSync(first, "{damaged\n");
    original.appendAuditEntry(entry(2), workspace);
    truncateSync(first, 10 * 2 ** 20);
    ours.appendAuditEntry(entry(3), workspace);
    expect(ours.getAuditFilePath(workspace)).toBe(first.replace(".jsonl", "-1.jsonl"));
    for (const library of [ours, original])
      expect([0, 2, 9].map((limit) => library.loadRecentAuditEntries(workspace, limit).map(({ at }) => at))).toEqual([
        [],
        [2, 3],
        [1, 2, 3],
      ]);
  });

  test("holds no secrets", () => {
    ours.appendAuditEntry(
      entry(1, { commandSummary: "deploy --password hunter2222", reason: "Saw hunter2222." }),
      machine.workspace,
    );
    expect(ours.loadRecentAuditEntries(machine.workspace, 1)).toEqual([
      entry(1, { commandSummary: "deploy --password REDACTED", reason: "Saw REDACTED." }),
    ]);
  });

  test("counts a failure, and does not throw", () => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    ours.appendAuditEntry(entry(1), join(machine.workspace, "README.md"));
    expect(ours.getAuditWriteFailureCount()).toBe(1);
  });
});

test.each([{}, { AUTOPILOT_LOG_FORMAT: "json" }, { LOG_LEVEL: "warn" }, { DYNAMIC_WORKFLOWS_LOG_LEVEL: "debug" }])(
  "with %j it prints what the original prints",
  (env) => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    vi.spyOn(Date, "now").mockReturnValue(1);
    const [mine, theirs] = [ours, original].map((library) => {
      const lines = [];
      for (const method of ["log", "warn", "error"])
        vi.spyOn(console, method).mockImplementation((...args) => lines.push([method, args]));
      library.log("a", { b: 1 }, [2]);
      library.warn("a", { big: 1n });
      library.error("a");
      library.logWithContext("debug", "a", { b: 1 });
      return lines;
    });
    expect(mine).toEqual(theirs);
  },
);

describe("the published dynamic-workflows, with its import changed", () => {
  require.cache[require.resolve(ORIGINAL)].exports = ours;
  const hooks = {};
  require("@oh-my-matrix/dynamic-workflows").register({ on: (name, hook) => Object.assign(hooks, { [name]: hook }) });
  const send = (event) => {
    vi.stubEnv("LOG_LEVEL", "silent");
    return hooks.before_tool_call(event, { sessionKey: "agent:main:subagent:1" });
  };

  test.each([
    exec("git status && npm test"),
    exec("cd src && touch ../a"),
    exec("touch ../a", "src"),
    exec('git commit -m "a; rm -rf ~ at $(date)"'),
    { toolName: "write", params: { path: "src/a.ts" } },
    { toolName: "process", params: { action: "poll" } },
    { toolName: "sessions_yield" },
  ])("lets a sub-agent call %j", (event) => expect(send(event)).toBeUndefined());

  test.each([
    [exec("rm -rf dist"), "workspace-delete"],
    [exec("echo a > ~/notes/a"), "outside-write"],
    [exec("cat ~/.ssh/id_ed25519"), "credentials"],
    [{ toolName: "process", params: { action: "write", data: "rm a\n" } }, "unreadable"],
  ])("blocks %j", (event, rule) => {
    expect(send(event)).toEqual({ block: true, blockReason: expect.stringContaining(`(${rule})`) });
    expect(original.loadRecentAuditEntries(machine.workspace, 9)).toMatchObject([
      { outcome: "block", runId: "subagent:agent:main:subagent:1" },
    ]);
  });

  test("the folder that the model names is the workspace only if it is a repository and the host is in none", () => {
    const other = join(machine.root, "work/other");
    const blocks = (folder) => [exec(`cd ${folder} && touch a`), exec("touch a", folder)].map((event) => !!send(event));
    expect(blocks(other)).toEqual([true, true]);
    vi.spyOn(process, "cwd").mockReturnValue(machine.home);
    expect(blocks(other)).toEqual([false, false]);
    expect(blocks(join(machine.home, "notes"))).toEqual([true, true]);
  });
});
