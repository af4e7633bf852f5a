import { known, prefixOf, textOf, type Value } from "../../effects/index.ts";
import { ParsedArguments } from "./arguments.ts";
import type { Call } from "./call.ts";
import { cached, wordsOf } from "./option-table.ts";
import type { Program, Subcommands } from "./program.ts";
import { flag } from "./roles.ts";
import { shellSetup } from "./shell-setup.ts";

const MAX_COMMAND_WORDS = 6;

const isPlainWord = (word: Value): boolean => word.kind === "known" && !word.text.startsWith("-");

/** The only option is a final `--help`, so it cannot be another option's value. */
export function endsWithHelp(argv: readonly Value[]): boolean {
  const first = argv.findIndex((word) => !isPlainWord(word));
  return first === argv.length - 1 && /^(?:--?help|-h)$/.test(textOf(argv[first]) ?? "");
}

/** An operand that follows an option may be that option's value. */
export function mayBeValue(argv: readonly Value[], index: number): boolean {
  const before = argv[index - 1];
  return before !== undefined && /^-[^=]*$/.test(prefixOf(before));
}

/** For each word of a command, the words that may stand there. */
export type Pattern = readonly (readonly string[])[];

export const patternsOf = (commands: Subcommands) =>
  Object.entries(commands).flatMap(([key, command]) =>
    key.split(",").map((text) => ({ pattern: wordsOf(text).map((word) => word.split("|")), command })),
  );

const fits = (choice: string, word: string): boolean =>
  choice.endsWith("*") ? word.startsWith(choice.slice(0, -1)) : word === choice;

/** `words` has undefined for an operand that is not certainly a command word. */
export const matches = (pattern: Pattern, words: readonly (string | undefined)[]): boolean =>
  pattern.every((choices, index) => {
    const word = words[index];
    if (choices[0] === "$") return index === words.length;
    return word !== undefined && choices.some((choice) => fits(choice, word));
  });

/** In `rollout -l status restart`, the word after an option that the entry does not list is no command. */
function commandWords(line: readonly Value[], operands: readonly Value[], globals: Program) {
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

const tableOf = cached(({ inert = "", options = {}, commands }: Program) => {
  const globals: Program = { inert: `-h --help --version ${inert}`, options };
  // A command sees the global options again, and must not repeat their effects.
  const silenced = Object.fromEntries(Object.keys(options).map((key) => [key, flag]));
  return {
    globals,
    leadingOnly: { ...globals, stopAfter: 1 },
    shared: [{ ...globals, options: silenced }],
    patterns: patternsOf({ ...commands, "help|version": "inspect", "completion|completions": shellSetup() }),
  };
});

/** Reads the global options, and finds the command among the `commands` of a spec. Undefined if it only prints help. */
export function findCommand(spec: Program, argv: readonly Value[], call: Call) {
  if (argv.length === 1 && /^(?:--?version|-[hvV])$/.test(textOf(argv[0]) ?? "")) return undefined;
  if (/^--?help$/.test(textOf(argv[0]) ?? "") && argv.slice(1).every(isPlainWord)) return undefined;
  const { globals, leadingOnly, shared, patterns } = tableOf(spec);
  const leading = new ParsedArguments(leadingOnly, argv);
  if (leading.uncertain) call.act("unreadable", `the subcommand of ${call.name} is known only at run time`);
  else if (leading.unlisted) call.act("unknown-option", `${call.name} ${leading.unlisted}`);

  const line = spec.colons ? splitColons(leading.operands) : leading.operands;
  const args = new ParsedArguments(globals, line, [], leading.given);
  for (const parse of [leading, args]) call.parsed(parse);
  for (const { role, value } of args.given) role(value, call);

  const certain = commandWords(line, args.operands, globals);
  const match = patterns.find(({ pattern }) => matches(pattern, certain));
  const words = args.operands.slice(0, match?.pattern.filter(([word]) => word !== "$").length ?? 0);
  const command =
    line.length === 0 ? (spec.always ?? "inspect") : (match?.command ?? spec.otherSubcommand ?? "unknown-program");
  const rest = [...line];
  for (const word of words) rest.splice(rest.indexOf(word), 1);
  const isAction = typeof command !== "object";
  if (endsWithHelp(line) && (isAction || rest.length === 1)) return undefined;
  for (const word of isAction && !match ? line.slice(0, 1) : words) call.enter(prefixOf(word));
  return { command, rest, parent: { args, shared } };
}
