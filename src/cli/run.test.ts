import { afterEach, beforeEach, expect, test } from "vitest";
import { makeLoggedMachine } from "../../fixtures/audit/index.ts";
import { writeFiles } from "../../fixtures/machine.ts";

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const run = (...args) => machine.run(["run", ...args]);

test("starts, shows and cancels a run, and keeps its goal as text", () => {
  expect(run("status").stdout).toContain("no run");
  expect(run("start", "--goal", "Fix \x1b[2Jit", "--verify", "npm test").stdout).toContain(
    "waits for the next session",
  );
  expect(run("start", "--goal", "More")).toMatchObject({ status: 3, stderr: expect.stringContaining("Cancel that") });
  expect(run("status").stdout).toMatch(/goal +Fix [^\p{Cc}]*it\n +check +npm test/u);
  expect(run("approve")).toMatchObject({ status: 3, stderr: expect.stringContaining("no plan to approve") });
  run("cancel");
  expect(JSON.parse(run("status", "--json").stdout)).toMatchObject([{ status: "cancelled", checks: ["npm test"] }]);
});

test.each([
  [["start"], "--goal"],
  [["start", "--goal", " "], "needs a goal"],
  [["start", "--goal", "a", "--kind", "lop"], 'Did you mean "loop"'],
  [["start", "--goal", "a", "--max-rounds", "0"], "whole number"],
  [["start", "--goal", "a", "--plan", "gone.md"], "no plan file"],
  [["start", "--goal", "a", "--plan", "src"], "not a regular file"],
  [["cancel", "x"], "no open run has the id x"],
])("refuses %j", (args, cause) => {
  expect(run(...args)).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
});

test("`trust` brings the checks of WORKFLOW.md into force", () => {
  writeFiles(machine.workspace, {
    "WORKFLOW.md": "---\nautopilot:\n  validation:\n    commands:\n      - command: npm test\n---\n",
  });
  const checks = () => {
    const { stdout, stderr } = run("start", "--kind", "autopilot", "--goal", "a", "--json");
    run("cancel");
    return stdout ? JSON.parse(stdout).checks : stderr;
  };
  expect(checks()).toContain("omx-policy trust");
  expect(machine.run(["trust"]).stdout).toContain("now in force: the check npm test");
  expect(checks()).toEqual(["npm test"]);
  machine.run(["trust", "--revoke"]);
  expect(checks()).toContain("omx-policy trust");
});
