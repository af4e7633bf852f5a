import { textOf, type Value } from "../../effects/index.ts";
import { ParsedArguments } from "./arguments.ts";
import type { Call } from "./call.ts";
import { optionTable, wordsOf } from "./option-table.ts";
import type { Program, ProgramSpec } from "./program.ts";
import { isOneOf } from "./roles.ts";

const indexes = new WeakMap<object, ReadonlyMap<string, unknown>>();

/** Looks a name up in a table whose keys list several names each. */
export function byName<Entry>(table: Readonly<Record<string, Entry>>, name: string): Entry | undefined {
  let index = indexes.get(table);
  if (!index) {
    index = new Map(Object.entries(table).flatMap(([key, entry]) => wordsOf(key).map((alias) => [alias, entry])));
    indexes.set(table, index);
  }
  return index.get(name) as Entry | undefined;
}

const isHelp = (word: string, spec: ProgramSpec): boolean => isOneOf(word, spec.help ?? "");

function onlyAsksForHelp(spec: ProgramSpec, argv: readonly Value[], parent: Parent | undefined): boolean {
  const word = argv.length === 1 ? textOf(argv[0]) : undefined;
  if (word === undefined) return false;
  if (word === "-h" && parent?.helpsWithH && !optionTable(spec).byName.has("-h")) return true;
  return word === "--help" || word === "--version" || isHelp(word, spec);
}

function reportUnlisted({ unlisted }: ProgramSpec, args: ParsedArguments, call: Call): void {
  if (unlisted === "inert" || (args.unlisted === undefined && !args.uncertain)) return;
  if (unlisted) unlisted(call);
  else if (args.uncertain)
    call.act("unreadable", `an argument of ${call.name} is known only at run time and could be an option`);
  else call.act("unknown-option", `${call.name} ${args.unlisted}`);
}

function applySubcommand(spec: ProgramSpec, args: ParsedArguments, call: Call, outer: Parent | undefined): void {
  const name = textOf(args.operands[0]);
  const subcommand = name === undefined ? undefined : byName(spec.subcommands ?? {}, name);
  const parent = {
    args,
    shared: spec.sharesOptions ? [spec, ...args.shared] : args.shared,
    helpsWithH: outer?.helpsWithH || isHelp("-h", spec),
  };
  if (!subcommand && spec.otherSubcommand) {
    applyProgram(spec.otherSubcommand, args.operands, call, parent);
  } else if (name === undefined) {
    call.act("unreadable", `the subcommand of ${call.name} is known only at run time`);
  } else {
    call.enter(name);
    if (subcommand) applyProgram(subcommand, args.operands.slice(1), call, parent);
    else call.act("unknown-program");
  }
}

interface Parent {
  readonly args: ParsedArguments;
  readonly shared: readonly ProgramSpec[];
  /** An enclosing command takes `-h` for help, so its subcommands do too. */
  readonly helpsWithH?: boolean;
}

/** Reports to `call` what `program` does with these arguments. */
export function applyProgram(program: Program, argv: readonly Value[], call: Call, parent?: Parent): void {
  if (typeof program === "function") {
    program(argv, call);
    return;
  }
  if (onlyAsksForHelp(program, argv, parent)) return;
  const inherited = parent?.shared.length ? parent.args.given : [];
  const args = new ParsedArguments(program, argv, parent?.shared, inherited);
  call.parsed(args);
  reportUnlisted(program, args, call);
  for (const { role, value } of args.given.slice(inherited.length)) role(value, call);
  if (program.subcommands && args.operands.length > 0) {
    applySubcommand(program, args, call, parent);
    return;
  }
  program.always?.(call);
  const roles = program.operands;
  if (roles) {
    for (const [index, operand] of args.operands.entries()) roles[Math.min(index, roles.length - 1)]?.(operand, call);
  }
  program.refine?.(args, call);
}
