import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { FolderSums } from "./folder-sums.ts";

const root = mkdtempSync(join(tmpdir(), "sums-"));
afterAll(() => rmSync(root, { recursive: true }));

// One file is listed many times, which is enough to bring in helpers.
const folders = Array.from({ length: 40 }, (_, n) => ({
  path: join(root, `${n}`),
  files: Array(1000).fill("a-long-name.ts").join("/"),
}));
for (const { path } of folders) {
  mkdirSync(path);
  writeFileSync(join(path, "a-long-name.ts"), "a");
}
const alone = (folder) => new FolderSums([folder], () => {}).of(folder);

test("helpers give the sums that one thread gives, and a write changes only its folder's", async () => {
  const before = folders.map(alone);
  await setTimeout(50);
  writeFileSync(join(folders[7].path, "a-long-name.ts"), "b");
  rmSync(join(folders[30].path, "a-long-name.ts"));
  const sums = new FolderSums(folders, () => {});
  await setTimeout(1000);
  expect(folders.flatMap((folder, n) => (sums.of(folder) === before[n] ? [] : n))).toEqual([7, 30]);
});
