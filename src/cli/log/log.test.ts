import { once } from "node:events";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import {
  entry,
  HOSTILE,
  jsonLines,
  type LoggedMachine,
  makeLoggedMachine,
  parseLines,
  RAW_CONTROL,
} from "../../../fixtures/audit/index.ts";

const TODAY = "2027-01-04.000.jsonl";

let machine: LoggedMachine;
beforeEach(() => {
  machine = makeLoggedMachine();
  machine.writeLog("2020-01-02.999.jsonl", jsonLines([entry({ id: "a", time: "2020-01-02T10:00:00.000Z" })]));
  machine.writeLog(
    "2020-01-02.1000.jsonl",
    jsonLines([
      entry({ id: "b", time: "2020-01-02T23:00:00.000Z", verdict: "ask", rule: "vcs-push", command: "git push" }),
      entry({ id: "c", time: "2020-01-02T23:30:00.000Z", verdict: "deny", host: "codex", session: "s2" }),
    ]),
  );
});
afterEach(() => machine.remove());

const ids = (args, env?) =>
  parseLines(machine.run(["log", "--json", ...args], { env }).stdout)
    .map(({ id }) => id)
    .join("");

describe("omx-policy log", () => {
  it.each([
    ["", "abc"],
    ["--verdict ask,deny", "bc"],
    ["--verdict allow --verdict deny", "ac"],
    ["--host codex", "c"],
    ["--session s2", "c"],
    ["--rule vcs-push", "b"],
    ["--since 2020-01-02T23:00", "bc"],
    ["--until 2020-01-02T23:00Z", "a"],
    ["--since 1h", ""],
    ["--until 2d", "abc"],
    ["-n 1", "c"],
    ["-n 2 --host claude", "ab"],
    ["-n 0", ""],
    ["b", "b"],
  ])("%s", (args, expected) => {
    expect(ids(args.split(" ").filter(Boolean))).toBe(expected);
  });

  it("takes and prints local time", () => {
    const env = { TZ: "Asia/Tokyo" };
    expect(ids(["--since", "2020-01-03"], env)).toBe("bc");
    expect(machine.run(["log", "--verdict", "ask"], { env }).stdout).toBe(
      "2020-01-03 08:00:00  b  ask    claude    vcs-push          git push\n",
    );
  });

  it.each([
    ["--verdict block", "allow, ask, deny"],
    ["--since 01/02/2027", "2027-01-04"],
    ["--since 2027-02-30", "2027-01-04"],
    ["--since 1h --until 2h", "earlier than"],
    ["-n some", "whole number"],
    ["missing", "has the id missing"],
  ])("refuses %s", (args, message) => {
    expect(machine.run(["log", ...args.split(" ")])).toMatchObject({
      status: 3,
      stderr: expect.stringContaining(message),
    });
  });

  it("says where it looked when there is no log", () => {
    expect(machine.run(["log"], { env: { XDG_STATE_HOME: machine.temp } })).toMatchObject({
      status: 0,
      stdout: "",
      stderr: `No matching entries in ${machine.temp}/omx-policy/log.\n`,
    });
  });

  it("prints no control or direction character", () => {
    const fields = Object.fromEntries(
      ["command", "host", "rule", "reason", "cwd", "session"].map((key) => [key, HOSTILE]),
    );
    machine.writeLog(
      TODAY,
      jsonLines([entry({ ...fields, id: "h", effects: [{ ...entry(), kind: "read", reason: HOSTILE }] })]),
    );
    for (const args of [[], ["h"], ["--json"]]) {
      const { stdout } = machine.run(["log", ...args]);
      expect(stdout).toContain("onerror");
      expect(stdout).not.toMatch(RAW_CONTROL);
    }
    expect(JSON.parse(machine.run(["log", "h", "--json"]).stdout).command).toBe(HOSTILE);
  });

  it("follows new entries, across half-written lines and new files", async () => {
    const child = machine.start(["log", "--follow", "--json", "--host", "claude", "-n", "1"]);
    let printed = "";
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => {
        printed += chunk;
      });
    const seen = (expected) =>
      vi.waitFor(
        () =>
          expect(
            parseLines(printed)
              .map(({ id }) => id)
              .join(""),
          ).toBe(expected),
        30_000,
      );
    try {
      await seen("b");
      const slow = jsonLines([entry({ id: "e" })]);
      machine.writeLog(TODAY, jsonLines([entry({ host: "codex" }), entry({ id: "d" })]) + slow.slice(0, 30));
      await seen("bd");
      machine.writeLog(TODAY, slow.slice(30));
      machine.writeLog("2027-01-05.000.jsonl", jsonLines([entry({ id: "f" })]));
      await seen("bdef");
    } finally {
      child.kill();
    }
  });

  it("ends quietly when its reader leaves", async () => {
    machine.writeLog(TODAY, jsonLines(Array.from({ length: 20_000 }, () => entry())));
    const child = machine.start(["log", "--follow", "-n", "20000"]);
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect(await once(child, "exit")).toEqual([0, null]);
  });
});
