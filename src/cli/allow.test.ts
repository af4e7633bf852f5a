import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { entry, jsonLines, makeLoggedMachine } from "../../fixtures/audit/index.ts";
import { writeFiles } from "../../fixtures/machine.ts";
import { createGate } from "../hosts/gate/index.ts";

const gate = await createGate();
const USER_FILE = ".config/omx-policy/config.json";

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const call = (tool, input, more = {}) =>
  gate.check({ host: "codex", tool, input, cwd: machine.workspace, env: machine.options.env, ...more });
const shell = (command, more?) => call("Bash", { command }, more);
const allow = ({ id }, ...args) => machine.run(["allow", id, ...args]);
const userText = () => readFileSync(join(machine.home, USER_FILE), "utf8");
const hasUserFile = () => existsSync(join(machine.home, USER_FILE));

test("the refusal names it, and the call then passes in that project alone", () => {
  const refused = shell("npm publish");
  expect(refused.message).toContain(`omx-policy allow ${refused.id}`);
  expect(allow(refused, "--dry-run").stdout).toContain("Would add");
  expect(hasUserFile()).toBe(false);
  const { status, stdout } = allow(refused);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/"command": "npm publish".*\n.*Lets through/)]);
  expect(shell("npm publish").verdict).toBe("allow");
  expect(shell("npm publish --tag next").verdict).toBe("deny");
  expect(shell("npm publish", { cwd: join(machine.workspace, "../other") }).verdict).toBe("deny");
  const text = userText();
  expect([allow(refused).stdout, userText()]).toEqual([expect.stringContaining("Nothing was added"), text]);
});

test("explain and replay offer the rule that it adds", () => {
  const command = "cd src && STAGE=test terraform apply > ~/out";
  const explained = machine
    .run(["explain", command])
    .stdout.match(/^ {2}\{.*\}/gm)
    .map((line) => JSON.parse(line));
  const { suggestions } = JSON.parse(machine.run(["replay", "--json", "-"], { input: command }).stdout);
  const { rules } = JSON.parse(allow(shell(command), "--json").stdout);
  expect(rules).toHaveLength(2);
  expect([new Set(explained), new Set(suggestions[0].rules)]).toEqual([new Set(rules), new Set(rules)]);
});

test.each([
  ["Write", (home) => ({ file_path: join(home, "notes/[id].md"), content: "a" }), {}],
  ["apply_patch", (home) => `*** Begin Patch\n*** Add File: ${home}/a\n+a\n*** End Patch`, {}],
  ["shell", () => ({ command: ["npm", "publish"] }), {}],
  ["mcp__db__migrate", () => ({}), { subagent: true }],
  ["mcp__cloud__delete_project", () => ({}), {}],
])("lets a call of the tool %s through", (tool, inputFor, more) => {
  const attempt = () => call(tool, inputFor(machine.home), more);
  expect(allow(attempt()).stderr).toBe("");
  expect(attempt().verdict).toBe("allow");
  expect(call("Write", { file_path: join(machine.home, "notes/i.md") }).verdict).toBe("deny");
});

test("reads a file tool's entry that holds only its effects", () => {
  const path = join(machine.home, "notes/a");
  const effects = [{ kind: "write", path, verdict: "deny", rule: "outside-write" }];
  const old = entry({ cwd: machine.workspace, shell: undefined, command: `Write ${path}`, verdict: "deny", effects });
  machine.writeLog("2027-01-04.000.jsonl", jsonLines([old]));
  expect(JSON.parse(allow(old, "--json").stdout).rules).toEqual([{ verdict: "allow", write: path }]);
});

test("keeps the file's BOM, line ends, comments and layout", () => {
  const [start, end] = [
    '\uFEFF// mine\r\n{\r\n\t"rules": [\r\n\t\t{ "verdict": "deny", "command": "ls" }, // why',
    "\r\n\t],\r\n}\r\n",
  ];
  writeFiles(machine.home, { [USER_FILE]: start + end });
  allow(shell("npm publish"));
  expect([userText().startsWith(start), userText().endsWith(end)]).toEqual([true, true]);
  expect(userText()).not.toMatch(/[^\r]\n|\n /);
  expect([shell("npm publish").verdict, shell("ls").verdict]).toEqual(["allow", "deny"]);
});

test("leaves a broken file as it is", () => {
  const refused = shell("npm publish");
  writeFiles(machine.home, { [USER_FILE]: '{ "rules": [' });
  expect(allow(refused)).toMatchObject({ status: 3, stderr: expect.stringContaining("config.json:1") });
  expect(userText()).toBe('{ "rules": [');
});

test("writes to the project's file, but brings nothing else in it into force", () => {
  const path = join(machine.workspace, ".omx-policy.json");
  allow(shell("cd src && npm publish"), "--project");
  expect(JSON.parse(readFileSync(path, "utf8")).rules).toMatchObject([{ cwd: "src" }]);
  expect([shell("cd src && npm publish").verdict, hasUserFile()]).toEqual(["allow", false]);
  writeFiles(machine.workspace, { ".omx-policy.json": '{ "rules": [{ "verdict": "allow", "command": "sudo" }] }' });
  expect(allow(shell("npm publish"), "--project").stderr).toContain("is not trusted");
});

test.each(
  [
    ["omx-policy trust", "a change to the policy itself"],
    ["npm publish; make", ".omx-policy.json:1"],
    ['npm publish; eval "$(cat $F)"', "cannot be read"],
    ["cat ~/.ssh/id_ed25519", "No lasting rule should"],
    ["echo reboot | ssh web1", "much more through"],
    ["mysql -h db --password=swordfish -e 'drop table a'", "redacted"],
    [`npm publish # ${"a".repeat(20_000)}`, "only the start"],
    ["ls", "was not refused"],
  ].map(([command, why]) => ({ command, why })),
)("adds nothing, and says: $why", ({ command, why }) => {
  writeFiles(machine.workspace, { ".omx-policy.json": '{ "rules": [{ "verdict": "deny", "command": "make" }] }' });
  expect(allow(shell(command))).toMatchObject({ status: 3, stdout: "", stderr: expect.stringContaining(why) });
  expect(hasUserFile()).toBe(false);
});

test("adds nothing for an unknown id, a role's refusal, or input that the log must not hold", () => {
  expect(allow({ id: "missing" }).stderr).toContain("no recent entry missing");
  expect(allow(call("Task", {}, { role: "reviewer" })).stderr).toContain("role-cannot-spawn");
  const refused = call("Bash", { command: "npm publish", env: { NOTE: "swordfish" } });
  expect(allow(refused).stderr).toContain("does not hold this call's input");
  expect([machine.run(["log", "--json"]).stdout.includes("swordfish"), hasUserFile()]).toEqual([false, false]);
});

test("a refusal that no rule lifts does not name it, and explain prints no secret in a rule", () => {
  for (const { message } of [shell("rm -rf ~"), call("mcp__db__execute_sql", { sql: "drop table a" })])
    expect(message).toMatch(/allow-once \w+`\.$/);
  expect(machine.run(["explain", "API_TOKEN=swordfish npm publish"]).stdout).toContain("would put a secret");
});
