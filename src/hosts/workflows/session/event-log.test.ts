import { execFile } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { openLog } from "./event-log.ts";

let folder;
let path;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "event-log-"));
  path = join(folder, "log.jsonl");
});
afterEach(() => rmSync(folder, { recursive: true }));

const sum = (state, { n }) => state + n;
const open = (apply = sum) => openLog(path, { version: 1, initial: 0, apply });
const lines = (count, n = 1) => `\n${JSON.stringify({ v: 1, at: 0, n })}`.repeat(count);

test("a kill at any byte loses only the event being written", () => {
  const line = `\n${JSON.stringify({ v: 1, at: 0, n: 1000, text: "é" })}`;
  for (let length = 0; length < Buffer.byteLength(line); length++) {
    writeFileSync(path, lines(70));
    appendFileSync(path, Buffer.from(line).subarray(0, length));
    expect([open().read(), open().append({ n: 1 })]).toEqual([70, 71]);
  }
});

test("an event that was still being written is read later", () => {
  writeFileSync(path, `${lines(70)}\n{"v":1,`);
  open().read();
  appendFileSync(path, '"n":5}');
  expect(open().read()).toBe(75);
});

test("a long log is folded once", () => {
  writeFileSync(path, lines(10_000));
  open().read();
  const apply = vi.fn(sum);
  expect(open(apply).append({ n: 1 })).toBe(10_001);
  expect(apply).toHaveBeenCalledTimes(1);
});

test("a snapshot that is damaged, or of another log, is passed over", () => {
  writeFileSync(path, lines(100));
  open().read();
  writeFileSync(path, lines(100, 2));
  expect(open().read()).toBe(200);
  writeFileSync(`${path}.snapshot`, readFileSync(`${path}.snapshot`).subarray(0, 50));
  expect(open().read()).toBe(200);
});

test("an id counts once, also across a snapshot", () => {
  open().append({ n: 1 }, "a");
  appendFileSync(path, lines(100));
  open().read();
  expect(open().append({ n: 1 }, "a")).toBe(101);
});

test("a later format is refused", () => {
  writeFileSync(path, '{"v":2}');
  expect(() => open().read()).toThrow("needs a later omx-policy");
});

test("parallel processes lose nothing", async () => {
  const script = `import(${JSON.stringify(join(import.meta.dirname, "event-log.ts"))}).then(({ openLog }) => {
    const log = openLog(${JSON.stringify(path)}, { version: 1, initial: 0, apply: ${sum} });
    for (let i = 0; i < 1000; i++) log.append({ n: 1 });
  })`;
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, ["--import", "tsx", "-e", script])));
  expect(open().read()).toBe(3000);
});
