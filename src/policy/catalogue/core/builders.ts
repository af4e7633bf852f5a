import type { Action } from "../../effects/index.ts";
import { hasValue, wordsOf } from "./option-table.ts";
import type { OptionRoles, Outcome, Program, ProgramSpec, Role, Subcommands } from "./program.ts";
import { isOneOf, runOperands } from "./roles.ts";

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

/** The actions of everyday work. Any other is reported for what it is, whatever options come with it. */
const ORDINARY = "inspect fetch verify run install use-container";

/**
 * For an entry that has not been checked against a source. In place of any option, the program and its subcommands take
 * only those in `inert` for harmless.
 */
export function strict(inert: string, spec: Program): Program {
  const inherited = `${spec.inert ?? ""} ${inert}`;
  const inner = (command: Program | Action): Program | Action => {
    if (typeof command !== "string") return strict(inherited, command);
    if (!isOneOf(command, ORDINARY)) return command;
    return { inert: inherited, always: command === "inspect" ? undefined : command };
  };
  const table = (commands?: Subcommands) =>
    commands && Object.fromEntries(Object.entries(commands).map(([key, command]) => [key, inner(command)]));
  const { always, unlisted } = spec;
  // An unknown option may undo a dry run, so the command then counts as done.
  const usual = typeof always === "string" && !isOneOf(always, ORDINARY) ? always : undefined;
  return {
    ...spec,
    ...(unlisted === "inert" && { inert: `${inert} ${spec.inert ?? ""}`, unlisted: usual }),
    subcommands: table(spec.subcommands),
    commands: table(spec.commands),
    otherSubcommand: spec.otherSubcommand && inner(spec.otherSubcommand),
  };
}
