import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { afterEach, beforeEach, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { makeLoggedMachine } from "../../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../../fixtures/machine.ts";

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

function definitionIn(path) {
  const text = readFileSync(path, "utf8");
  if (path.endsWith(".toml")) return parseToml(text);
  const [, head, body] = text.split("---\n");
  return { ...parseYaml(head), body };
}

const body = expect.stringContaining("You are the reviewer.");

test.each([
  ["claude", ".claude/agents", "md", { body }],
  ["grok", ".grok/agents", "md", { body }],
  ["codex", ".codex/agents", "toml", { developer_instructions: body }],
  ["gemini", ".gemini/agents", "md", { body, tools: ["read_file", "list_directory", "glob", "grep_search"] }],
  ["opencode", ".config/opencode/agents", "md", { body, mode: "subagent" }],
])("%s gets the roles in %s, beside the user's own", (host, folder, format, fields) => {
  const own = `omx-planner.${format}`;
  const names = () => readdirSync(join(machine.home, folder));
  writeFiles(machine.home, { [`${folder}/${own}`]: "Mine" });
  for (const undoing of [
    ["uninstall", host],
    ["install", host, "--guard-only", "--no-resident"],
  ]) {
    machine.run(["install", host, "--no-resident"]);
    expect(names()).toHaveLength(7);
    expect(definitionIn(join(machine.home, folder, `omx-reviewer.${format}`))).toEqual({
      ...{ name: "omx-reviewer", description: expect.stringMatching(/^Looks for faults/), ...fields },
    });
    machine.run(undoing);
    expect([names(), readFileSync(join(machine.home, folder, own), "utf8")]).toEqual([[own], "Mine"]);
  }
});

test.each([
  ["claude", ".claude/settings.json"],
  ["grok", ".grok/hooks/omx-policy.json"],
])("the guard alone on %s has neither commands nor hooks for sub-agents", (host, settings) => {
  const found = () => [
    ...["agent", "handoff", "init-deep"].map((name) =>
      existsSync(join(machine.home, `.${host}/commands/omx-${name}.md`)),
    ),
    readFileSync(join(machine.home, settings), "utf8").includes("Subagent"),
  ];
  machine.run(["install", host]);
  expect(found()).toEqual([true, true, true, true]);
  machine.run(["install", host, "--guard-only"]);
  expect(found()).toEqual([false, false, false, false]);
});
