import { sameValue, type Value } from "../effects/index.ts";
import type { Branch } from "../paths/index.ts";

interface Fact {
  readonly value: Value;
  /** Undefined if the step may have failed. */
  readonly branch: Branch | undefined;
}

/** What the steps of a command have changed that is not a file's contents, such as the branch that git is on. */
export class Facts {
  private readonly byKey = new Map<string, readonly Fact[]>();

  /** Returns how many facts were looked at. */
  record(key: string, fact: Fact): number {
    const earlier = this.byKey.get(key) ?? [];
    this.byKey.set(key, [...earlier.filter(({ value }) => !sameValue(value, fact.value)), fact]);
    return earlier.length;
  }

  /** Each value that may hold now. Undefined stands for the state before the command. */
  possible(key: string): (Value | undefined)[] {
    const facts = this.byKey.get(key) ?? [];
    const certain = facts.findLastIndex(({ branch }) => branch?.open);
    const values = facts.slice(Math.max(certain, 0)).map(({ value }) => value);
    return certain < 0 ? [undefined, ...values] : values;
  }
}
