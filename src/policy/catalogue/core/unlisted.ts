import { prefixOf, type Value } from "../../effects/index.ts";
import type { ParsedArguments } from "./arguments.ts";
import type { Call } from "./call.ts";

/** An option that the entry does not list, and the word that would be its value. */
export interface UnlistedOption {
  readonly name: string;
  readonly value: Value | undefined;
}

const NAMES_OUTPUT =
  /^-[oO]$|^--?(?:\w+-)*(?:out|output|log|report|dest|destination|export|save|dump|trace|pid)(?:[-_]?(?:file|filename|path|dir|directory|folder|to))?$/i;
const NAMES_COMMAND = /^--(?!no-)(?:\w+-)*(?:cmd|command|exec)$/;

/** A switch that puts secrets into a program's output. */
export const REVEALS_SECRET =
  /^--?(?:(?:show|print|reveal|expose|include|with)-(?:\w+-)?(?:secret|password|token|credential|sensitive)s?|reveal|unmask)$/;

const leadsOutside = (value: Value, call: Call): boolean =>
  /^(?:\/|\.\.)/.test(prefixOf(value)) && !call.isLocal(value);

/**
 * What an entry says about its unlisted options cannot hold for every release of a program. So it does not cover one
 * whose name says that it writes, with a path beyond the workspace. `isInert` adds those named for a command to run.
 */
export function reportTellingOptions(
  { unlistedOptions }: Pick<ParsedArguments, "unlistedOptions">,
  isInert: boolean,
  call: Call,
): void {
  for (const { name, value } of unlistedOptions) {
    if (value && ((NAMES_OUTPUT.test(name) && leadsOutside(value, call)) || (isInert && NAMES_COMMAND.test(name))))
      call.act("unknown-option", `${call.name} ${name}`);
  }
}
