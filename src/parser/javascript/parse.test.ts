import { beforeAll, expect, test } from "vitest";
import { parseJavaScript, startRuntime } from "../index.ts";
import { call, member, name, text } from "../script/build.ts";
import { withoutTypes } from "./types.ts";

beforeAll(() => startRuntime());

test.each([
  [String.raw`'a\n\x41\101\u{e9}\q'`, "a\nAAéq"],
  ["`a\\tb`", "a\tb"],
  ["/* fs.rmSync(x) */ 'eval(x)' // eval(y)", "eval(x)"],
])("%s is text", (code, value) => {
  expect(parseJavaScript(code)).toEqual(text(value));
});

test.each(["a.b('c')", "a?.b?.('c')", "new a.b('c')", String.raw`\u0061.\u0062('c')`])("%s is a call", (code) => {
  expect(parseJavaScript(code)).toEqual(call(member(name("a"), "b"), [text("c")]));
});

test.each(["\n", "\r\n", "\r", "\u2028", "\u2029"])("%j ends a comment", (end) => {
  expect(parseJavaScript(`// note${end}a()`)).toEqual(call(name("a"), []));
});

test.each([
  ["a syntax error", "a(("],
  ["types", "const a: number = 1"],
  ["syntax that is not modelled", "with (a) b()"],
  ["deep nesting", `${"[".repeat(5000)}${"]".repeat(5000)}`],
  ["too much text", `// ${"a".repeat(100_000)}\na()`],
])("code with %s is unread", (_, code) => {
  expect(parseJavaScript(code).kind).toBe("unread");
});

test.each([
  ["const a: string[] = b as Names;", "const a= b;"],
  ["function f(a: string, b?: number): void { g<T>(a!) }", "function f(a, b) { g(a) }"],
  ["import * as Path from 'a as B'", "import * as Path from 'a as B'"],
])("types are removed from %s", (code, untyped) => {
  expect(withoutTypes(code)).toBe(untyped);
});
