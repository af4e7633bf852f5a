import { afterEach, beforeEach, expect, test } from "vitest";
import {
  entry,
  HOSTILE,
  jsonLines,
  type LoggedMachine,
  makeLoggedMachine,
  parseLines,
  RAW_CONTROL,
} from "../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../fixtures/machine.ts";

let machine: LoggedMachine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const write = (files) => writeFiles(machine.workspace, files);
const data = (...args) => JSON.parse(machine.run(["report", "--json", ...args]).stdout);

const ASK = entry({ workspace: "/home/a/shop", user: "a", machine: "one", verdict: "ask" });
const FIRST = [ASK, entry({ workspace: "/home/a/shop/.claude/worktrees/fix", user: "a", machine: "one" })];
const SECOND = [entry({ workspace: "C:\\code\\shop", machine: "two" }), entry({ workspace: "/srv/api" }), entry()];

test("breaks the logs of several machines down by project, without this machine's own", () => {
  machine.writeLog("2027-01-04.000.jsonl", jsonLines([entry()]));
  write({ "a.jsonl": jsonLines(FIRST), "logs/two/2027-01-04.000.jsonl": jsonLines(SECOND) });
  expect(data("a.jsonl", "logs")).toMatchObject({
    total: 5,
    projects: [{ name: "shop", allow: 2, ask: 1 }, { name: "api" }, { name: "(no project)" }],
    machines: [{ name: "a@one" }, { name: "(not recorded)" }, { name: "two" }],
  });
  expect(data("a.jsonl", "logs", "--verdict", "ask").total).toBe(1);
});

test("tells projects apart by their repository, wherever they were cloned to", () => {
  const at = (machine, workspace, repository) => entry({ machine, workspace, repository });
  const entries = [
    ...[at("one", "/a/api"), at("one", "/a/api", "shop/api"), at("two", "/b/backend", "shop/api")],
    ...[at("two", "/b/api", "bank/api"), at("two", "/b/x/notes"), at("two", "/b/y/notes")],
  ];
  write({ "a.jsonl": jsonLines(entries) });
  expect(data("a.jsonl").projects.map(({ name, allow }) => `${name} ${allow}`)).toEqual([
    ...["shop/api 3", "bank/api 1", "/b/x/notes 1", "/b/y/notes 1"],
  ]);
});

test.each([
  [{ origin: "git@work-alias:Acme/Shop.git" }, "acme/shop"],
  [{ origin: "https://ana:hunter2@github.com:443/acme/shop/" }, "acme/shop"],
  [{ origin: "ssh://git@github.com/ana/shop.git", upstream: "https://github.com/acme/shop" }, "acme/shop"],
  [{ azure: "git@ssh.dev.azure.com:v3/acme/web/shop" }, "acme/web/shop"],
  [{ origin: "https://dev.azure.com/acme/web/_git/shop" }, "acme/web/shop"],
  [{ origin: "/srv/git/shop.git" }, undefined],
])("with the remotes %j, a stop and each call after a prompt name %s", (remotes, name) => {
  const sections = Object.entries(remotes).map(([remote, url]) => `[remote "${remote}"]\nurl = ${url}\n`);
  write({ ".git/config": sections.join("") });
  const speaker = { cwd: machine.workspace, session: "s" };
  const call = (command) => ({ ...speaker, tool: "bash", input: { command } });
  machine.run(["serve"], { input: jsonLines([call("sudo reboot"), { ...speaker, event: "prompt" }, call("ls")]) });
  const logged = parseLines(machine.run(["log", "--json"]).stdout);
  expect(logged.map(({ repository }) => repository)).toEqual([name, name]);
});

test("counts an entry once, however many files hold it, and takes its outcome from any", () => {
  const many = Array.from({ length: 1000 }, () => entry());
  const later = [
    { ...ASK, ran: true, time: ASK.time.replace("T", " ").replace("Z", "+00:00") },
    entry({ id: ASK.id, time: "2027-01-04T10:00:00.000Z" }),
  ];
  write({ "a.jsonl": jsonLines([ASK, ...many]), "b.jsonl": jsonLines(later) });
  expect(data("a.jsonl", "a.jsonl", "b.jsonl", "b.jsonl")).toMatchObject({ total: 1002, asks: { ran: 1, unknown: 0 } });
});

test.each([
  ["a byte order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["carriage returns alone", (text) => text.replaceAll("\n", "\r")],
  ["no line ends", (text) => text.replaceAll("\n", "")],
])("reads a log with %s", (_, change) => {
  const { stdout } = machine.run(["report", "--json", "-"], { input: change(jsonLines(SECOND)) });
  expect(JSON.parse(stdout)).toMatchObject({ total: 3, unreadCount: 0 });
});

test("names a damaged line, and refuses a file that is no log", () => {
  write({ "torn.jsonl": `${jsonLines(FIRST)}{"v":1,"ti` });
  expect(machine.run(["report", "torn.jsonl"])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("torn.jsonl:3: "),
  });
  expect(machine.run(["report", "-"]).stderr).toBe("warning: - is empty\n");
  for (const file of ["README.md", "none.jsonl"])
    expect(machine.run(["report", file])).toMatchObject({ status: 3, stderr: expect.stringContaining(file) });
});

test("another machine's text stays text", () => {
  const fields = { workspace: `/${HOSTILE}<b>`, machine: HOSTILE, user: HOSTILE, arguments: HOSTILE };
  write({ "a.jsonl": jsonLines([entry(fields)]) });
  const page = machine.run(["report", "-o", "-", "a.jsonl"]).stdout;
  expect(page).not.toMatch(/<img|<b>/);
  expect(page).not.toMatch(RAW_CONTROL);
});

test.each([
  ["2027-01-04T09:59:30Z", "in under a minute"],
  ["2027-01-04T10:01:00Z", "in 2 minutes"],
  ["2027-01-04T15:00:00Z", "in 5 hours"],
  ["2027-01-11T09:00:00Z", "in 7 days"],
])("from 09:59 to %s is %s", (time, words) => {
  write({ "a.jsonl": jsonLines([entry({ time: "2027-01-04T09:59:00Z" }), entry({ time })]) });
  expect(machine.run(["report", "-o", "-", "a.jsonl"]).stdout).toContain(`<p>${words}</p>`);
});
