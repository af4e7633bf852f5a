import { admit, Unreadable } from "../index.ts";
import { readScript } from "./blocks.ts";
import { Source } from "./source.ts";
import type { ScriptBlock } from "./syntax.ts";

export type * from "./syntax.ts";

export interface Parsed {
  /** Of text that cannot be read, the commands that were visible before the fault. */
  readonly script: ScriptBlock;
  readonly unreadable?: Unreadable;
}

export function parsePowerShell(text: string): Parsed {
  const source = new Source(text);
  try {
    admit(text);
    source.eat("\ufeff");
    const script = readScript(source);
    if (!source.done) source.unexpected();
    source.checkLength();
    return { script };
  } catch (unreadable) {
    if (!(unreadable instanceof Unreadable)) throw unreadable;
    // Past a limit the answer must come quickly, so only the start is looked at.
    const statements = unreadable.kind === "limit" ? source.visible.slice(0, 100) : source.visible;
    const parts = [{ perObject: false, body: { kind: "sequence", statements } as const }];
    return { script: { text, parameters: [], attributes: [], parts }, unreadable };
  }
}
