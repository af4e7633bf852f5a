import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import {
  entry,
  HOSTILE,
  jsonLines,
  type LoggedMachine,
  makeLoggedMachine,
  RAW_CONTROL,
} from "../../../fixtures/audit/index.ts";

let machine: LoggedMachine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const log = (...entries) => machine.writeLog("2027-01-04.000.jsonl", jsonLines(entries.map(entry)));
const data = (args = [], env?) => JSON.parse(machine.run(["report", "--json", ...args], { env }).stdout);
const page = (...args) => machine.run(["report", "-o", "-", ...args]).stdout;

describe("omx-policy report", () => {
  it("replaces an earlier report, and no other file", () => {
    expect([1, 2].map(() => machine.run(["report", "-o", "a.html"]).status)).toEqual([0, 0]);
    expect(machine.run(["report", "-o", "README.md"]).stderr).toContain("is not an earlier report");
    expect(readFileSync(join(machine.workspace, "README.md"), "utf8")).toBe("# shop\n");
  });

  it("counts verdicts by time, rule, program and host", () => {
    log(
      { program: "ls" },
      { program: "ls" },
      { time: "2027-01-04T11:10:00.000Z", verdict: "ask", rule: "vcs-push", program: "git", host: "codex" },
    );
    expect(data()).toMatchObject({
      total: 3,
      verdicts: { allow: 2, ask: 1, deny: 0 },
      periods: [
        { start: "2027-01-04 09:00", allow: 2, ask: 0 },
        { start: "2027-01-04 10:00", allow: 0, ask: 0 },
        { start: "2027-01-04 11:00", allow: 0, ask: 1 },
      ],
      rules: [
        { name: "vcs-push", ask: 1 },
        { name: "read", allow: 2 },
      ],
      programs: [{ name: "git" }, { name: "ls" }],
      hosts: [{ name: "codex" }, { name: "claude" }],
    });
    expect(data(["--host", "codex"]).total).toBe(1);
    expect(page("--host", "codex")).toContain("only host codex");
    expect(existsSync(join(machine.workspace, "omx-policy-report.html"))).toBe(false);
  });

  it("counts a long span by local day", () => {
    log(
      { time: "2027-01-04T18:29:00.000Z" },
      { time: "2027-01-04T18:30:00.000Z" },
      { time: "2027-01-08T00:00:00.000Z" },
    );
    const { unit, periods } = data([], { TZ: "Asia/Kolkata" });
    expect([unit, periods[0].start, periods.map(({ allow }) => allow)]).toEqual(["day", "2027-01-04", [1, 1, 0, 0, 1]]);
  });

  it("lists the newest of each verdict, and says that there are more", () => {
    log({ id: "0", verdict: "deny" }, ...[1, 2, 3].map((n) => ({ id: `${n}`, time: `2027-01-04T10:0${n}:00.000Z` })));
    expect(data(["-n", "2"]).entries.map(({ id }) => id)).toEqual(["3", "2", "0"]);
    expect(page("-n", "2")).toContain("3 of 4");
  });

  it("writes a private page that loads nothing and may run only its own code", () => {
    log({});
    const file = join(machine.workspace, "omx-policy-report.html");
    expect(machine.run(["report"]).stdout).toBe(`Wrote 1 decision to ${file}\n`);
    if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
    const html = readFileSync(file, "utf8");
    expect(html).not.toMatch(/\b(?:src|href)=|url\(|@import/);
    for (const tag of ["style", "script"]) {
      const source = html.split(new RegExp(`</?${tag}>`))[1];
      expect(html).toContain(`${tag}-src &#39;sha256-${createHash("sha256").update(source).digest("base64")}&#39;`);
    }
  });

  it("keeps hostile text as text", () => {
    const keys = ["id", "command", "host", "rule", "reason", "cwd", "session", "program", "profile"];
    log(Object.fromEntries(keys.map((key) => [key, HOSTILE])));
    const html = page("--host", HOSTILE.trim(), "--host", "x").concat(page());
    expect(html).toContain("&#60;img src=x");
    expect(html).not.toContain("<img");
    expect(html).not.toMatch(RAW_CONTROL);
  });

  it("tells of an empty log and of damage", () => {
    machine.writeLog("2027-01-04.000.jsonl", '{"v":1,"ti\n');
    expect(page()).toMatch(/1 line of the log could not be read.*No matching decisions/s);
  });

  it("fails when the page cannot be written", () => {
    expect(machine.run(["report", "-o", "missing/a.html"])).toMatchObject({
      status: 3,
      stderr: expect.stringContaining("missing/a.html"),
    });
  });
});
