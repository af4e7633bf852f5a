import { spawnSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { makeMachine, writeFiles } from "../../../../fixtures/machine.ts";
import { isSharedCommand, sharedCommand } from "./shared-command.ts";

const machine = makeMachine();
afterAll(() => machine.remove());

writeFiles(machine.home, { "bin/omx-policy": '#!/bin/sh\necho "$*"; /bin/cat; exit $STATUS\n' });
chmodSync(join(machine.home, "bin/omx-policy"), 0o755);

const lineFor = (role) => sharedCommand({ host: "gemini", scope: "project", role, windowsShell: "powershell" });

const SHELLS = [["/bin/sh"], ["/bin/bash"], ["/bin/zsh"], [process.env.PWSH ?? "", "-NoProfile"]];

describe.each(SHELLS.filter(([path]) => existsSync(path)))("the one line in %s", (shell, ...options) => {
  const run = (role, STATUS, PATH = `${machine.home}/bin:/usr/bin:/bin`) =>
    spawnSync(shell, [...options, "-c", lineFor(role)], {
      env: { HOME: machine.home, PATH, STATUS, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" },
      input: "event\n",
      encoding: "utf8",
    });

  test("passes the event on, and prints only the answer", () => {
    expect(run("guard", "0")).toMatchObject({ status: 0, stdout: "hook gemini --project\nevent\n", stderr: "" });
  });

  test("blocks for the guard alone, when the command fails or is missing", () => {
    expect(["guard", "turn"].map((role) => run(role, "1").status)).toEqual([2, 1]);
    expect(run("guard", "0", "/usr/bin:/bin")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not on PATH"),
    });
    expect(run("turn", "0", "/usr/bin:/bin")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  });
});

test("a line that the user has added to is theirs", () => {
  const line = sharedCommand({ host: "claude", scope: "project", role: "guard", windowsShell: "sh" });
  const lines = [line, `tee log | ${line}`, `${line}; ./mine.sh`];
  expect(lines.map((one) => isSharedCommand("claude", one))).toEqual([true, false, false]);
});
