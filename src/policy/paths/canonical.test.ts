import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { afterAll, expect, test } from "vitest";
import { makeMachine } from "../../../fixtures/machine.ts";
import { canonicalizeTargetPath, isPathInside } from "./index.ts";

const machine = makeMachine();
afterAll(() => machine.remove());
const { root, workspace, home } = machine;
symlinkSync("loop", join(workspace, "loop"));
symlinkSync("../other/new.txt", join(workspace, "dangling"));
symlinkSync(workspace, join(root, "alias"));

test.each([
  ["src/../README.md", `${workspace}/README.md`],
  ["./src//", `${workspace}/src`],
  ["new/deep/file.txt", `${workspace}/new/deep/file.txt`],
  ["notes/new.txt", `${home}/notes/new.txt`],
  ["notes/../a", `${home}/a`],
  ["missing/../notes/a", `${home}/notes/a`],
  ["dangling", `${root}/work/other/new.txt`],
  [`${root}/alias/src`, `${workspace}/src`],
  ["/../..", "/"],
  ["a\\b", `${workspace}/a\\b`],
])("%s leads to where the system would go", (target, real) => {
  expect(canonicalizeTargetPath(workspace, target)).toBe(real);
});

test.each(["", "a\0b", "loop", "loop/a", "a/".repeat(3000)])("path %# cannot be followed", (target) => {
  expect(canonicalizeTargetPath(workspace, target)).toBeNull();
  expect(isPathInside(workspace, target)).toBe(false);
});

test("the base may be relative, missing or a link", () => {
  expect(canonicalizeTargetPath(relative(process.cwd(), workspace), "a")).toBe(`${workspace}/a`);
  expect(canonicalizeTargetPath(`${root}/alias/missing`, "a")).toBe(`${workspace}/missing/a`);
  expect(canonicalizeTargetPath(`${root}/alias`, "../a")).toBe(`${root}/work/a`);
});

test.each([
  [".", true],
  ["src/new.ts", true],
  ["..a", true],
  [`${root}/alias/src`, true],
  [`${workspace}-evil/a`, false],
  ["..", false],
  ["notes/todo.txt", false],
  ["dangling", false],
])("%s is inside the workspace: %s", (candidate, isInside) => {
  expect(isPathInside(workspace, candidate)).toBe(isInside);
  expect(isPathInside(`${root}/alias/`, candidate)).toBe(isInside);
});
