import { expect, test } from "vitest";
import { factsOf } from "../../../fixtures/powershell/facts.ts";
import { startRuntime } from "../index.ts";
import { parsePowerShell } from "./index.ts";

await startRuntime();

const read = (text) => factsOf(text)?.map(({ kind, words }) => (kind === "redirect" ? `> ${words}` : words.join(" ")));

test.each([
  ["git checkout -- .; python -", ["git checkout -- .", "python -"]],
  ['git log --since="2 days"', ["git log --since=2 days"]],
  ["a & b", ["a", "b"]],
  ["switch ($x) { 1 { a } default { b } }", ["a", "b"]],
  ["function f { param($p) a }", ["a"]],
  ['a >f; a >>f; a 2>f; a "b">f', ["a", "> f", "a", "> f", "a", "> f", "a b", "> f"]],
  ["a b>f 2>&1", ["a b>f"]],
  ['echo "a” ; M ; “b"', ["echo a", "M"]],
  ['@"\n# $(M)\n"@', ["M"]],
  ["echo @'\n'@; M; echo @'\r\nb\r\n'@", ["echo ", "M", "echo b"]],
  ["ForEach-Object{M}; a\u00a0b", ["ForEach-Object …", "M", "a b"]],
  ['a -b`"c"; M; d -e`"f"; 1.g', ["a -b`c", "M", "d -e`f", "1.g"]],
  ["1..5 | a; 7z x", ["a", "7z x"]],
  ["a\n  | b # c\r`\n M", ["a", "b", "M"]],
  ['a "b"c d"e" -f.g $h=i', ["a b c de -f .g … =i"]],
])("%j", (text, commands) => {
  expect(read(text)).toEqual(commands);
});

test.each([
  "a --% b | M",
  `"$(a ')')"`,
  '"$(a "")"',
  "a < f",
  ":a",
  'a :b"; M; c"',
  "(return a)",
  "a | 1",
  "'a",
  "@'\na",
  "<# a",
  "a )",
  "a$b",
  "1 ? 2",
  "a\0",
])("%j is unreadable", (text) => {
  expect(parsePowerShell(text).unreadable?.kind).toBe("syntax-error");
});

test("operators are ranked as PowerShell ranks them", () => {
  const shown = (value) =>
    value.kind === "operation"
      ? `(${value.operands.map(shown).join(` ${value.operator} `)})`
      : (value.text ?? `[${value.items.map(shown)}]`);
  const [{ body }] = parsePowerShell("1 + 2 * 3 -eq 4, 5 -and 6 -f 7").script.parts;
  expect(shown(body.value)).toBe("(((1 + (2 * 3)) -eq [4,5]) -and (6 -f 7))");
});
