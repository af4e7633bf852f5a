import { readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { makeLoggedMachine } from "../../../fixtures/audit/index.ts";
import { conversationOf } from "./conversation.ts";
import { reportPrompt, reportStart } from "./events.ts";

const HOUR = 3_600_000;
const START = Date.now();
let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
  vi.useFakeTimers({ now: START, toFake: ["Date"] });
});
afterEach(() => {
  vi.useRealTimers();
  machine.remove();
});

const who = (session, more = {}) => ({
  host: "acme",
  session,
  cwd: machine.workspace,
  env: machine.options.env,
  ...more,
});
const hourOf = (speaker) => (conversationOf(machine.state, speaker).since - START) / HOUR;
const at = (hour) => vi.setSystemTime(START + hour * HOUR);
const records = () =>
  readdirSync(join(machine.state, "conversations")).map((name) => join(machine.state, "conversations", name));

test("a conversation begins with the first event of its host and session", () => {
  expect(hourOf(who("a"))).toBe(0);
  at(1);
  expect([who("a"), who("b"), who("a", { host: "other" }), who("../a")].map(hourOf)).toEqual([0, 1, 1, 1]);
  expect(conversationOf(machine.state, who(undefined))).toBeUndefined();
});

test.each([
  ["compaction", 0],
  ["turn", 0],
  ["resume", 1],
  ["new", 1],
])("after a start by %s it dates from hour %i", (source, hour) => {
  reportStart(who("a"));
  at(1);
  reportStart(who("a"), source);
  expect(hourOf(who("a"))).toBe(hour);
});

test("sub-agents at any depth follow the person's conversation", () => {
  reportStart(who("a"));
  at(1);
  const family = [who("b", { parent: "a" }), who("c", { parent: "b" })];
  for (const child of family) reportStart(child);
  expect(family.map(hourOf)).toEqual([0, 0]);
  reportStart(who("a"), "resume");
  expect(family.map(hourOf)).toEqual([1, 1]);
});

test("a prompt after a long silence resumes it", () => {
  const hours = [0, 7, 14, 23].map((hour) => {
    at(hour);
    reportPrompt(who("a"));
    return hourOf(who("a"));
  });
  expect(hours).toEqual([0, 0, 0, 23]);
});

test("a damaged record begins anew, an old one is removed, and none that cannot be kept counts", () => {
  reportStart(who("a"));
  writeFileSync(records()[0], '{"version":1,');
  at(1);
  expect(hourOf(who("a"))).toBe(1);
  utimesSync(records()[0], 1, 1);
  reportStart(who("b"));
  expect(records()).toEqual([expect.stringContaining("acme-b")]);
  rmSync(machine.state, { recursive: true });
  writeFileSync(machine.state, "");
  expect(conversationOf(machine.state, who("a"))).toBeUndefined();
});
