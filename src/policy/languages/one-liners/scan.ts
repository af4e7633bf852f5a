import { type Lexicon, type Piece, type Token, tokenize } from "../../../parser/one-liners/tokens.ts";
import { byName, showVariable, UNKNOWN } from "../../catalogue/core/index.ts";
import { changesDatabase } from "../script/databases.ts";
import { anyOf, DATA, type Datum, listOf, literalOf, optionsOf, plain, valuesOf } from "../script/datum.ts";
import type { Findings } from "../script/findings.ts";
import { combinations, MAX_VARIANTS, runShellParts } from "../script/processes.ts";
import { concatenate } from "../script/text.ts";

const PRINTS = /^(?:printf?|say|puts|pp?|echo|print_r|var_dump)$/;

const MAX_LENGTH = 16 * 1024;
/** How far the scan looks ahead for the arguments of one call. */
const MAX_ARGUMENT_TOKENS = 100;
const MAX_NESTING = 4;

/** Reports what a call does, and may give its result. */
// biome-ignore lint/suspicious/noConfusingVoidType: most only report
export type Action = (args: readonly Datum[], findings: Findings) => Datum | void;

export interface OneLinerLanguage extends Lexicon {
  readonly label: string;
  /** Words that only compute and print. */
  readonly harmless: ReadonlySet<string>;
  /** Calls with effects. Keys list names. */
  readonly actions: Readonly<Record<string, Action>>;
  /** Calls without effects whose results are paths. */
  readonly values: Readonly<Record<string, Action>>;
  /** Calls of its web framework's models that remove rows. */
  readonly removesRows?: RegExp;
  /** The mark that joins strings. */
  readonly concatenation: string;
  /** The name of the environment, before a subscript. */
  readonly environment: RegExp;
  /** Whether the token, seen between its neighbours, does something that no word names. */
  isUnsafe(token: Token, next: Token | undefined, previous: Token | undefined): boolean;
  /** Whether a word here is a key or a variable, and so no call. */
  isName(word: string, next: Token | undefined, previous: Token | undefined, names: Set<string>): boolean;
  /** The code inside an interpolation. */
  interpolated(code: string): string;
}

const opens = (token: Token | undefined): boolean => token?.kind === "mark" && "([{".includes(token.text);
const closes = (token: Token): boolean => token.kind === "mark" && ")]}".includes(token.text);
const ENDS_LIST = /^(?:;|\n|\|\||&&|or|and|if|unless|while|for|foreach|do)$/;

/** Splits the tokens at a mark outside brackets, up to the end of their statement or of the bracket around them. */
function split(tokens: readonly Token[], separator: string): Token[][] {
  const groups: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (depth === 0 && (closes(token) || ENDS_LIST.test(token.text))) break;
    depth += Number(opens(token)) - Number(closes(token));
    if (depth === 0 && token.kind === "mark" && token.text === separator) groups.push([]);
    else groups.at(-1)?.push(token);
  }
  return groups.filter((group) => group.length > 0);
}

/** Each way to pick one value for every argument. */
function variantsOf(args: readonly Datum[], findings: Findings): Datum[][] {
  const variants = combinations(args.map(optionsOf));
  if (variants.length === MAX_VARIANTS) findings.unproven();
  return variants;
}

/** One pass over the tokens of Perl, Ruby or PHP. Any word that is not known leaves the code unproven. */
class Scan {
  private prints = false;
  private readonly variables = new Map<string, Datum>();
  private readonly names = new Set<string>();

  constructor(
    private readonly language: OneLinerLanguage,
    private readonly findings: Findings,
  ) {}

  run(code: string, depth: number): void {
    const tokens = tokenize(code, this.language);
    for (const [index, token] of tokens.entries()) {
      const [previous, next] = [tokens[index - 1], tokens[index + 1]];
      const ahead = (skip: number) => tokens.slice(index + skip, index + MAX_ARGUMENT_TOKENS);
      if (token.kind === "unread" || this.language.isUnsafe(token, next, previous)) this.findings.unproven();
      this.prints ||= PRINTS.test(token.text);
      if (next?.text === "=") this.assign(token.text, this.evaluate(ahead(2), depth));
      if ("pieces" in token) this.quoted(token.kind, token.pieces, depth);
      else if (this.language.environment.test(token.text)) this.environment(token, next, ahead(2)[0]);
      else if (token.kind === "word" && !this.language.isName(token.text, next, previous, this.names)) {
        this.word(token.text, () => this.argumentsOf(ahead(1), depth));
      }
    }
  }

  private assign(name: string, value: Datum): void {
    this.findings.mutates = true;
    if (!name.startsWith("$") && !/^\w+$/.test(name)) return;
    // The scan does not know which assignments run, so a variable keeps every value that it was given.
    this.variables.set(name, anyOf([this.variables.get(name) ?? value, value]));
  }

  private environment(token: Token, next: Token | undefined, key: Token | undefined): void {
    // A changed variable can change what a command runs.
    this.findings.mutates = true;
    if (!opens(next) || token.text.startsWith("%")) this.findings.call.act("show-secrets");
    // What is printed is not followed, so in code that prints, naming a secret counts as showing it.
    else if (key && this.prints)
      showVariable(this.findings.call, key.kind === "word" ? key.text : (literalOf(this.termOf([key], 0)) ?? ""));
  }

  private word(word: string, args: () => Datum[]): void {
    const { actions, values, harmless, removesRows } = this.language;
    if (this.findings.setting.hasDatabase && removesRows?.test(word))
      changesDatabase(word.replace(/^\W/, ""), this.findings.call);
    const action = byName(actions, word);
    if (action) for (const given of variantsOf(args(), this.findings)) action(given, this.findings);
    else if (!harmless.has(word) && !byName(values, word)) this.findings.unproven();
  }

  private quoted(kind: Token["kind"], pieces: readonly Piece[], depth: number): void {
    for (const piece of pieces) {
      if (typeof piece === "string") continue;
      if (depth < MAX_NESTING) this.run(this.language.interpolated(piece.code), depth + 1);
      else this.findings.unproven();
    }
    if (kind !== "command") return;
    for (const command of optionsOf(this.textOf(pieces, depth))) runsCommand([command], this.findings);
  }

  private textOf(pieces: readonly Piece[], depth: number): Datum {
    const interpolate = (code: string) =>
      this.evaluate(tokenize(this.language.interpolated(code), this.language), depth + 1);
    return concatenate(pieces.map((piece) => (typeof piece === "string" ? plain(piece) : interpolate(piece.code))));
  }

  private argumentsOf(tokens: readonly Token[], depth: number): Datum[] {
    return split(tokens[0]?.text === "(" ? tokens.slice(1) : tokens, ",").map((group) =>
      this.evaluate(group, depth + 1),
    );
  }

  private evaluate(tokens: readonly Token[], depth: number): Datum {
    if (depth > MAX_NESTING) return DATA;
    const terms = split(tokens, this.language.concatenation).map((term) => this.termOf(term, depth));
    return terms.length > 1 ? concatenate(terms) : (terms[0] ?? DATA);
  }

  private termOf([first, ...rest]: readonly Token[], depth: number): Datum {
    if (!first) return DATA;
    if (first.kind === "string" && rest.length === 0) return this.textOf(first.pieces, depth);
    if (first.kind === "number" && rest.length === 0) return plain(first.text);
    if (first.text === "[") return listOf(this.argumentsOf(rest, depth));
    if (this.language.environment.test(first.text) && rest.length === 3 && rest[1]) {
      const [name] = valuesOf(rest[1].kind === "word" ? plain(rest[1].text) : this.termOf([rest[1]], depth));
      return plain((name?.kind === "known" && this.findings.call.variable(name.text)) || UNKNOWN);
    }
    const value = byName(this.language.values, first.text);
    if (value)
      return value(this.argumentsOf(rest[0]?.text === "[" ? rest.slice(1) : rest, depth), this.findings) || DATA;
    return (rest.length === 0 && this.variables.get(first.text)) || DATA;
  }
}

/** One argument is a command line, and several are a program with its arguments. */
export const runsCommand: Action = (args, findings) => {
  const [command = DATA] = args;
  // The scan does not follow the order in which variables change.
  findings.trustsValues = true;
  if (args.length > 1 || command.kind !== "plain") {
    for (const words of variantsOf(command.kind === "list" ? command.items : args, findings))
      findings.call.run(words.flatMap(valuesOf), { detached: true });
  } else if (!runShellParts(command.parts ?? [command.value], findings.call)) findings.unproven();
};

export function scanOneLiner(code: string, language: OneLinerLanguage, findings: Findings): void {
  if (code.length > MAX_LENGTH) findings.unproven();
  new Scan(language, findings).run(code.slice(0, MAX_LENGTH), 0);
  findings.finish();
}
