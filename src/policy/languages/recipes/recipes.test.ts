import { describe, expect, test } from "vitest";
import { makeMachine } from "../../../../fixtures/machine.ts";
import { effectsOf } from "../../../../fixtures/notation.ts";

function effectsWith(command, name, text) {
  const machine = makeMachine({ [name]: text });
  try {
    return effectsOf(command, machine);
  } finally {
    machine.remove();
  }
}

const SAVED_AS = {
  "a clean file": (text) => text,
  "a BOM": (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "no final newline": (text) => text.trimEnd(),
  "a comment at the top": (text) => `# it's for: rm -rf (all\n\n${text}`,
  "comments after definitions": (text) => text.replace(/(:|tidy)$/gm, "$1 # don't: rm x"),
  "comments in recipes": (text) => text.replace(/^(\s+)(?:- )?rm log/m, "$1# don't rm x\n$&"),
};

describe.each([
  ["make", "Makefile", "OUT = out\nall: tidy\ntidy:\n\trm -r \\\n\t  $(OUT)\n\trm log\n"],
  ["just", "justfile", "out := 'out'\nall: tidy\ntidy:\n  rm -r \\\n    {{out}}\n  rm log\n"],
  [
    "task",
    "Taskfile.yml",
    "vars:\n  OUT: out\ntasks:\n  default:\n    deps:\n    - tidy\n  tidy:\n  - |\n    rm -r \\\n      {{.OUT}}\n  - rm log\n",
  ],
])("%s", (command, name, text) => {
  test.each(Object.keys(SAVED_AS))("reads %s", (form) => {
    expect(effectsWith(command, name, SAVED_AS[form](text))).toEqual(["delete -r out", "delete log"]);
  });
});

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

test.each([
  ["a long chain", "make", "Makefile", lines(10_000, (n) => `t${n}: t${n + 1}`)],
  ["an eval that repeats itself", "make", "Makefile", "A = $(eval $$(A))$(eval $$(A))\n$(A)\nall:\n"],
  ["runs that multiply", "make", "Makefile", `all:\n${lines(20, (n) => `\t$(MAKE) A${n}=1`)}`],
  ["a huge line", "just", "justfile", `v := '${"a".repeat(90_000)}'\na:\n  echo ${"{{v}}".repeat(20_000)}`],
  ["countless dependencies", "just", "justfile", `a: ${"b ".repeat(90_000)}`],
  ["deep nesting", "task", "Taskfile.yml", "[".repeat(10_000)],
  [
    "aliases that multiply",
    "task",
    "Taskfile.yml",
    `a0: &a0 x\n${lines(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)}`,
  ],
])("%s makes %s project code", (_, command, name, text) => {
  expect(effectsWith(command, name, text)).toEqual(["run"]);
});

test("a release in a file that is too much to read goes by its name", () => {
  expect(effectsWith("just deploy", "justfile", `deploy: ${"b ".repeat(90_000)}`)).toEqual(["change-remote"]);
});
