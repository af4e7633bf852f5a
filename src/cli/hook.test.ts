import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { built, makeLoggedMachine } from "../../fixtures/audit/index.ts";

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const eventOf = (command) =>
  JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd: machine.workspace });
const hook = (command, env) => machine.run(["hook", "claude"], { input: eventOf(command), env });

test("a damaged code cache is passed over and made again", () => {
  hook("ls");
  const folder = join(machine.state, "code-cache");
  const damaged = readdirSync(folder).map((name) => {
    const bytes = readFileSync(join(folder, name));
    writeFileSync(join(folder, name), bytes.fill(0xff, (bytes.length / 2) >> 0));
    return { name, bytes };
  });
  expect(damaged).not.toEqual([]);
  expect(hook("ls")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  for (const { name, bytes } of damaged) expect(readFileSync(join(folder, name)).equals(bytes), name).toBe(false);
});

test("the log holds no part of a secret variable, in any field", () => {
  const env = { DATABASE_URL: "postgres://app:Zebra77@db/shop", DEPLOY_TOKEN: "correct-horse-battery" };
  for (const command of ['cat "$DATABASE_URL"', 'rm "/opt/${DEPLOY_TOKEN:2:12}"', "frob correct-horse-battery"])
    hook(command, env);
  const log = readdirSync(machine.folder)
    .map((name) => readFileSync(join(machine.folder, name), "utf8"))
    .join("");
  expect(log.trim().split("\n")).toHaveLength(3);
  expect(log).not.toMatch(/Zebra77|horse/);
});

test("a decision that would outlast the host's patience is refused first", () => {
  const slowDisk = join(machine.temp, "slow-disk.cjs");
  writeFileSync(
    slowDisk,
    `const fs = require("node:fs"), { lstatSync } = fs;
     fs.lstatSync = (path, ...rest) => {
       if (String(path).endsWith("slow")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40000);
       return lstatSync(path, ...rest);
     };`,
  );
  const { status, stderr } = hook("cat slow", { NODE_OPTIONS: `--require ${slowDisk}` });
  expect([status, stderr]).toEqual([2, expect.stringContaining("no answer in 10 seconds")]);
});

describe("an installed hook whose file is damaged", () => {
  function answerAfter(file, damage, command) {
    const root = join(machine.root, "package");
    for (const name of ["dist", "skills", "prompts", "package.json"])
      cpSync(join(built("cli"), "../../..", name), join(root, name), { recursive: true });
    const options = {
      cwd: machine.workspace,
      env: { ...machine.options.env, PATH: process.env.PATH },
      encoding: "utf8",
    };
    spawnSync(process.execPath, [join(root, "dist/lib/cli.cjs"), "install", "claude", "--resident"], options);
    const [line] = JSON.parse(readFileSync(join(machine.home, ".claude/settings.json"), "utf8")).hooks.PreToolUse[0]
      .hooks;
    const path = line.command
      .match(/'[^']*'/g)
      .map((word) => word.slice(1, -1))
      .find((word) => word.endsWith(file));
    writeFileSync(path, damage(readFileSync(path, "utf8")));
    // A file in the socket's place keeps a resident from starting and outliving the test.
    rmSync(join(machine.state, "resident"), { recursive: true, force: true });
    mkdirSync(machine.state, { recursive: true });
    writeFileSync(join(machine.state, "resident"), "");
    return spawnSync("sh", ["-c", line.command], { ...options, input: eventOf(command) });
  }

  test("an empty client leaves the decision to the hook", () => {
    expect(answerAfter("resident-client.pl", () => "", "rm -rf ~").stdout).toContain('"deny"');
  });

  test("a client that ends after reading the event refuses", () => {
    const { status } = answerAfter("resident-client.pl", (text) => text.slice(0, text.indexOf("alarm 2;")), "ls");
    expect(status).toBe(2);
  });

  test("an empty entry file refuses, and says what to do", () => {
    const { status, stderr } = answerAfter("cli.cjs", () => "", "ls");
    expect([status, stderr]).toEqual([2, expect.stringContaining("omx-policy install claude")]);
  });
});
