import { existsSync, readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { hookTrial } from "../../../../fixtures/hosts/hook-trial.ts";
import { pathsOf } from "../setup/hook-command.ts";
import { kimi } from "./index.ts";

const { at, run, write, send, problems } = hookTrial("kimi");
const FILE = ".kimi-code/config.toml";
const read = () => readFileSync(at(FILE), "utf8");
const THEIRS = '[[hooks]]\nevent = "Stop"\ncommand = "./mine.sh"\n';

test.each([
  ["Bash", { command: "frobnicate" }, "silence"],
  ["Bash", { command: "touch ../outside/made" }, "deny"],
  ["Read", { path: "~/.kimi-code/config.toml" }, "deny"],
  ["Write", { path: "~/.kimi-code/sessions/wd/s1/agents/main/plans/a.md", content: "x" }, "silence"],
])("never asks: %s %j: %s", (tool_name, tool_input, verdict) => {
  const answer = send({ hook_event_name: "PreToolUse", cwd: at("project"), agent_id: "main", tool_name, tool_input });
  expect(answer?.hookSpecificOutput.permissionDecision ?? "silence").toBe(verdict);
});

test.each([
  '# mine\ndefault_model = "m"\n\n[models.m]\nprovider = "p" # too\n',
  `a = 1\n\n${THEIRS}\n# the end\n`,
  `\uFEFFa = 1\r\n\r\n${THEIRS.replaceAll("\n", "\r\n")}`,
  'note = """\n[[hooks]]\nevent = "Stop"\n"""\n',
])("installs once in %j, and leaves it as it was", (text) => {
  write({ [FILE]: text });
  run("install", "kimi");
  expect(run("install", "kimi").stdout).toContain("Already installed");
  expect(read().startsWith(text)).toBe(true);
  expect(/[^\r]\n/.test(read())).toBe(!text.includes("\r"));
  expect(problems()).toBe("");
  run("uninstall", "kimi");
  expect(read()).toBe(text);
});

test.each([undefined, "a = 1", "hooks = []\n[b]\nc = 1\n", "hooks = [] # none\n"])(
  "installs in %j, with only the keys that Kimi knows",
  (text) => {
    if (text) write({ [FILE]: text });
    run("install", "kimi");
    expect(parse(read()).hooks[0]).toEqual({ event: "PreToolUse", command: expect.any(String), timeout: 30 });
    run("uninstall", "kimi");
    expect([problems(), existsSync(at(FILE))]).toEqual(["not-installed", text !== undefined]);
  },
);

test("what was added after our hooks stays", () => {
  run("install", "kimi");
  const later = `\n# mine\n${THEIRS}\n[b]\nc = 1\n`;
  write({ [FILE]: read() + later });
  run("uninstall", "kimi");
  expect(read()).toBe(later);
});

test.each([
  ['hooks = [{ event = "Stop", command = "x" }]\n', "[[hooks]] table"],
  ['api_key = "hunter2\n', "config.toml:1"],
])("leaves %j alone, and says why", (text, cause) => {
  write({ [FILE]: text });
  const { status, stdout, stderr } = run("install", "kimi");
  expect([status, read()]).toEqual([3, text]);
  expect(stdout + stderr).toContain(cause);
  expect(stdout + stderr).not.toContain("hunter2");
});

test("doctor finds a hook that makes Kimi drop them all", () => {
  write({ [FILE]: `${THEIRS}name = "mine"\n` });
  run("install", "kimi");
  expect(problems()).toContain('the key "name"');
});

test("on Windows the hook is a line for cmd, which is recognised again", () => {
  const node = "C:\\Program Files\\nodejs\\node.exe";
  const site = { env: {}, platform: "win32", home: at(""), state: at("state"), node, packageRoot: "C:/omx" };
  const [{ edit }] = kimi.setup().install(site);
  const text = edit("a = 1\n");
  const [{ command }] = parse(text).hooks;
  expect(command).toBe(`"${node}" "C:/omx/dist/lib/cli.cjs" hook kimi || exit 2`);
  expect(pathsOf(command)).toEqual([node, "C:/omx/dist/lib/cli.cjs"]);
  expect(edit(text)).toBe(text);
  expect(kimi.setup().uninstall(site)[0].edit(text)).toBe("a = 1\n");
});
