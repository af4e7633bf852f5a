import type { Share } from "../catalogue/index.ts";

/** A step is about the cost of one short command. */
const COMMAND_STEPS = 60_000;

export class OverBudget {
  constructor(
    readonly limit: string,
    /** The one that ran out. Without it, the limit is that on nesting. */
    readonly budget?: Budget,
  ) {}
}

/** The work that is left for one decision. Every language charges it, and so does each look at the disk. */
export class Budget implements Share {
  private left: number;

  constructor(
    private readonly size = COMMAND_STEPS,
    private readonly whole?: Budget,
    private readonly stepsEach = 1,
  ) {
    this.left = size;
  }

  /** Scripts are paid for apart, so that a long one is project code and not a reason to ask. */
  static forScripts(): Budget {
    return new Budget(COMMAND_STEPS / 4);
  }

  /** So is matching the user's globs, which comes after the evaluation. */
  static forRules(): Budget {
    return new Budget(COMMAND_STEPS / 6);
  }

  share(size: number, stepsEach: number): Budget {
    return new Budget(size, this, stepsEach);
  }

  get used(): number {
    return this.size - this.left;
  }

  charge(work: number): boolean {
    if (this.whole && this.left > 0) this.whole.spend(Math.min(work, this.left) * this.stepsEach);
    this.left -= work;
    return this.left >= 0;
  }

  spend(work: number): void {
    if (!this.charge(work)) throw new OverBudget("the step budget for evaluation", this);
  }

  /** With `nests`, code that is nested too deeply has run out too. */
  attempt(body: () => void, { nests = false } = {}): boolean {
    try {
      body();
      return true;
    } catch (error) {
      if (error instanceof OverBudget && (error.budget ? error.budget === this : nests)) return false;
      throw error;
    }
  }
}
