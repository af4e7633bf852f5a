import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { built, entry, jsonLines, makeLoggedMachine } from "../../fixtures/audit/index.ts";
import { writeFiles } from "../../fixtures/machine.ts";
import { createGate } from "../hosts/gate/index.ts";

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const setUser = (text) => writeFiles(machine.home, { ".config/omx-policy/config.json": text });
const setProject = (text) => writeFiles(machine.workspace, { ".omx-policy.json": text });
const status = (command) => machine.run(["check", command]).status;

test("a file with a BOM, CRLF, comments and trailing commas reads like a clean one", () => {
  setUser(
    '\uFEFF// mine\r\n{\r\n  /* why */ "rules": [\r\n    { "verdict": "deny", "command": "ls", },\r\n  ],\r\n}\r\n',
  );
  const { stdout, status } = machine.run(["check", "ls"]);
  expect(status).toBe(2);
  expect(stdout).toContain("config.json:4");
});

test.each([
  [
    '{\n"rules": [\n{ "verdict": "deny", "comand": "ls" }]}',
    ':3: rules[0].comand: unknown key. Did you mean "command"?',
  ],
  ['{\n"rules": [{ "verdcit": "deny", "command": "ls" }]}', 'Did you mean "verdict"?'],
  ['{\n"profile": "autopilto"}', ':2: profile: "autopilto" is not valid. Did you mean "autopilot"?'],
  ['{"rules": [{ "verdict": "allow", "rule": "vcs-psuh" }]}', 'Did you mean "vcs-push"?'],
  ['{\n"rules": []\n"profile": "default"}', ":3: a comma is missing"],
  ['{"rules": [],\n"rules": []}', ':2: "rules" is given twice'],
  ['{"rules": {}}', "rules: must be a list"],
  ["[]", "must be an object"],
  ['{"version": 2}', "needs a later omx-policy"],
  [
    '{"rules": [\n{ "verdict": "deny", "command": "a", "examples": { "match": ["b"] } }]}',
    ":2: the rule does not match",
  ],
])("a broken config names the file, line and cause: %j", (text, message) => {
  setProject(text);
  const { status, stdout, stderr } = machine.run(["check", "ls"]);
  expect({ status, stdout }).toEqual({ status: 3, stdout: "" });
  expect(stderr).toContain(join(machine.workspace, ".omx-policy.json"));
  expect(stderr).toContain(message);
});

test("a config that is no file is an error", () => {
  mkdirSync(join(machine.workspace, ".omx-policy.json"));
  expect(machine.run(["check", "ls"]).stderr).toContain("not a regular file");
});

test("a config that is a dead link is an error", () => {
  symlinkSync("gone.json", join(machine.workspace, ".omx-policy.json"));
  expect(machine.run(["check", "ls"]).stderr).toContain("a link to a file that is not there");
});

describe("a project's file", () => {
  const text = JSON.stringify(
    {
      profile: "autopilot",
      extraWorkspaces: ["../other"],
      rules: [
        { verdict: "allow", command: "sudo ls" },
        { verdict: "deny", command: "pwd" },
      ],
    },
    null,
    1,
  );
  const statuses = () => ["frob", "touch ../other/a", "sudo ls", "pwd"].map(status);

  test("only tightens until it is trusted, and says so", () => {
    setProject(text);
    expect(statuses()).toEqual([1, 1, 1, 2]);
    expect(machine.run(["check", "ls"]).stderr).toContain(
      "Not in force: the allow rule on line 7, profile, extraWorkspaces.",
    );
    expect(machine.run(["trust"]).status).toBe(0);
    expect(statuses()).toEqual([0, 0, 0, 2]);
  });

  test("loses its trust when it changes or is revoked, but not with other line ends", () => {
    setProject(text);
    machine.run(["trust"]);
    setProject(text.replaceAll("\n", "\r\n"));
    expect(status("sudo ls")).toBe(0);
    setProject(text.replace("pwd", "cd"));
    expect(status("sudo ls")).toBe(1);
    setProject(text);
    machine.run(["trust", "--revoke"]);
    expect(status("sudo ls")).toBe(1);
  });

  test("cannot lift the user's deny, even when trusted", () => {
    setUser('{"rules": [{ "verdict": "deny", "command": "sudo" }]}');
    setProject(text);
    machine.run(["trust"]);
    expect(status("sudo ls")).toBe(2);
  });

  test("may choose a stricter profile", () => {
    setProject('{"profile": "read-only"}');
    expect(status("touch a")).toBe(2);
  });
});

test.each([[[]], [["--user"]]])("init %j writes a starter whose every line works, and never overwrites", (args) => {
  const { path } = JSON.parse(machine.run(["init", "--json", ...args]).stdout);
  expect(status("ls")).toBe(0);
  const text = readFileSync(path, "utf8").replace(/\/\/ (?=[{"])/g, "");
  writeFiles("/", { [path]: text });
  expect(status("terraform apply")).toBe(2);
  expect(machine.run(["init", ...args]).status).toBe(3);
  expect(readFileSync(path, "utf8")).toBe(text);
});

test("the JSON Schema has the config's keys", () => {
  const schema = JSON.parse(readFileSync(join(built("cli"), "../../config.schema.json"), "utf8"));
  expect(schema.additionalProperties).toBe(false);
  expect(schema.properties.rules.items.properties.rule.enum).toContain("vcs-push");
});

test("check writes nothing", () => {
  status("git push");
  expect(existsSync(machine.state)).toBe(false);
});

test("allow-once lets a refusal from the log through", async () => {
  const gate = await createGate();
  const call = { host: "test", tool: "bash", input: { command: "git clean -fd" }, ...machine.options };
  const { id } = gate.check(call);
  expect(machine.run(["allow-once", id]).stdout).toContain("git clean -fd");
  expect([gate.check(call).verdict, gate.check(call).verdict]).toEqual(["allow", "deny"]);
});

test("allow-once refuses an id that names no refusal", () => {
  machine.writeLog("2027-01-04.000.jsonl", jsonLines([entry({ id: "allowed1" })]));
  expect(["allowed1", "missing1"].map((id) => machine.run(["allow-once", id]).status)).toEqual([3, 3]);
});
