import type { Member } from "../../../parser/powershell/index.ts";
import type { Argument, Parameter } from "./binding.ts";
import type { CmdletCall } from "./cmdlet-call.ts";
import type { Data, Item } from "./data.ts";
import type { Outcome, Shell } from "./shell.ts";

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

export interface FoundCmdlet {
  readonly name: string;
  readonly cmdlet: Cmdlet;
  readonly parameters: readonly Parameter[];
  /** Its alias is also this Unix program's name. */
  readonly program?: string;
}

/** What is known of cmdlets and .NET. Those run code in their turn, so they are handed to the shell. */
export interface Library {
  findCmdlet(written: string, args: readonly Argument[], isWindows: boolean): FoundCmdlet | undefined;
  cast(type: string, data: Data, shell: Shell): Data;
  evaluateMember(member: Member, shell: Shell): Data;
  property(data: Data, name: string | undefined, shell: Shell): Data;
  setProperty(item: Item, name: string | undefined, shell: Shell): void;
}
