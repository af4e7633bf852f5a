import { mayBeMany, textOf, type Value } from "../../effects/index.ts";
import { type GivenArguments, ParsedArguments } from "./arguments.ts";
import { only } from "./builders.ts";
import type { Call } from "./call.ts";
import { cached, optionTable, report, wordsOf } from "./option-table.ts";
import { findCommand } from "./patterns.ts";
import type { Outcome, Program } from "./program.ts";
import { isOneOf } from "./roles.ts";
import { asksForUsage, ParsedSwitches } from "./switches.ts";
import { reportTellingOptions } from "./unlisted.ts";

const indexOf = cached(
  (table: object) =>
    new Map(Object.entries(table).flatMap(([key, entry]) => wordsOf(key).map((alias) => [alias, entry]))),
);

/** Looks a name up in a table whose keys list several names each. */
export const byName = <Entry>(table: Readonly<Record<string, Entry>>, name: string): Entry | undefined =>
  indexOf(table).get(name);

interface Parent {
  readonly args: ParsedArguments;
  readonly shared: readonly Program[];
  /** An enclosing command takes `-h` for help, so its subcommands do too. */
  readonly helpsWithH?: boolean;
}

const plainSpecs = new Map<Outcome | undefined, Program>();

/** An action stands for the spec that does just that. */
function specOf(command: Program | Outcome | undefined): Program {
  if (typeof command === "object") return command;
  const spec = plainSpecs.get(command) ?? only(command);
  plainSpecs.set(command, spec);
  return spec;
}

const isHelp = (word: string, spec: Program): boolean => isOneOf(word, spec.help ?? "");

function onlyAsksForHelp(spec: Program, argv: readonly Value[], parent: Parent | undefined): boolean {
  const word = argv.length === 1 ? textOf(argv[0]) : undefined;
  if (word === undefined) return false;
  if (word === "-h" && parent?.helpsWithH && !optionTable(spec).byName.has("-h")) return true;
  return word === "--help" || word === "--version" || isHelp(word, spec);
}

function reportUnlisted({ unlisted }: Program, args: ParsedArguments, call: Call): void {
  if (args.unlisted === undefined && !args.uncertain) return;
  if (unlisted) reportTellingOptions(args, unlisted === "inert", call);
  if (unlisted === "inert") return;
  if (unlisted) report(unlisted, call);
  else if (args.uncertain)
    call.act("unreadable", `an argument of ${call.name} is known only at run time and could be an option`);
  else call.act("unknown-option", `${call.name} ${args.unlisted}`);
}

function applySubcommand(spec: Program, args: ParsedArguments, call: Call, outer: Parent | undefined): void {
  const name = textOf(args.operands[0]);
  const subcommand = name === undefined ? undefined : byName(spec.subcommands ?? {}, name);
  const parent = {
    args,
    shared: spec.sharesOptions ? [spec, ...args.shared] : args.shared,
    helpsWithH: outer?.helpsWithH || isHelp("-h", spec),
  };
  // A call with no effect counts as inspecting, so that need not be reported beside the effects of options.
  const apply = (command: Program | Outcome, argv: readonly Value[]) =>
    applyProgram(specOf(command === "inspect" ? undefined : command), argv, call, parent);
  if (!subcommand && spec.otherSubcommand) {
    apply(spec.otherSubcommand, args.operands);
  } else if (name === undefined) {
    call.act("unreadable", `the subcommand of ${call.name} is known only at run time`);
  } else {
    call.enter(name);
    if (subcommand) apply(subcommand, args.operands.slice(1));
    else call.act("unknown-program");
  }
}

/** A switch whose value is known only at run time may be on or off, so both outcomes count. */
function reportOutcome({ always, unless }: Program, args: GivenArguments, call: Call): void {
  for (const [key, outcome] of unless ? Object.entries(unless) : []) {
    const isOn = args.isOn(...wordsOf(key));
    if (isOn || args.values(...wordsOf(key)).some((value) => value.kind !== "known")) report(outcome, call);
    if (isOn) return;
  }
  report(always, call);
}

function applyOperands(spec: Program, args: GivenArguments, call: Call): void {
  reportOutcome(spec, args, call);
  const roles = spec.operands;
  if (roles) {
    for (const [index, operand] of args.operands.entries()) {
      const first = Math.min(index, roles.length - 1);
      // A last word that stands for many also fills the places after it: `uniq *.txt` writes the second match.
      const fillsRest = index === args.operands.length - 1 && operand.kind === "glob" && mayBeMany(operand);
      for (const role of fillsRest ? new Set(roles.slice(first)) : roles.slice(first, first + 1)) {
        if (typeof role === "string") call.act(role);
        else role(operand, call);
      }
    }
  }
  spec.refine?.(args, call);
}

function applyUsual(spec: Program, argv: readonly Value[], call: Call, parent?: Parent): void {
  if (spec.commands) {
    const found = findCommand(spec, argv, call);
    if (found) applyProgram(specOf(found.command), found.rest, call, found.parent);
  } else if (spec.switches !== undefined) {
    const args = new ParsedSwitches(spec, argv, call);
    if (!asksForUsage(argv)) applyOperands(spec, args, call);
  } else if (!onlyAsksForHelp(spec, argv, parent)) {
    const inherited = parent?.shared.length ? parent.args.given : [];
    const args = new ParsedArguments(spec, argv, parent?.shared, inherited);
    call.parsed(args);
    reportUnlisted(spec, args, call);
    for (const { role, value } of args.given.slice(inherited.length)) role(value, call);
    if (spec.subcommands && args.operands.length > 0) applySubcommand(spec, args, call, parent);
    else applyOperands(spec, args, call);
  }
}

/** Reports to `call` what the program does with these arguments. */
export function applyProgram(spec: Program, argv: readonly Value[], call: Call, parent?: Parent): void {
  if (spec.parse) spec.parse(argv, call, (words, inner) => applyUsual(spec, words, inner));
  else applyUsual(spec, argv, call, parent);
}
