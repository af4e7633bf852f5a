import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterEach, beforeEach, expect, test } from "vitest";
import { makeMachine } from "../../../fixtures/machine.ts";
import { inTurn } from "./in-turn.ts";

let machine;
beforeEach(() => {
  machine = makeMachine();
});
afterEach(() => machine.remove());

test("processes that change one file lose none of each other's changes", async () => {
  const path = join(machine.home, "marks");
  writeFileSync(path, "");
  const program = `
    const { inTurn } = await import(${JSON.stringify(pathToFileURL(join(import.meta.dirname, "in-turn.ts")))});
    const fs = await import("node:fs"), path = process.argv[1];
    fs.appendFileSync(path + ".ready", "x");
    while (fs.statSync(path + ".ready").size < 2) await new Promise((done) => setTimeout(done, 1));
    for (let time = 0; time < 100; time++) inTurn(path, () => fs.writeFileSync(path, fs.readFileSync(path) + "x"));`;
  const run = () =>
    promisify(execFile)(process.execPath, ["--import", "tsx", "--input-type=module", "-e", program, path]);
  await Promise.all([run(), run()]);
  expect(readFileSync(path, "utf8")).toHaveLength(200);
});

test("a writer that was killed holds nobody up for good", () => {
  const path = join(machine.home, "record");
  writeFileSync(`${path}.lock`, "");
  expect(inTurn(path, () => "changed")).toBe("changed");
});
