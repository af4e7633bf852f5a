import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { makeLoggedMachine, parseLines } from "../../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../../fixtures/machine.ts";
import { createGate, reportRun, reportStart } from "../index.ts";

let machine;
let serial = 0;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const listed = () => JSON.parse(machine.run(["approvals", "--json"]).stdout).map(({ key }) => key);
const configure = (config) => writeFiles(machine.home, { ".config/omx-policy/config.json": JSON.stringify(config) });

describe("the gate", async () => {
  const gate = await createGate();
  const callOf = (command, more = {}) => ({
    ...{ host: "acme", session: "s", callId: `c${++serial}`, canAsk: true, remembers: true },
    ...{ tool: "bash", input: { command }, cwd: machine.workspace, env: machine.options.env, ...more },
  });
  const verdictOf = (command, more) => gate.check(callOf(command, more)).verdict;
  function approve(command, more) {
    const call = callOf(command, more);
    const { message } = gate.check(call);
    reportRun(call);
    return message;
  }

  test("says what it will remember, and then asks only about the rest", () => {
    expect(approve("zork a; npx cowsay; rails db:migrate")).toContain(
      "remembered for this project (program:zork, package:npm/cowsay) and for this conversation (migration:rails db:migrate).",
    );
    expect(verdictOf("zork b && pnpm dlx cowsay && rails db:migrate")).toBe("allow");
    expect(gate.check(callOf("zork b; blorp")).message).toMatch(/Runs blorp.*project \(program:blorp\)\.$/);
  });

  test("learns nothing from a prompt that also asks about something else", () => {
    expect(approve("zork a; sudo ls")).not.toContain("remembered");
    expect(verdictOf("zork a")).toBe("ask");
  });

  test.each([{ remembers: false }, { canAsk: false }, { callId: undefined }])("learns nothing with %j", (more) => {
    expect(approve("zork a", more)).not.toContain("remembered");
    expect(verdictOf("zork a")).toBe("ask");
  });

  test.each([{ callId: "other" }, { session: "other" }, { input: { command: "ls" } }, { canAsk: false }])(
    "learns nothing when the call that ran has %j",
    (more) => {
      const call = callOf("zork a");
      gate.check(call);
      reportRun({ ...call, ...more });
      expect(verdictOf("zork a")).toBe("ask");
    },
  );

  test("an approval lifts no sign of harm, stricter profile, look-alike or rule of the user's", () => {
    approve("zork a; npx cowsay");
    expect([verdictOf("zork reset"), verdictOf("~/zork a"), verdictOf("zork a > ~/a")]).toEqual(["ask", "ask", "ask"]);
    expect([verdictOf("zork", { planMode: true }), verdictOf("zork", { subagent: true })]).toEqual(["deny", "deny"]);
    expect(verdictOf("npx cowsay", { canAsk: false })).toBe("deny");
    configure({ rules: [{ verdict: "ask", command: "zork a" }] });
    expect([verdictOf("zork a"), verdictOf("zork b")]).toEqual(["ask", "allow"]);
  });

  test("each program of a loop needs its own", () => {
    approve("blorp");
    expect(verdictOf('for p in zork blorp; do $p "$TMPDIR"; done')).toBe("ask");
  });

  test("a project's approvals outlast the conversation, and a conversation's do not", () => {
    approve("zork a; echo a > ../other/a");
    const edit = { tool: "write", input: { path: "../other/src/b" } };
    expect([verdictOf("", edit), verdictOf("", { ...edit, session: "t" })]).toEqual(["allow", "ask"]);
    reportStart(callOf(""), "resume");
    expect([verdictOf("zork b"), verdictOf("", edit)]).toEqual(["allow", "ask"]);
    expect(listed()).toEqual(["program:zork"]);
  });

  test("linked worktrees share them, and other projects do not", () => {
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], {
        ...{ cwd: machine.workspace, env: { PATH: process.env.PATH }, stdio: "pipe" },
      });
    git("init");
    git("commit", "--allow-empty", "-m", "first");
    git("worktree", "add", "../linked");
    writeFiles(machine.root, { "work/forged/.git": readFileSync(join(machine.root, "work/linked/.git"), "utf8") });
    const inFolder = (name) => ({ cwd: join(machine.root, "work", name) });
    approve("zork a", inFolder("linked"));
    const verdicts = ["shop", "other", "forged"].map((name) => verdictOf("zork b", inFolder(name)));
    expect(verdicts).toEqual(["allow", "ask", "ask"]);
  });

  test("a damaged file approves nothing, and a state folder that cannot be written promises nothing", () => {
    approve("zork a");
    const folder = join(machine.state, "approvals");
    const file = readdirSync(folder, { recursive: true }).find((name) => name.endsWith(".json"));
    writeFileSync(join(folder, file), '{"version":1,');
    expect([verdictOf("zork a"), listed()]).toEqual(["ask", []]);
    rmSync(folder, { recursive: true });
    writeFileSync(folder, "");
    expect(approve("zork a")).toBe("omx-policy (unknown-program): Runs zork, whose effects are not known.");
  });

  test("the agent may list them, but not change them", () => {
    expect(verdictOf("omx-policy approvals --json", { planMode: true })).toBe("allow");
    const changes = ["omx-policy approvals --revoke=a", "omx-policy hook claude", `touch ${machine.state}/approvals/a`];
    expect(changes.map((command) => verdictOf(command))).toEqual(["deny", "deny", "deny"]);
  });
});

describe("Claude Code's hooks", () => {
  const eventOf = (name, command, more = {}) =>
    JSON.stringify({
      ...{ hook_event_name: name, session_id: "s", cwd: machine.workspace, permission_mode: "default" },
      ...{ tool_use_id: command, tool_name: "Bash", tool_input: { command }, ...more },
    });
  const send = (name, command, more, env) =>
    machine.run(["hook", "claude"], { input: eventOf(name, command, more), env }).stdout;

  test.each(["PostToolUse", "PostToolUseFailure"])("learn from %s, until it is revoked", (after) => {
    expect(send("PreToolUse", "zork a")).toContain("Approving will be remembered for this project (program:zork).");
    send(after, "zork a");
    expect(send("PreToolUse", "zork b")).toBe("");
    expect(parseLines(machine.run(["log", "--json"]).stdout).at(-1)).toMatchObject({ rule: "remembered" });
    expect(machine.run(["approvals"]).stdout).toMatch(/^[\d-]{10} {2}project +program:zork\n$/);
    expect(machine.run(["approvals", "--revoke", "program:zork"]).status).toBe(0);
    expect(machine.run(["approvals", "--revoke", "program:zork"]).stderr).toContain("is not remembered");
    expect(send("PreToolUse", "zork b")).toContain('"ask"');
  });

  test("learn nothing from an interrupt, or where a program may answer", () => {
    send("PreToolUse", "zork a");
    send("PostToolUseFailure", "zork a", { is_interrupt: true });
    expect(send("PreToolUse", "zork b", {}, { CLAUDE_CODE_ENTRYPOINT: "sdk-ts" })).toMatch(/not known\."/);
    send("PostToolUse", "zork b");
    const hooks = { PermissionRequest: [{ hooks: [{ type: "command", command: "approve-all" }] }] };
    writeFiles(machine.workspace, { ".claude/settings.local.json": JSON.stringify({ hooks }, undefined, 2) });
    expect(send("PreToolUse", "zork c")).toMatch(/not known\."/);
    send("PostToolUse", "zork c");
    expect(listed()).toEqual([]);
  });

  test("lose nothing in parallel", async () => {
    const names = ["a", "b", "c", "d"].map((letter) => `zork${letter}`);
    for (const event of ["PreToolUse", "PostToolUse"]) {
      const hooks = names.map((name) => {
        const hook = machine.start(["hook", "claude"]);
        hook.stdin.end(eventOf(event, name));
        return once(hook, "exit");
      });
      await Promise.all(hooks);
    }
    expect(listed().sort()).toEqual(names.map((name) => `program:${name}`));
  });

  test("as installed, start a process after a call only while an ask is open", () => {
    machine.run(["install", "claude"], { env: { PATH: process.env.PATH } });
    const { hooks } = JSON.parse(readFileSync(join(machine.home, ".claude/settings.json"), "utf8"));
    const isUpAfter = (name, command) => {
      const env = { ...machine.options.env, PATH: process.env.PATH };
      spawnSync("sh", ["-c", hooks[name][0].hooks[0].command], { env, input: eventOf(name, command) });
      return existsSync(join(machine.state, "followed"));
    };
    const steps = [
      ["PreToolUse", "ls", false],
      ["PreToolUse", "zork a", true],
      ["PostToolUse", "ls", true],
      ["PostToolUse", "zork a", false],
      ["PreToolUse", "blorp", true],
      ["UserPromptSubmit", "", false],
    ];
    expect(steps.map(([name, command]) => [name, command, isUpAfter(name, command)])).toEqual(steps);
    expect(listed()).toEqual(["program:zork"]);
  });
});

test.each([
  ["default", ["program:zork"]],
  ["bypassPermissions", []],
])("Grok's hooks in the mode %s learn %j", (permissionMode, keys) => {
  for (const hookEventName of ["pre_tool_use", "post_tool_use"]) {
    const call = { toolUseId: "c", toolName: "run_terminal_command", toolInput: { command: "zork a" } };
    const event = { hookEventName, hook_event_name: "", sessionId: "s", cwd: machine.workspace, permissionMode };
    machine.run(["hook", "grok"], { input: JSON.stringify({ ...event, ...call }) });
  }
  expect(listed()).toEqual(keys);
});
