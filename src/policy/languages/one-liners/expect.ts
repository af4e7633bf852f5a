import { type Call, type Code, known, UNKNOWN, type Value } from "../../catalogue/core/index.ts";

const STARTS_PROGRAM = /(?:^|[;{[])[ \t]*(?:spawn(?: +-noecho)?|exec|system)[ \t]+((?:"[^"\n]*"|[^\n;\]}"])+)/gm;
const TYPES_LINE = /\bsend[ \t]+(?:--[ \t]+)?"((?:[^"\\]|\\[^rn])*)\\[rn]"/g;

/** A Tcl word without its quotes. One with a substitution is known only at run time. */
const wordOf = (word: string): Value => (/[$[]/.test(word) ? UNKNOWN : known(word.replace(/^"|"$/g, "")));

/** Project code, with the programs that it starts and the lines that it types into a local shell. */
export function runExpect(call: Call, source: Code): void {
  const code = call.code(source);
  if (code === undefined) return;
  call.act("run");
  call.inside({ label: "an Expect script" }, (inner) => {
    for (const [, command = ""] of code.matchAll(STARTS_PROGRAM)) {
      inner.run((command.match(/"[^"]*"|\S+/g) ?? []).map(wordOf), { detached: true });
    }
    if (!/\bspawn +(?:-noecho +)?(?:\S{0,80}\/)?(?:ba|z|da)?sh\b/.test(code)) return;
    for (const [, line = ""] of code.matchAll(TYPES_LINE))
      inner.shell(line.replace(/\\(.)/g, "$1"), { detached: true });
  });
}
