import { afterAll, describe, expect, test, vi } from "vitest";
import { loadCases } from "../../../fixtures/cases.ts";
import { makeMachine } from "../../../fixtures/machine.ts";
import { effectsOf, evaluateOn } from "../../../fixtures/notation.ts";
import { display } from "../effects/index.ts";
import { ParsedArguments, wordsOf } from "./core/index.ts";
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

/** Each key of `options` in a program and its subcommands, with the words that lead there. */
function* optionKeys(program, path, seen = new Set()) {
  if (typeof program !== "object" || seen.has(program)) return;
  seen.add(program);
  for (const key of Object.keys(program.options ?? {})) yield { key, path };
  for (const [names, inner] of Object.entries(program.subcommands ?? {}))
    yield* optionKeys(inner, `${path} ${wordsOf(names)[0]}`, seen);
  yield* optionKeys(program.otherSubcommand, path, seen);
}

/** The programs that a group's cases run, and the options that they give. */
function exercisedBy(group) {
  const use = vi.spyOn(ParsedArguments.prototype, "use");
  const programs = cases
    .filter(({ family }) => family.startsWith(`${group.id}/`))
    .flatMap(({ command, files }) => onMachine(files, (machine) => evaluateOn(command, machine)).invocations)
    .map(({ argv }) => findProgram(display(argv[0]).split("/").at(-1)));
  const options = use.mock.calls.map(([{ names }]) => names.join(" "));
  use.mockRestore();
  return { programs: new Set(programs), options: new Set(options) };
}

for (const group of groups()) {
  test(`${group.id}/: every entry and option has a case`, () => {
    const { programs, options } = exercisedBy(group);
    const missing = Object.values(group.load())
      .flatMap(Object.keys)
      .flatMap((names) => {
        const [name] = wordsOf(names);
        const program = findProgram(name);
        // Entries that are built from one function share its options, so a case anywhere in the group covers them.
        const unused = [...optionKeys(program, name)].filter(
          ({ key }) => !options.has(wordsOf(key.replace(/=[=?]?(?=\s|$)/g, "")).join(" ")),
        );
        return [...(programs.has(program) ? [] : [name]), ...unused.map(({ key, path }) => `${path}: ${key}`)];
      });
    expect(missing).toEqual([]);
  });
}
