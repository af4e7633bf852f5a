import type { Call, Value } from "../../catalogue/core/index.ts";
import { type Datum, isPowerful, secretIn, taintOf } from "./datum.ts";

/** How a piece of code is run. */
export interface Setting {
  /** Its own arguments, where they are known. */
  readonly args?: readonly Value[];
  /** The file that the command wrote it to. */
  readonly file?: Value;
  /** Its last value is printed, as with `node -p`. */
  readonly printsResult?: boolean;
  /** It runs in a framework's console, connected to the project's database. */
  readonly hasDatabase?: boolean;
}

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
  /** The absolute path of the code, if it is in a file. */
  readonly file: Value | undefined;
  private isProven = true;

  /** `call` follows the code's working directory. */
  constructor(
    public call: Call,
    readonly setting: Setting,
  ) {
    this.file = setting.file && call.absolute(setting.file);
  }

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
    if (taintOf(data)?.environment) this.call.act("show-secrets");
    const secret = secretIn(data);
    if (secret) this.call.act(secret.action, secret.name);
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
