import { afterAll, expect, test } from "vitest";
import { makeLoggedMachine } from "../../fixtures/audit/index.ts";
import { writeFiles } from "../../fixtures/machine.ts";

const machine = makeLoggedMachine();
afterAll(() => machine.remove());

test.each([["check", "ls"], ["doctor"]])("%s names a setting that can never take effect", (...args) => {
  const printedFor = (command) => {
    const config = JSON.stringify({ rules: [{ verdict: "deny", command }] });
    writeFiles(machine.home, { ".config/omx-policy/config.json": config });
    const { stdout, stderr } = machine.run(args);
    return stdout + stderr;
  };
  expect(printedFor("^rm -rf")).toMatch(/config\.json:1: .*one program/s);
  expect(printedFor("rm -rf")).not.toContain("one program");
});
