import { dropPrefix, type Invocation, prefixOf, textOf, type Value } from "../../effects/index.ts";

export interface Positional {
  readonly word: Value;
  /** It follows this option, and may be its value. */
  readonly after?: string;
}

export interface GivenOption {
  readonly name: string;
  /** The text after its `=`, else the next word. */
  readonly next: Value | undefined;
  /** That is known to be its value. */
  readonly takesValue: boolean;
}

/** An invocation's arguments, with the options and their values set apart. */
export interface CommandLine {
  readonly positionals: readonly Positional[];
  readonly options: readonly GivenOption[];
  /** Other spellings of the options, such as `--force` for `-f`. */
  readonly spellings: ReadonlySet<string>;
  /** A run-time word could be any option. */
  readonly mayHaveAnyOption: boolean;
}

/** An entry may list different options together if their effects are alike. Spellings of one stand side by side. */
function spellingsIn(names: readonly string[], written: readonly string[]): string[] {
  const isWritten = (name: string) =>
    written.some((word) =>
      name.length > 2 ? name.startsWith(word) : /^-\w/.test(word) && word.includes(name.charAt(1)),
    );
  const runs = names.join(" ").match(/(?<!-\w )(?:-\w ){1,2}--\S+|\S+/g) ?? [];
  return runs
    .map((run) => run.split(" "))
    .filter((run) => run.some(isWritten))
    .flat();
}

export function commandLineOf({ argv, parses = [] }: Invocation): CommandLine {
  const consumed = new Set<Value>();
  const understood = new Set<Value>();
  for (const parse of parses) {
    const operands = new Set(parse.operands);
    for (const word of parse.argv) {
      if (!operands.has(word)) consumed.add(word);
      if (!operands.has(word) && parse.unlisted === undefined) understood.add(word);
    }
  }
  const positionals: Positional[] = [];
  const options: GivenOption[] = [];
  let after: string | undefined;
  let optionsEnded = false;
  for (const [index, word] of argv.entries()) {
    const prefix = prefixOf(word);
    const next = argv[index + 1];
    const isOption: boolean = index > 0 && !optionsEnded && /^-./.test(prefix);
    const equals = prefix.indexOf("=");
    optionsEnded ||= textOf(word) === "--";
    if (isOption && equals > 0)
      options.push({ name: prefix.slice(0, equals), next: dropPrefix(word, equals + 1), takesValue: true });
    else if (isOption)
      options.push({
        name: prefix,
        next,
        takesValue: next !== undefined && consumed.has(next) && !prefixOf(next).startsWith("-"),
      });
    else if (index > 0 && !consumed.has(word)) positionals.push({ word, after });
    after = isOption && equals < 0 && !optionsEnded && !understood.has(word) ? prefix : undefined;
  }
  const written = [...new Set(options.map(({ name }) => name))].filter((name) => name !== "--");
  return {
    positionals,
    options,
    spellings: new Set(parses.flatMap(({ given }) => given.flatMap(({ names }) => spellingsIn(names, written)))),
    mayHaveAnyOption: argv.some(
      (word) => word.kind === "unknown" && (word.splits || (!consumed.has(word) && /^-*$/.test(word.prefix))),
    ),
  };
}
