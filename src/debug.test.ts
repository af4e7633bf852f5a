import { spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { built, HOSTILE, RAW_CONTROL } from "../fixtures/audit/index.ts";
import { makeMachine, writeFiles } from "../fixtures/machine.ts";

let machine;
beforeEach(() => {
  machine = makeMachine();
  cpSync(join(built("cli"), "../.."), join(machine.root, "dist"), { recursive: true });
});
afterEach(() => machine.remove());

const lose = (bundle) => () => rmSync(join(machine.root, "dist/lib", bundle));
const breakConfig = () => writeFiles(machine.home, { ".config/omx-policy/config.json": "{ nope" });

function run(args, env) {
  const cwd = machine.workspace;
  const event = { hook_event_name: "PreToolUse", cwd, tool_name: "Bash", tool_input: { command: "git status" } };
  return spawnSync(process.execPath, [join(machine.root, "dist/lib/cli.cjs"), ...args], {
    cwd,
    env: { ...machine.options.env, ...env },
    input: JSON.stringify(event),
    encoding: "utf8",
  });
}

test.each([
  ["the evaluator", lose("catalogue-vcs.cjs"), ["check", "git status"], /no such file.*catalogue-vcs/],
  ["the gate", breakConfig, ["hook", "claude"], /^omx-policy debug: ConfigError.*at judgeSafely /s],
  ["a hook's adapter", () => {}, ["hook", "nobody"], /"nobody" is not.*at \S*answerHook /s],
  ["a hook's start", lose("hooks.cjs"), ["hook", "claude"], /Cannot find module/],
  ["the command line", breakConfig, ["check", "ls"], /^omx-policy debug: ConfigError/],
])("OMX_POLICY_DEBUG=1 adds the stack of a fault in %s, and changes no answer", (_, damage, args, cause) => {
  damage();
  const [quiet, loud] = [run(args, {}), run(args, { OMX_POLICY_DEBUG: "1" })];
  expect(quiet.stderr).not.toMatch(/debug|^ +at /m);
  expect(loud.stderr).toMatch(/^omx-policy debug: .*\n +at /s);
  expect(loud.stderr).toMatch(cause);
  expect([loud.status, loud.stdout]).toEqual([quiet.status, quiet.stdout]);
});

test("it prints nothing without a fault", () => {
  expect(run(["check", "git status"], { OMX_POLICY_DEBUG: "1" })).toMatchObject({ status: 0, stderr: "" });
});

test("a stack carries no control characters to the terminal", () => {
  const { stderr } = run(["hook", HOSTILE], { OMX_POLICY_DEBUG: "1" });
  expect(stderr).toMatch(/^omx-policy debug: .*onerror/);
  expect(stderr).not.toMatch(RAW_CONTROL);
});
