import { admit } from "../admit.ts";
import { LIMITS } from "../limits.ts";
import { pastLimit, Unreadable } from "../unreadable.ts";
import { lower } from "./lower.ts";
import { Scanner } from "./scanner.ts";
import { type Reading, Source, type ZshSyntax } from "./source.ts";
import type { Node } from "./syntax.ts";

export interface Parsed {
  /** Of text that cannot be read, the commands that were visible before the fault. */
  readonly program: Node;
  readonly unreadable?: Unreadable;
}

const readCommands = (source: Source, inParentheses: boolean): Node => lower(new Scanner(source, inParentheses).scan());

export function parseBash(text: string, zsh?: ZshSyntax): Parsed {
  const reading: Reading = {
    depth: 0,
    commands: 0,
    expansions: 0,
    heredocBytes: 0,
    heredocCode: 0,
    visible: [],
    readCommands: zsh?.readCommands ?? readCommands,
    zsh,
  };
  try {
    const bytes = admit(text);
    const program = reading.readCommands(new Source(text, reading), false);
    if (bytes - reading.heredocBytes > LIMITS.bytesOutsideHeredocs)
      throw pastLimit("bytesOutsideHeredocs", { start: 0, end: text.length });
    return { program };
  } catch (unreadable) {
    if (!(unreadable instanceof Unreadable)) throw unreadable;
    // Past a limit the answer must come quickly, so only the start is looked at.
    const statements = unreadable.kind === "limit" ? reading.visible.slice(0, 100) : reading.visible;
    return { program: { kind: "sequence", statements }, unreadable };
  }
}
