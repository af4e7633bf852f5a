import { generated, lineStream, textOf, type Value } from "../../effects/index.ts";
import { report } from "./option-table.ts";
import type { Outcome, Program } from "./program.ts";

/** Stands for the printed code. Its text is not known, so a filter that rewrites it makes it unreadable. */
const HARMLESS_CODE = ": set-up-?*";

/**
 * A tool's documented command for setting up a shell, as in `eval "$(mise activate bash)"`. Running what it prints only
 * selects an environment. `shown` is what it does when that reaches the screen, such as showing the project's secrets.
 */
export const shellSetup = (shown?: Outcome): Program => ({
  parse(argv, call) {
    report(shown, call);
    // Some of these paste an argument into the code.
    if (argv.every((word) => /^[\w.,:=@+/-]*$/.test(textOf(word) ?? "$")))
      call.print(lineStream(generated(HARMLESS_CODE)));
  },
});

export const isShellSetup = (code: Value): boolean => code.kind === "glob" && code.pattern.trim() === HARMLESS_CODE;
