import { hasValue, wordsOf } from "./option-table.ts";
import type { OptionRoles, Outcome, Program, ProgramSpec, Role } from "./program.ts";
import { runOperands } from "./roles.ts";

/** Lets `args.has` accept only the options that the entry declares. */
export const program = <Key extends string = never>(spec: ProgramSpec<Key>): Program => spec as Program;

/** A program that lists all the options that matter. */
export const loose = <Key extends string = never>(spec: ProgramSpec<Key>): Program =>
  program<Key>({ unlisted: "inert", ...spec });

/** A program that does just this, whatever its arguments. With no outcome it only inspects. */
export const only = (always?: Outcome): Program => ({ unlisted: "inert", always });

/** A program whose operands are a command that it runs. */
export const wrapper = (inert?: string, options?: OptionRoles): Program => ({
  inert,
  options,
  stopAfter: 1,
  refine: runOperands,
});

/** An option whose spellings are computed. It takes a value, whether or not they say so. */
export const withValue = (key: string, role: Role): OptionRoles =>
  ({ [hasValue(wordsOf(key)) ? key : `${key.trim()}=`]: role }) as object as OptionRoles;
