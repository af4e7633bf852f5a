import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { makeLoggedMachine } from "../../fixtures/audit/index.ts";
import { writeFiles } from "../../fixtures/machine.ts";
import { parseConfig } from "../config/index.ts";

const USER = ".config/omx-policy/config.json";

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const init = (...flags) => machine.run(["init", "--discipline", ...flags]);
const saved = () => readFileSync(join(machine.home, USER), "utf8");

test("it adds to a config, and keeps its comments and choices", () => {
  writeFiles(machine.home, { [USER]: '\uFEFF// Mine\r\n{ "gates": { "readBeforeWrite": false } }\r\n' });
  expect(init("--user").stdout).toMatch("gates.finishTodos");
  expect(saved()).toMatch("// Mine");
  expect(parseConfig(saved().slice(1), USER)).toMatchObject({
    gates: { readBeforeWrite: false, finishTodos: true },
    runs: { keywords: true },
    context: { ultrathink: true },
  });
  expect(init("--user").stdout).toMatch("already has");
});

test("in a project it says that the keywords need trust", () => {
  expect(init("--dry-run").stdout).toMatch("Would switch on");
  expect(existsSync(join(machine.workspace, ".omx-policy.json"))).toBe(false);
  expect(init().stdout).toMatch("omx-policy trust");
});

test("a broken config is named and left alone", () => {
  writeFiles(machine.home, { [USER]: '{ "gates": true }' });
  expect(init("--user")).toMatchObject({ status: 3, stderr: expect.stringMatching(/config\.json:1.*gates/) });
  expect(saved()).toBe('{ "gates": true }');
});
