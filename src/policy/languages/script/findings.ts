import {
  type Call,
  type Code,
  type Credential,
  display,
  type Setting,
  unitedCredentials,
  type Value,
} from "../../catalogue/core/index.ts";
import { DATA, type Datum, isPowerful, secretIn, taintOf } from "./datum.ts";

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
  /** The files that the code has emptied by opening them for writing. */
  readonly emptied: { readonly path: Value; isUsed?: boolean }[] = [];
  /** The credentials that each client has been given for its requests. Those under `DATA` go with any request. */
  private readonly clients = new Map<Datum, readonly Credential[] | undefined>();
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
    if (this.setting.isOnDisk) for (const file of taintOf(data)?.files ?? []) this.call.read(file);
    const secret = secretIn(data);
    if (secret) this.call.act(secret.action, secret.name);
  }

  send(data: readonly Datum[]): void {
    const taint = taintOf(data);
    if (taint?.environment) this.call.act("send-secret", "the whole environment");
    else if (taint?.secret) this.call.act("send-secret");
    for (const file of taint?.files ?? []) this.call.read(file, { use: "send" });
  }

  /** A client keeps these, as it does its headers. */
  giveTo(client: Datum, data: readonly Datum[]): void {
    this.clients.set(client, unitedCredentials(this.clients.get(client), taintOf(data)?.credentials));
  }

  heldBy(client: Datum): readonly Credential[] | undefined {
    return unitedCredentials(this.clients.get(client), this.clients.get(DATA));
  }

  /** Reports the loss of each file that has been opened for writing, and that nothing has been written to. */
  discardUnwritten(isWanted: (path: Value) => boolean = () => true): void {
    for (const output of this.emptied.filter(({ path, isUsed }) => !isUsed && isWanted(path))) {
      this.call.write(output.path, { discards: true });
      output.isUsed = true;
    }
  }

  finish(): void {
    // Code that is not followed may have written to them.
    if (this.isProven) this.discardUnwritten();
    if (!this.isProven || (this.mutates && this.trustsValues)) this.call.act("run");
  }
}

/** The reader of code that is given on the command line or on standard input. It builds its facts on first use. */
export function inlineReader<Facts extends { readonly label: string }>(
  build: () => Facts,
  read: (code: string, facts: Facts, findings: Findings) => void,
) {
  let built: Facts | undefined;
  return (call: Call, source: Code, setting: Setting = {}): void => {
    const code = call.code(source);
    if (code === undefined) return;
    built ??= build();
    const facts = built;
    const label = setting.file ? display(setting.file) : facts.label;
    call.inside({ label, isReported: setting.isOnDisk }, (inner) => read(code, facts, new Findings(inner, setting)));
  };
}
