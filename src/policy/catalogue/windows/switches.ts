import { type Action, asksForUsage, known, type Program, prefixOf, textOf, type Value } from "../core/index.ts";

export const lowerText = (value: Value | undefined): string => textOf(value)?.toLowerCase() ?? "";

/** The words of a command in lower case, with every switch spelled `/name` and `…` for what is not known. */
const spell = (argv: readonly Value[]): string =>
  argv.map((word) => (word.kind === "known" ? lowerText(word).replace(/^(?:\/\/|--?)/, "/") : "…")).join(" ");

/** The first pattern that the spelled command matches gives its action. Without a match it is `otherwise`. */
export const byWords = (
  rules: readonly (readonly [RegExp, Action])[],
  otherwise: Action = "change-machine",
): Program => ({
  parse(argv, call) {
    if (asksForUsage(argv) || (argv.length === 2 && asksForUsage(argv.slice(1)))) return;
    const words = spell(argv);
    const [first = known("")] = argv;
    if (/^[/-]{0,2}\w+$/.test(textOf(first) ?? "")) call.enter(prefixOf(first));
    const action = rules.find(([pattern]) => pattern.test(words))?.[1] ?? otherwise;
    if (action === "unknown-program" && first.kind !== "known")
      call.act("unreadable", `the subcommand of ${call.name} is known only at run time`);
    else call.act(action);
  },
});

/** Only looks if its words match, and otherwise changes the machine. */
export const looksIf = (pattern: RegExp): Program => byWords([[pattern, "inspect"]]);
