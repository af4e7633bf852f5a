import { textOf, type Value } from "../../catalogue/core/index.ts";
import { ABSENT, argumentList, decided, givenWord } from "./conditions.ts";
import { DATA, type Datum, itemsOf, library, listOf, literalOf, type Table } from "./datum.ts";
import { type Handler, type Handlers, within } from "./dialect.ts";
import type { Site } from "./site.ts";

/** One option or operand that a script declares. An operand has no spellings. */
interface Parameter {
  readonly name: string;
  readonly spellings: readonly string[];
  /** What giving it stores. Without this, it takes a value. */
  readonly stores?: Datum;
  readonly fallback: Datum;
  /** It takes any number of values. */
  readonly isList?: boolean;
  /** The script converts or checks its value in a way that is not followed. */
  readonly isOpaque?: boolean;
}

interface Parser {
  readonly parameters: Parameter[];
  readonly defaults: Map<string, Datum>;
  readonly commands: Map<string, Parser>;
  commandName?: string;
}

const newParser = (): Parser => ({ parameters: [], defaults: new Map(), commands: new Map() });

/** Gives false if the words cannot be matched to the parameters for certain. */
function parse(parser: Parser, words: readonly Value[], values: Map<string, Datum>, extra: Datum[]): boolean {
  for (const { name, fallback } of parser.parameters) values.set(name, fallback);
  for (const [name, value] of parser.defaults) values.set(name, value);
  if (parser.commandName) values.set(parser.commandName, ABSENT);
  const operands = parser.parameters.filter(({ spellings }) => spellings.length === 0);
  const rest = [...words];
  for (let word = rest.shift(); word; word = rest.shift()) {
    const text = textOf(word);
    if (text === undefined) return false;
    const command = operands.length === 0 ? parser.commands.get(text) : undefined;
    if (command && parser.commandName) values.set(parser.commandName, givenWord(word));
    if (command) return parse(command, rest, values, extra);
    const [, spelling, attached] = /^(--?[^=]+)(?:=(.*))?$/s.exec(text) ?? [];
    const parameter = spelling ? parser.parameters.find((one) => one.spellings.includes(spelling)) : operands.shift();
    if (!parameter && (spelling || parser.commands.size > 0)) return false;
    if (!parameter) extra.push(givenWord(word));
    else if (parameter.stores) values.set(parameter.name, parameter.stores);
    else {
      const first = !spelling ? word : attached === undefined ? rest.shift() : { ...word, text: attached };
      const items = first ? [givenWord(first)] : [];
      while (parameter.isList && rest[0] && /^[^-]/.test(textOf(rest[0]) ?? ""))
        items.push(...rest.splice(0, 1).map(givenWord));
      values.set(parameter.name, parameter.isOpaque ? DATA : parameter.isList ? listOf(items) : (items[0] ?? DATA));
    }
  }
  return true;
}

const record = (entries: Map<string, Datum>): Table => ({ kind: "table", entries, exact: false, hasMembers: true });

/** A default that applies is as certain as an argument. */
function asDefault(value: Datum | undefined, otherwise: Datum): Datum {
  const text = literalOf(value);
  if (value?.kind !== "plain" || text === undefined) return value ?? otherwise;
  return /^(?:true|false)$/.test(text) ? decided(text === "true") : { ...value, truth: text !== "" && text !== "0" };
}

/** The state of each `argparse` parser, by the object that stands for it. */
const parsers = new WeakMap<Datum, Parser>();

function holding(parser: Parser): Datum {
  const self = { ...DATA };
  parsers.set(self, parser);
  return library("argparse.parser", self);
}

const onParser =
  (use: (parser: Parser, site: Site) => ReturnType<Handler>): Handler =>
  (site) => {
    site.findings.unproven();
    return use(parsers.get(site.self) ?? newParser(), site);
  };

function declared({ args, keywords }: Site): Parameter {
  const names = args.map((arg) => literalOf(arg) ?? "");
  const [action, count] = [keywords.get("action"), keywords.get("nargs")];
  const switches = /^store_(true|false)$/.exec(literalOf(action) ?? "")?.[1];
  const name = names.find((one) => one.startsWith("--")) ?? names[0] ?? "";
  const type = keywords.get("type");
  return {
    name: literalOf(keywords.get("dest")) ?? name.replace(/^-+/, "").replaceAll("-", "_"),
    spellings: names.filter((one) => one.startsWith("-")),
    stores: switches
      ? decided(switches === "true")
      : action && !/^(?:store|append|extend)$/.test(literalOf(action) ?? "")
        ? DATA
        : undefined,
    fallback: asDefault(keywords.get("default"), switches ? decided(switches === "false") : ABSENT),
    isList: count !== undefined && literalOf(count) !== "?",
    isOpaque:
      action !== undefined ||
      (type !== undefined && !(type.kind === "library" && /^(?:str|pathlib\.Path)$/.test(type.name))),
  };
}

export const argparse = (): Handlers => ({
  "argparse.ArgumentParser": onParser(() => holding(newParser())),
  ...within("argparse.parser", {
    add_argument: onParser((parser, site) => void parser.parameters.push(declared(site))),
    "add_argument_group add_mutually_exclusive_group": onParser(holding),
    add_subparsers: onParser((parser, { keywords }) => {
      parser.commandName = literalOf(keywords.get("dest"));
      return holding(parser);
    }),
    add_parser: onParser((parser, site) => {
      const command = newParser();
      for (const name of [site.arg(0), ...itemsOf(site.keywords.get("aliases") ?? listOf([]))])
        parser.commands.set(literalOf(name) ?? "", command);
      return holding(command);
    }),
    set_defaults: onParser((parser, site) => {
      for (const [name, value] of site.keywords) {
        parser.defaults.set(name, value);
        site.calledBack.add(value);
      }
    }),
    parse_args: onParser((parser, { findings: { setting } }) => {
      const values = new Map<string, Datum>();
      return setting.args && parse(parser, setting.args, values, []) ? record(values) : DATA;
    }),
  }),
});

/** Node's `util.parseArgs`. */
export const parsesArguments: Handler = (site) => {
  const { findings, runner } = site;
  const options = runner.member(site.arg(0), "options");
  findings.unproven();
  if (options.kind !== "table" || !findings.setting.args) return DATA;
  const parameters = [...options.entries].map(([name, option]): Parameter => {
    const field = (key: string) => (option.kind === "table" ? option.entries.get(key) : undefined);
    return {
      name,
      spellings: [`--${name}`, `-${literalOf(field("short")) ?? "-"}`],
      stores: literalOf(field("type")) === "boolean" ? decided(true) : undefined,
      fallback: asDefault(field("default"), ABSENT),
      isOpaque: field("multiple") !== undefined,
    };
  });
  const [values, operands] = [new Map<string, Datum>(), [] as Datum[]];
  if (!parse({ ...newParser(), parameters }, findings.setting.args, values, operands)) return DATA;
  return record(
    new Map<string, Datum>([
      ["values", record(values)],
      ["positionals", argumentList(operands)],
    ]),
  );
};
