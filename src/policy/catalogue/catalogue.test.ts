import { afterAll, describe, expect, test, vi } from "vitest";
import { loadCases } from "../../../fixtures/cases.ts";
import { walk } from "../../../fixtures/entries.ts";
import { makeMachine } from "../../../fixtures/machine.ts";
import { effectsOf, evaluateOn } from "../../../fixtures/notation.ts";
import { display } from "../effects/index.ts";
import { ParsedArguments, wordsOf, write } from "./core/index.ts";
import { findProgram, groups } from "./index.ts";

const cases = await loadCases();
const shared = makeMachine();
afterAll(() => shared.remove());

function onMachine(files, look) {
  const machine = files ? makeMachine(files) : shared;
  try {
    return look(machine);
  } finally {
    if (files) machine.remove();
  }
}

describe("cases", () => {
  for (const { family, command, files, effects } of cases) {
    test(`${family}: ${command}`, () => {
      expect(onMachine(files, (machine) => effectsOf(command, machine))).toEqual([...new Set(effects)].sort());
    });
  }
});

test("no program is defined twice", () => {
  const names = groups().flatMap((group) => group.programs);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

/** The programs that a group's cases run, and the options that they give. */
function exercisedBy(group) {
  const use = vi.spyOn(ParsedArguments.prototype, "use");
  const calls = cases
    .filter(({ family }) => family.startsWith(`${group.id}/`))
    .flatMap(({ command, files }) => onMachine(files, (machine) => evaluateOn(command, machine)).invocations)
    .map(({ argv }) => argv.map(display));
  const options = use.mock.calls.map(([option]) => option).filter(({ role }) => role);
  use.mockRestore();
  return { calls, options: new Set(options.map(spellings)) };
}

const spellings = ({ names }) => names.join(" ");
const entriesOf = (group) =>
  Object.values(group.load())
    .flatMap(Object.keys)
    .map((names) => wordsOf(names)[0]);

for (const group of groups()) {
  test(`${group.id}/: every entry and option has a case`, () => {
    const { calls, options } = exercisedBy(group);
    const missing = entriesOf(group).flatMap((name) => {
      const program = findProgram(name);
      const words = calls.filter(([word]) => findProgram(word.split("/").at(-1)) === program).flat();
      // Entries that are built from one function share its options, so a case anywhere in the group covers them.
      // An entry's own `parse` may never hand its words to the argv parser.
      const hasCase = (option, spec) =>
        options.has(spellings(option)) || (spec.parse && option.names.some((one) => words.includes(one)));
      const unused = [...walk(program)].flatMap(({ pattern, spec, options }) =>
        options
          .filter((option) => option.role && !hasCase(option, spec))
          .map((option) => `${[name, ...pattern.map(([word]) => word)].join(" ")}: ${spellings(option)}`),
      );
      return words.length > 0 ? unused : [name, ...unused];
    });
    expect(missing).toEqual([]);
  });
}

test("the walker sees every option that a case gives", () => {
  const commands = groups()
    .flatMap(entriesOf)
    .flatMap((name) => [...walk(findProgram(name))]);
  const seen = new Set(commands.flatMap(({ options }) => options.map(spellings)));
  expect(groups().flatMap((group) => [...exercisedBy(group).options].filter((option) => !seen.has(option)))).toEqual(
    [],
  );
}, 60_000);

test("a role on an option without a value is refused, even past the type checker", () => {
  for (const key of ["-o --output", "-o= --output", "-o --out*"])
    expect(() => [...walk({ options: { [key]: write } })]).toThrow("has a role but takes no value");
});
