import { applyProgram, type Call, findProgram } from "../../../catalogue/index.ts";
import type { Action, Text } from "../../../effects/index.ts";
import { toValue } from "../../../effects/index.ts";
import { derivedList, NOTHING } from "../data.ts";
import type { Cmdlet } from "../library.ts";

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
