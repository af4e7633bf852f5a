import { afterAll, expect, test } from "vitest";
import { makeMachine } from "../../../../fixtures/machine.ts";
import { effectsOf } from "../../../../fixtures/notation.ts";
import { createPolicy } from "../../index.ts";
import { programWords } from "./words.ts";

const machine = makeMachine({
  "mark.bat": "del \ue000\r\n",
  "double.bat": `set a=xx\r\n${"set a=%a%%a%\r\n".repeat(60)}`,
});
afterAll(() => machine.remove());
const policy = await createPolicy(machine.options);

test.each([
  ['"a b" c', ["a b", "c"]],
  ['a\\\\b "" d"e f"g', ["a\\\\b", "", "de fg"]],
  ['a\\"b c', ['a"b', "c"]],
  ['"a\\\\" b', ["a\\", "b"]],
  ['"a\\" b', ['a" b']],
  ['"a""b" c', ['a"b', "c"]],
])("a program splits %s as the C runtime does", (line, words) => {
  expect(programWords(line)).toEqual(words);
});

test.each([
  ["nested too deeply", `${"(".repeat(2000)}dir${")".repeat(2000)}`],
  ["too many commands", `${"call ".repeat(1500)}dir`],
  ["too many commands", `${"start ".repeat(1200)}dir`],
  ["longer than", `echo ${"a".repeat(9000)}`],
  ["too many commands", `${"for %a in (1 2 3 4 5 6 7 8 9) do ".repeat(12)}echo`],
])("code that is %s is unreadable, case %#", (cause, code) => {
  const { verdict, reason } = policy.decide(`cmd /c '${code}'`);
  expect([verdict, reason]).toEqual(["ask", expect.stringContaining(cause)]);
});

test("a private-use character in a batch file is not taken for an unknown value", () => {
  expect(effectsOf("./mark.bat", machine)).toContain("delete \ue000");
});

test("a batch file whose variable keeps doubling is project code", () => {
  expect(policy.decide("./double.bat").rule).toBe("project-code");
});

test.each([
  ["npm test", true],
  ["cd src && npm test", true],
  ["echo a & npm test", true],
  ["npm test & echo a", false],
  ["npm test || echo a", false],
  ["npm test | more", false],
  ["if exist a npm test", false],
  ["start npm test", false],
])("the exit status of `%s` proves the tests passed: %s", (code, proves) => {
  expect(policy.decide(`cmd /c '${code}'`).verification.proves).toBe(proves);
});

test.each(["%TOKEN%", "%TOKEN:~1%", "%TOKEN:e=e%x", "call %TOKEN%", "reg %TOKEN%", "del /%TOKEN:~0,7%"])(
  "a value from the environment stays out of the reason for `%s`",
  (code) => {
    const env = { ...machine.options.env, TOKEN: "hunter2 sesame" };
    const { effects } = policy.decide(`cmd /c '${code}'`, { env });
    expect(effects.length).toBeGreaterThan(0);
    expect(JSON.stringify(effects)).not.toMatch(/unter2|sesame/);
  },
);
