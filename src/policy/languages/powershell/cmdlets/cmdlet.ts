import type { Call } from "../../../catalogue/index.ts";
import type { Action, Text } from "../../../effects/index.ts";
import { toValue } from "../../../effects/index.ts";
import { applyProgram, findProgram } from "../../../evaluate/shared.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import { type Data, derivedList, NOTHING } from "../data.ts";
import type { Outcome } from "../shell.ts";

/** Facts about a cmdlet. The common parameters, such as `-ErrorAction` and `-WhatIf`, need not be listed. */
export interface Cmdlet {
  /** `Path=0 LiteralPath|LP= Recurse`: aliases follow `|`, `=` marks a value and a digit is a position. */
  readonly parameters?: string;
  /** No unlisted parameter has effects. By default one is unknown. */
  readonly open?: boolean;
  /**
   * By default its output carries the secrets that it is given, and without output it has shown them.
   * `hides`: only a count, a hash or nothing comes of them. `passes`: it hands objects on to code or to variables.
   */
  readonly secrets?: "hides" | "passes";
  run(use: CmdletCall): Data | Outcome;
}

/** Keys list a cmdlet's name and its aliases. `+` marks an alias that only Windows has. */
export type Cmdlets = Readonly<Record<string, Cmdlet>>;

/** A cmdlet that only looks or computes, whatever its parameters. */
export const LOOKS: Cmdlet = { open: true, run: () => derivedList() };

/** A cmdlet that does just this, whatever its parameters. With no action it changes only the session. */
export const does = (action?: Action): Cmdlet => ({
  open: true,
  run({ call }) {
    if (action) call.act(action);
    return action === "fetch" || action?.startsWith("show-") ? derivedList() : NOTHING;
  },
});

/** Reports what a native program with the same effects would do, so that those are worked out in one place. */
export function like(program: string, argv: readonly Text[], call: Call): void {
  const entry = findProgram(program);
  if (entry) applyProgram(entry, argv.map(toValue), call);
  else call.act("unknown-program");
}
