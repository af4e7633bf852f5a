import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { makeLoggedMachine } from "../../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../../fixtures/machine.ts";
import { installPreset } from "./preset.ts";

let machine;
let presets;
let rows;
beforeEach(() => {
  machine = makeLoggedMachine();
  presets = join(machine.home, ".dsh/.agent-presets");
  rows = join(presets, "omx-lifecycle/agent.cordis.yml");
});
afterEach(() => machine.remove());

const run = (words) => machine.run(words.split(" "), { env: { PATH: process.env.PATH } });
const read = (path) => readFileSync(path, "utf8");
const hasGuard = () => existsSync(join(machine.home, ".dsh/cordis.patch.yml"));

function backups() {
  const folder = join(machine.state, "backups/dsh-preset");
  return existsSync(folder) ? readdirSync(folder).map((name) => read(join(folder, name))) : [];
}

test("comes only when asked for, brings the guard, and goes without a trace", () => {
  writeFiles(presets, { "mine/agent.cordis.yml": "[]" });
  run("install dsh");
  expect(run("install dsh --preset --dry-run").stdout).toContain("extends: standard");
  expect(readdirSync(presets)).toEqual(["mine"]);
  run("install dsh --preset");
  writeFileSync(rows, `\uFEFF${read(rows).replaceAll("\n", "\r\n")}`);
  expect(run("install dsh --preset").stdout).toContain("Already installed");
  run("uninstall dsh --preset");
  expect([readdirSync(presets), hasGuard()]).toEqual([["mine"], true]);
  run("install dsh --preset");
  run("uninstall dsh");
  expect([readdirSync(presets), hasGuard(), backups()]).toEqual([["mine"], false, []]);
  expect(read(join(presets, "mine/agent.cordis.yml"))).toBe("[]");
});

test.each(["install dsh --preset", "install dsh"])("%s backs up and updates an older preset", (words) => {
  const older = installPreset({ env: {}, home: machine.home, state: machine.state, packageRoot: "/older" });
  writeFiles("/", Object.fromEntries(older.map(({ path, edit }) => [path, edit()])));
  const before = read(rows);
  expect(run(words).status).toBe(0);
  expect(read(rows)).not.toContain("/older");
  expect([backups(), hasGuard()]).toEqual([[before], true]);
});

test("an edited preset is never updated, and is backed up when it is removed", () => {
  run("install dsh --preset");
  const edited = read(rows).replace("standard", "code");
  writeFileSync(rows, edited);
  expect(run("install dsh --preset")).toMatchObject({ status: 3, stderr: expect.stringContaining("has been edited") });
  expect(run("install dsh").status).toBe(0);
  expect(run("doctor dsh").stdout).toContain("It is edited");
  expect(read(rows)).toBe(edited);
  run("uninstall dsh --preset");
  expect([readdirSync(presets), backups()]).toEqual([[], [edited]]);
});

test("other hosts have no preset", () => {
  expect(run("install claude --preset").stderr).toContain("--preset is only for dsh");
});
