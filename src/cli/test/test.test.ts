import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import {
  HOSTILE,
  jsonLines,
  type LoggedMachine,
  makeLoggedMachine,
  RAW_CONTROL,
} from "../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../fixtures/machine.ts";

let machine: LoggedMachine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const write = (files) => writeFiles(machine.workspace, files);
function run(text, ...args) {
  write({ "cases.jsonl": text });
  return machine.run(["test", ...args, "cases.jsonl"]);
}

const GOOD = '{"command":"ls","verdict":"allow"}';

test("passes when all agree, and runs and logs nothing", () => {
  const cases = [
    { command: "rm README.md", verdict: "allow", note: "git has it" },
    { command: "rm README.md", verdict: "deny", profile: "read-only" },
    { command: "touch ../a", verdict: "ask", rule: "outside-write" },
    { command: "touch ../a", verdict: "allow", cwd: "src", rule: null },
    { command: "Get-ChildItem", verdict: "allow", shell: "powershell" },
  ];
  expect(run(jsonLines(cases))).toMatchObject({
    status: 0,
    stdout: "5 of 5 cases passed, under no config file.\n",
  });
  expect(readFileSync(join(machine.workspace, "README.md"), "utf8")).toBe("# shop\n");
  expect(machine.run(["log"]).stdout).toBe("");
});

test("the manual's example passes", () => {
  const page = readFileSync(join(import.meta.dirname, "../../../docs/command-line.md"), "utf8");
  expect(run(/```jsonl\n(.*?)```/s.exec(page)?.[1]).stdout).toContain("3 of 3 cases");
});

test("names each case that disagrees, and the rule behind it", () => {
  write({ ".omx-policy.json": '{ "rules": [{ "verdict": "deny", "command": "cat" }] }' });
  const cases = [
    { command: "ls", verdict: "allow" },
    { command: `cat README.md # ${HOSTILE}`, verdict: "allow" },
    { command: "touch ../a", verdict: "ask", rule: "discard-work" },
  ];
  const { status, stdout } = run(jsonLines(cases));
  expect(status).toBe(1);
  expect(stdout).toContain("cases.jsonl:2: expected allow, got deny (project:command:cat)");
  expect(stdout).toContain(".omx-policy.json:1");
  expect(stdout).toContain("cases.jsonl:3: expected ask (discard-work), got ask (outside-write)");
  expect(stdout).not.toMatch(RAW_CONTROL);
  expect(JSON.parse(run(jsonLines(cases), "--json").stdout)).toMatchObject({
    ...{ total: 3, passed: 1, failed: 2 },
    failures: [{ line: 2, expected: { verdict: "allow" }, actual: { verdict: "deny" } }, { line: 3 }],
  });
});

test("tests all of the project's config on a machine that has not trusted it, and leaves it untrusted", () => {
  write({ ".omx-policy.json": '{ "rules": [{ "verdict": "allow", "command": "zork" }] }' });
  const { status, stderr } = run('{"command":"zork","verdict":"allow"}');
  expect([status, stderr]).toEqual([0, expect.stringContaining("omx-policy trust")]);
  expect(machine.run(["check", "zork"]).status).toBe(1);
});

test("reads a byte order mark, CRLF, comments, blank lines and standard input", () => {
  const input = `\ufeff// ours\r\n${GOOD}\r\n\r\n  # more\r\n${GOOD}`;
  expect(machine.run(["test", "-"], { input }).stdout).toContain("2 of 2 cases");
});

test.each([
  ["", "cases.jsonl: has no cases"],
  ["// later\n\n", "cases.jsonl: has no cases"],
  [`${GOOD}\n{"command":"ls","verdcit":"allow"}`, 'cases.jsonl:2: verdcit: unknown key. Did you mean "verdict"?'],
  ['{"command":"ls","verdict":"alow"}', 'cases.jsonl:1: verdict: "alow" is not valid. Did you mean "allow"?'],
  ['{"command":"ls"}', "cases.jsonl:1: verdict: is missing"],
  ['{"command":" ","verdict":"allow"}', "cases.jsonl:1: command: must not be empty"],
  ['{"command":"ls","verdict":"allow","cwd":"a\\u0000"}', "cases.jsonl:1: cwd: must be a path"],
  ['{"command":"rm -rf /","verdict":"allow","command":"ls"}', 'cases.jsonl:1: "command" is given twice'],
  [`[${GOOD}]`, "cases.jsonl:1: the line is not a JSON object"],
  [`${GOOD}\n# old Mac\r${GOOD}`, "cases.jsonl:2: the line is not JSON"],
  [Buffer.from(GOOD, "utf16le"), "cases.jsonl:1: the line is not UTF-8"],
])("%j is an error", (text, cause) => {
  expect(run(text)).toMatchObject({ status: 3, stdout: "", stderr: expect.stringContaining(cause) });
});

test("a config that needs a later release is not tested in part", () => {
  write({ ".omx-policy.json": '{ "minVersion": "99.0.0" }' });
  expect(run(GOOD)).toMatchObject({ status: 3, stderr: expect.stringContaining("99.0.0") });
});

test("a missing file or a broken config is an error", () => {
  expect(machine.run(["test", "none.jsonl"]).status).toBe(3);
  write({ ".omx-policy.json": "{" });
  expect(run(GOOD)).toMatchObject({ status: 3, stderr: expect.stringContaining(".omx-policy.json:1") });
});
