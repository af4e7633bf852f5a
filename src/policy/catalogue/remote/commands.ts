import {
  type Action,
  applyProgram,
  type Call,
  type CustomProgram,
  flag,
  known,
  only,
  ParsedArguments,
  type Program,
  type ProgramSpec,
  prefixOf,
  program,
  type Role,
  runOperands,
  textOf,
  type Value,
  wordsOf,
} from "../core/index.ts";

/** A final `--help` cancels an action. Where the tool may take it for an operand, use `only(action)`. */
export type Command = Action | Program;

/** A tool whose commands are several words long, such as `docker volume rm` or `gcloud sql users list`. */
export interface CommandTable {
  /** The options that may stand anywhere. Any other is unknown before the first command word. */
  readonly inert?: string;
  readonly options?: Readonly<Record<string, Role>>;
  /** Command words are joined by colons: `config:set`. */
  readonly colons?: boolean;
  /**
   * Keys are patterns separated by commas, and the first match wins. In a pattern, `a|b` is either word, `*` is any
   * word, `a*` any that starts so, and a final `$` means that no operand follows. A program gets the arguments without
   * the matched words.
   */
  readonly commands: Readonly<Record<string, Command>>;
  /** For a command that is not listed. A program gets all the arguments. */
  readonly otherwise: Command;
  /** With no command at all. By default that prints the usage. */
  readonly bare?: Command;
}

const MAX_COMMAND_WORDS = 6;

/** A command all of whose options that matter are listed. */
export const loose = <Key extends string = never>(spec: ProgramSpec<Key>): Program =>
  program({ unlisted: "inert", ...spec });

const isPlainWord = (word: Value): boolean => word.kind === "known" && !word.text.startsWith("-");

/** The only option is a final `--help`, so it cannot be another option's value. */
export function asksForHelp(argv: readonly Value[]): boolean {
  const first = argv.findIndex((word) => !isPlainWord(word));
  return first === argv.length - 1 && /^(?:--?help|-h)$/.test(textOf(argv[first]) ?? "");
}

/** An operand that follows an option may be that option's value. */
export function mayBeValue(argv: readonly Value[], index: number): boolean {
  const before = argv[index - 1];
  return before !== undefined && /^-[^=]*$/.test(prefixOf(before));
}

const fits = (choice: string, word: string): boolean =>
  choice.endsWith("*") ? word.startsWith(choice.slice(0, -1)) : word === choice;

/** `words` has undefined for an operand that is not certainly a command word. */
const matches = (pattern: readonly string[], words: readonly (string | undefined)[]): boolean =>
  pattern.every((choices, index) => {
    const word = words[index];
    if (choices === "$") return index === words.length;
    return word !== undefined && choices.split("|").some((choice) => fits(choice, word));
  });

/** In `rollout -l status restart`, the word after an option that the table does not list is no command. */
function commandWords(line: readonly Value[], operands: readonly Value[], globals: ProgramSpec) {
  return operands.map((word, position) => {
    const index = position < MAX_COMMAND_WORDS ? line.indexOf(word) : -1;
    const doubtful = mayBeValue(line, index) && new ParsedArguments(globals, line.slice(index - 1, index)).unlisted;
    return index < 0 || doubtful ? undefined : textOf(word);
  });
}

function splitColons([first, ...rest]: readonly Value[]): Value[] {
  if (!first) return [];
  return first.kind === "known" ? [...first.text.split(":").map(known), ...rest] : [first, ...rest];
}

function without(argv: readonly Value[], words: readonly Value[]): Value[] {
  const rest = [...argv];
  for (const word of words) rest.splice(rest.indexOf(word), 1);
  return rest;
}

export function commands(table: CommandTable): CustomProgram {
  const globals: ProgramSpec = { inert: `-h --help --version ${table.inert ?? ""}`, options: table.options };
  const leadingOnly: ProgramSpec = { ...globals, stopAfter: 1 };
  // A command sees the global options again, and must not repeat their effects.
  const silenced = Object.fromEntries(Object.keys(table.options ?? {}).map((key) => [key, flag]));
  const shared = [{ ...globals, options: silenced }];
  const patterns = Object.entries({
    ...table.commands,
    "help|version|completion|completions": "inspect" as const,
  }).flatMap(([key, command]) => key.split(",").map((pattern) => ({ pattern: wordsOf(pattern), command })));

  return (argv, call) => {
    if (argv.length === 1 && /^(?:--?version|-[hvV])$/.test(textOf(argv[0]) ?? "")) return;
    if (/^--?help$/.test(textOf(argv[0]) ?? "") && argv.slice(1).every(isPlainWord)) return;
    const leading = new ParsedArguments(leadingOnly, argv);
    if (leading.uncertain) call.act("unreadable", `the subcommand of ${call.name} is known only at run time`);
    else if (leading.unlisted) call.act("unknown-option", `${call.name} ${leading.unlisted}`);

    const line = table.colons ? splitColons(leading.operands) : leading.operands;
    const args = new ParsedArguments(globals, line, [], leading.given);
    for (const parse of [leading, args]) call.parsed(parse);
    for (const { role, value } of args.given) role(value, call);

    const certain = commandWords(line, args.operands, globals);
    const match = patterns.find(({ pattern }) => matches(pattern, certain));
    const words = args.operands.slice(0, match?.pattern.filter((word) => word !== "$").length ?? 0);
    const command = line.length === 0 ? (table.bare ?? "inspect") : (match?.command ?? table.otherwise);
    const rest = without(line, words);
    const isAction = typeof command === "string";
    if (asksForHelp(line) && (isAction || rest.length === 1)) return;
    for (const word of isAction && !match ? line.slice(0, 1) : words) call.enter(prefixOf(word));
    applyProgram(isAction ? only(command) : command, rest, call, { args, shared });
  };
}

/** Does `action`, or `instead` if one of the switches is on, as with a dry run. */
export function unlessGiven(options: string, action: Action, instead: Action = "fetch"): Program {
  const spec: ProgramSpec = {
    unlisted: "inert",
    options: { [options]: flag },
    refine: (args, call) => call.act(wordsOf(options).some((name) => isOn(args.value(name))) ? instead : action),
  };
  return spec;
}

/** Whether a switch was given and not turned off, as `--dry-run=false` and `--dry-run=none` do. */
export const isOn = (value: Value | undefined): boolean =>
  value?.kind === "known" && !/^(?:false|f|no|none|0)$/i.test(value.text);

/** A wrapper that adds variables from a secret store to a command. */
export function runsOperands(inert: string, commandOption?: string): Program {
  const spec: ProgramSpec = {
    inert,
    options: commandOption ? { [commandOption]: (code: Value, call: Call) => call.shell(code) } : {},
    stopAfter: 1,
    refine: runOperands,
  };
  return spec;
}

/** A linter. With one of the `lenient` options it exits zero whatever it finds. */
export const linter = (lenient: string, spec: ProgramSpec): Program =>
  loose<string>({
    ...spec,
    options: { ...spec.options, [lenient]: flag },
    refine(args, call) {
      if (args.has(...wordsOf(lenient))) call.unproven(() => call.act("verify"));
      else call.act("verify");
    },
  });
