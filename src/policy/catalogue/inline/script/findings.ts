import type { Call, Value } from "../../core/index.ts";
import { type Datum, isPowerful, taintOf } from "./datum.ts";

/** What one piece of inline code has been seen to do. */
export class Findings {
  /** A variable or container changes, so a value seen in one pass over the code may not be its only one. */
  mutates = false;
  /** Some call is harmless only if its computed arguments are what they seem. */
  trustsValues = false;
  /** How many conditions lie around the code in hand. */
  conditions = 0;
  /** The packages that the code has imported. */
  readonly modules = new Set<string>();
  private isProven = true;

  /** `call` follows the code's working directory. `args` are the code's own arguments, where they are known. */
  constructor(
    public call: Call,
    readonly args?: readonly Value[],
  ) {}

  /** The code may do more than has been reported. */
  unproven(): void {
    this.isProven = false;
  }

  /** The datum goes where it is no longer followed. */
  release(datum: Datum): Datum {
    if (isPowerful(datum)) this.unproven();
    return datum;
  }

  show(data: readonly Datum[]): void {
    if (taintOf(data)?.environment) this.call.act("show-secrets", "the whole environment");
  }

  send(data: readonly Datum[]): void {
    const taint = taintOf(data);
    if (taint?.environment) this.call.act("send-secret", "the whole environment");
    else if (taint?.secret) this.call.act("send-secret");
    for (const file of taint?.files ?? []) this.call.read(file, { use: "send" });
  }

  finish(): void {
    if (!this.isProven || (this.mutates && this.trustsValues)) this.call.act("run");
  }
}
