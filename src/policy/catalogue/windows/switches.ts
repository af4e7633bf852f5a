import {
  type Action,
  type Call,
  type CustomProgram,
  dropPrefix,
  isOneOf,
  known,
  mayStartWith,
  prefixOf,
  textOf,
  type Value,
  wordsOf,
} from "../core/index.ts";

/** Windows programs take `/name`, `/name:value` or `/name value`, in any case and in any place. */
export interface SwitchSpec {
  /** Lower-case names. `name=` takes the next word, and `name*` all words up to the next switch. */
  readonly switches: string;
  /** No switch that is not listed has effects or takes the next word. */
  readonly unlisted?: "inert";
  /** `-name` is a switch too. */
  readonly dashes?: boolean;
  run(args: Switches, call: Call): void;
}

export class Switches {
  readonly operands: Value[] = [];
  readonly given = new Map<string, Value[]>();

  /** Whether any of these switches, separated by spaces, was given. */
  has(names: string): boolean {
    return wordsOf(names).some((name) => this.given.has(name));
  }

  values(names: string): Value[] {
    return wordsOf(names).flatMap((name) => this.given.get(name) ?? []);
  }

  add(name: string, ...values: readonly Value[]): void {
    this.given.set(name, [...(this.given.get(name) ?? []), ...values]);
  }
}

export const lowerText = (value: Value | undefined): string => textOf(value)?.toLowerCase() ?? "";

/** Git Bash users double the slash, so that the word is not taken for a path. */
const SWITCH = /^(?:\/\/?|-)([^\\/:]+(?:\/[^\\/:]+)*)(:|$)/;

function namesIn(word: Value, marks: ReadonlyMap<string, string>, dashes: boolean) {
  const [whole, list = "", colon] = SWITCH.exec(prefixOf(word)) ?? [];
  if (whole === undefined || (whole[0] === "-" && !dashes) || (!colon && word.kind !== "known")) return undefined;
  const names = list.toLowerCase().split("/");
  // `/s/q` is two switches, and `/c/work` is a path.
  if (names.length > 1 && !names.every((name) => marks.has(name))) return undefined;
  return { names, attached: colon ? dropPrefix(word, whole.length) : undefined };
}

export function slashed({ switches, unlisted, dashes = false, run }: SwitchSpec): CustomProgram {
  const marks = new Map(wordsOf(`${switches} ?`).map((word) => [word.replace(/[=*]$/, ""), word.slice(-1)]));
  return (argv, call) => {
    const args = new Switches();
    let open: string | undefined;
    for (const word of argv) {
      const found = open !== undefined && marks.get(open) === "=" ? undefined : namesIn(word, marks, dashes);
      if (found) {
        const name = found.names.at(-1) ?? "";
        for (const each of found.names) args.add(each);
        if (found.attached) args.add(name, found.attached);
        if (!marks.has(name) && !unlisted)
          call.act("unknown-option", word.origin?.environment ? call.name : `${call.name} /${name}`);
        open = !found.attached && /[=*]/.test(marks.get(name) ?? "") ? name : undefined;
      } else if (open !== undefined) {
        args.add(open, word);
        if (marks.get(open) === "=") open = undefined;
      } else {
        if (!unlisted && word.kind === "unknown" && mayStartWith(word, "/"))
          call.act("unreadable", `an argument of ${call.name} is known only at run time and could be a switch`);
        args.operands.push(word);
      }
    }
    if (!asksForHelp(argv)) run(args, call);
  };
}

export const asksForHelp = (argv: readonly Value[]): boolean =>
  argv.length === 1 && isOneOf(lowerText(argv[0]), "/? //? -? --help");

/** The words of a command in lower case, with every switch spelled `/name` and `…` for what is not known. */
const spell = (argv: readonly Value[]): string =>
  argv.map((word) => (word.kind === "known" ? lowerText(word).replace(/^(?:\/\/|--?)/, "/") : "…")).join(" ");

/** The first pattern that the spelled command matches gives its action. Without a match it is `otherwise`. */
export const byWords =
  (rules: readonly (readonly [RegExp, Action])[], otherwise: Action = "change-machine"): CustomProgram =>
  (argv, call) => {
    if (asksForHelp(argv) || (argv.length === 2 && asksForHelp(argv.slice(1)))) return;
    const words = spell(argv);
    const [first = known("")] = argv;
    if (/^[/-]{0,2}\w+$/.test(textOf(first) ?? "")) call.enter(prefixOf(first));
    const action = rules.find(([pattern]) => pattern.test(words))?.[1] ?? otherwise;
    if (action === "unknown-program" && first.kind !== "known")
      call.act("unreadable", `the subcommand of ${call.name} is known only at run time`);
    else call.act(action);
  };

/** Only looks if its words match, and otherwise changes the machine. */
export const looksIf = (pattern: RegExp): CustomProgram => byWords([[pattern, "inspect"]]);
