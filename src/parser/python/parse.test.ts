import { beforeAll, expect, test } from "vitest";
import { parsePython, startRuntime } from "../index.ts";
import { assign, call, member, name, text } from "../script/build.ts";

beforeAll(() => startRuntime());

test.each([
  [String.raw`'a\n\x41\101\u00e9'`, "a\nAAé"],
  [String.raw`r'a\n'`, String.raw`a\n`],
  [String.raw`'\d'`, String.raw`\d`],
  [`'a' "b" """c"""`, "abc"],
  ["f'{{a}}'", "{a}"],
  ["'os.remove(x)'  # shutil.rmtree(x)", "os.remove(x)"],
])("%s is text", (code, value) => {
  expect(parsePython(code)).toEqual(text(value));
});

test("a call keeps its keywords apart", () => {
  expect(parsePython("a.b('c', d='e')")).toEqual(
    call(member(name("a"), "b"), [text("c")], [{ key: text("d"), value: text("e") }]),
  );
});

test("an import is an assignment", () => {
  expect(parsePython("from os import remove as drop")).toEqual(
    assign(name("drop"), member({ kind: "import", module: "os" }, "remove"), "function"),
  );
});

test("names are compared as Python compares them", () => {
  expect(parsePython("ｅｘｅｃ")).toEqual(name("exec"));
});

test.each(["\r\n", "\r"])("%j ends a comment", (end) => {
  expect(parsePython(`# note${end}a()${end}`)).toEqual(call(name("a"), []));
});

test.each([
  ["a syntax error", "a(("],
  ["another encoding", "# coding: utf-7\na()"],
  ["deep nesting", `${"(".repeat(5000)}a${")".repeat(5000)}`],
  ["too many nodes", "a\n".repeat(20_000)],
  ["too much text", `# ${"a".repeat(100_000)}\na()`],
])("code with %s is unread", (_, code) => {
  expect(parsePython(code).kind).toBe("unread");
});

test("what comes before an error is kept", () => {
  expect(JSON.stringify(parsePython("a('b')\ndef ("))).toContain(JSON.stringify(call(name("a"), [text("b")])));
});
