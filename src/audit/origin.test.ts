import { hostname } from "node:os";
import { afterAll, expect, test } from "vitest";
import { makeLoggedMachine } from "../../fixtures/audit/index.ts";
import { writeFiles } from "../../fixtures/machine.ts";
import { version } from "../../package.json";

const [machine, other] = [makeLoggedMachine(), makeLoggedMachine()];
afterAll(() => [machine, other].map((one) => one.remove()));

function entryFor(tool_name, tool_input, on = machine) {
  const event = { hook_event_name: "PreToolUse", session_id: "one", cwd: on.workspace, tool_name, tool_input };
  on.run(["hook", "claude"], { input: JSON.stringify(event), env: { USER: "dev", SHOP_TOKEN: "from-the-env" } });
  return JSON.parse(on.run(["log", "--json", "-n", "1"]).stdout);
}

test("an entry names the release, the machine and the user", () => {
  const entry = entryFor("Bash", { command: "ls" });
  expect(entry).toMatchObject({ v: 1, version, machine: hostname(), user: "dev" });
  expect(entry.arguments).toBeUndefined();
});

test("the config's hash follows its settings, and not its place or layout", () => {
  const hashOf = (on, config) => {
    writeFiles(on.workspace, { ".omx-policy.json": config });
    return entryFor("Bash", { command: "ls" }, on).configHash;
  };
  const first = hashOf(machine, '{"rules":[{"verdict":"deny","command":"a"}]}');
  expect(hashOf(other, '// Ours\r\n{ "rules": [\r\n{ "command": "a", "verdict": "deny" }] }')).toBe(first);
  expect(hashOf(machine, '{"rules":[{"verdict":"deny","command":"b"}]}')).not.toBe(first);
});

test("an MCP call's arguments are kept without their secrets", () => {
  const input = {
    title: "Fix login",
    labels: ["bug", 2, true],
    password: 12345678,
    auth: { user: "me", value: "hunter2" },
    headers: [{ name: "X-Api-Key", value: "hunter2" }],
    body: `Steps:\nghp_${"a1B2".repeat(9)}\n{"token":"hunter2"} from-the-env`,
  };
  const stored = entryFor("mcp__tracker__create_issue", input).arguments;
  expect(JSON.parse(stored)).toEqual({
    ...input,
    ...{ password: "REDACTED", auth: "REDACTED", headers: [{ name: "X-Api-Key", value: "REDACTED" }] },
    body: 'Steps:\nREDACTED\n{"token":"REDACTED"} REDACTED',
  });
  const lists = { first: ["--password", "hunter2"], second: ["curl", "-u", "me:hunter2"] };
  expect(entryFor("mcp__tools__start", lists).arguments).toBe(
    '{"first":["--password","REDACTED"],"second":"curl -u me:REDACTED"}',
  );
  expect(entryFor("mcp__notes__save", { path: ".env", text: "hunter2" }).arguments).toBe('"REDACTED"');
});

test("long arguments are cut, and one long value does not hide the rest", () => {
  expect(entryFor("mcp__a__post", { body: "word ".repeat(1e5), to: "ops" }).arguments).toMatch(/…","to":"ops"}$/);
  expect(entryFor("mcp__a__post", { rows: Array(1e5).fill("word") }).arguments).toMatch(/^.{1000,2048}"…"]}$/);
});
