import type { Verdict } from "../../policy/index.ts";
import { shortened } from "../log/index.ts";
import { type Counts, noCounts, totalOf } from "./timeline.ts";

/** Names past this many are counted together, which bounds memory. */
export const MAX_NAMES = 20_000;
export const OTHERS = "(others)";
const MAX_NAME = 100;

export type Ranked = Counts & { readonly name: string };

export class Ranking {
  private readonly counts = new Map<string, Counts>();

  private countsOf(name: string): Counts {
    const key = this.counts.size < MAX_NAMES ? shortened(name, MAX_NAME) : OTHERS;
    const counts = this.counts.get(key) ?? noCounts();
    this.counts.set(key, counts);
    return counts;
  }

  add(name: string, verdict: Verdict, times = 1): void {
    (this.counts.get(name) ?? this.countsOf(name))[verdict] += times;
  }

  /** What stopped the most comes first, since that is what a person can act on. */
  top(count = 10): Ranked[] {
    return [...this.counts]
      .sort(([, a], [, b]) => b.ask + b.deny - (a.ask + a.deny) || totalOf(b) - totalOf(a))
      .slice(0, count)
      .map(([name, counts]) => ({ name, ...counts }));
  }
}
