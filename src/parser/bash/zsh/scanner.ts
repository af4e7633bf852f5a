import { isOneOf } from "../../cursor.ts";
import type { Token, TokenKind } from "../outline.ts";
import { KEYWORDS, type Keyword, Scanner } from "../scanner.ts";
import type { LoopHeader, SimpleCommand, Word } from "../syntax.ts";
import { eatKeyword, expectWord, seesKeyword, wordText } from "../words.ts";

const OWN_KEYWORDS = ["nocorrect", "repeat", "foreach", "end"] as const;
export const isReserved = (word: string): boolean => isOneOf([...KEYWORDS, ...OWN_KEYWORDS], word);

const LOOP_VARIABLE = /[A-Za-z_]\w*(?=(?:\\\n)*[\s;])/y;
/** A block that touches its brace, or an assignment that bash would take for a command. */
const NO_COMMAND = /^\{|^[\w\x80-\uffff]+(?:\+?=|\[)/;

/** A loop without `do`. Its body is one list of pipelines, a block in braces, or all up to `end`. */
interface ShortLoop {
  readonly depth: number;
  readonly body: "list" | "block" | "end";
}

/** Gives zsh's own forms the tokens of the usual ones, so that one grammar nests both. */
export class ZshScanner extends Scanner {
  private readonly shortLoops: ShortLoop[] = [];

  /** How deep the pipeline stands that `time` has been put before. Inside that, another `time` is a program. */
  private timedAt: number | undefined;
  private hasTimedCommand = false;

  private hasFunction(): boolean {
    return [this.prefixes, ...this.tokens.map(({ prefixes }) => prefixes)].some(
      (one) => one?.functionName !== undefined,
    );
  }

  private endTiming(): void {
    if (this.timedAt !== this.openCompounds.length) return;
    if (!this.hasTimedCommand) throw this.source.error("zsh 5.9 skips what `time` is given if that runs no command");
    this.timedAt = undefined;
    this.hasTimedCommand = false;
  }

  protected override add(kind: TokenKind, start: number): Token {
    if (isOneOf([";", ";;", ";&", "&", "&&", "||"], kind)) this.endTiming();
    const token = super.add(kind, start);
    token.keepsBraces = kind === "{";
    return token;
  }

  private isIn(body: ShortLoop["body"]): boolean {
    const loop = this.shortLoops.at(-1);
    return loop?.body === body && loop.depth === this.openCompounds.length;
  }

  private endShortLoop(): void {
    this.shortLoops.pop();
    super.close("done", this.source.offset);
  }

  private endList(): void {
    while (this.ended && this.isIn("list")) this.endShortLoop();
  }

  private startShortLoop(body: ShortLoop["body"]): void {
    this.terminate();
    this.add("do", this.source.offset);
    this.shortLoops.push({ depth: this.openCompounds.length, body });
  }

  protected override endInput(): void {
    super.endInput();
    this.endList();
    this.endTiming();
  }

  protected override close(kind: TokenKind, start: number): void {
    this.endList();
    this.endTiming();
    super.close(kind, start);
    if (kind === "}" && this.isIn("block")) this.endShortLoop();
  }

  protected override token(next: string): void {
    const { source } = this;
    const start = source.offset;
    const keyword = OWN_KEYWORDS.find((word) => word[0] === next && eatKeyword(source, word));
    if (next === "\n" || keyword === "end") this.endList();
    if (!keyword) super.token(next);
    else if (keyword === "end" ? !this.isIn("end") : this.ended) throw source.error(`unexpected \`${keyword}\``, start);
    else if (keyword === "end") this.endShortLoop();
    else if (keyword === "repeat") this.loopWith({ kind: "count", expression: expectWord(source) }, start);
    else if (keyword === "foreach") this.loopWith(this.loopHeader(false), start, "end");
  }

  protected override separator(start: number): void {
    const { source } = this;
    if (this.isIn("list") && source.peek() === "&" && !source.sees("&&")) throw source.unexpected();
    const last = this.ended?.command;
    if (source.peek() === "&" && !source.sees("&&") && last?.kind === "simple" && last.words.length === 0)
      throw source.error("zsh does not run an assignment in the background", start);
    if (source.peek() !== "|" && !source.sees("&&")) this.endList();
    if (source.sees(";;&")) throw source.unexpected();
    if (source.eat(";|")) {
      this.add(";&", start);
      this.casePatterns();
      return;
    }
    const disowns = source.sees("&!") || source.sees("&|");
    super.separator(start);
    if (disowns) source.eatOneOf(["!", "|"]);
  }

  protected override keyword(keyword: Keyword, start: number): void {
    const { source } = this;
    if (source.peek() === "(" && keyword !== "{" && keyword !== "}")
      throw source.error(`zsh takes \`${keyword}(\` for a pattern`, start);
    const isPrefix = keyword === "!" || keyword === "time";
    if (keyword === "coproc" || (isPrefix && (source.skipBlanks() === "-" || this.prefixes?.negated !== undefined)))
      throw source.error(`zsh reads this \`${keyword}\` differently`, start);
    if (isOneOf(["then", "elif", "else", "do"], keyword)) this.endList();
    // `while (( … )) { … }`. The grammar refuses the `do` anywhere else.
    if (keyword === "{" && isOneOf(["test", "arithmetic"], this.ended?.command?.kind ?? ""))
      this.startShortLoop("block");
    if (keyword === "time" && this.timedAt !== undefined) throw source.error("one `time` is inside another", start);
    if (keyword === "time") this.timedAt = this.openCompounds.length;
    super.keyword(keyword, start);
    // Any further word would be another name for the function.
    if (keyword === "function" && source.text[source.position - 1] !== ")" && !/[{\n]/.test(source.skipBlanks()))
      throw source.unexpected();
  }

  protected override simpleCommand(): void {
    const before = this.tokens.length;
    super.simpleCommand();
    const command = this.tokens[before]?.command;
    if (command?.kind !== "simple") return;
    const hasSeveralInputs = command.redirects.filter(({ operator }) => operator[0] === "<").length > 1;
    if (this.heredocs.length > 0 && (this.timedAt !== undefined || hasSeveralInputs) && this.hasFunction())
      throw this.source.error("in a function, zsh 5.9 may garble a heredoc that is timed or is one of several inputs");
    this.hasTimedCommand ||= this.timedAt !== undefined && command.words.length > 0;
    this.checkName(command);
  }

  /** After a redirect or an assignment zsh still looks for reserved words. */
  private checkName({ words: [name], assignments, redirects, start }: SimpleCommand): void {
    const text = (name && wordText(name)) ?? "";
    const [first] = name?.parts ?? [];
    const isMisread =
      redirects.some(
        (redirect) => typeof redirect.descriptor === "string" && redirect.start < (name?.start ?? Infinity),
      ) ||
      (isReserved(text) && (text !== "time" || redirects.some((redirect) => redirect.start === start))) ||
      (first?.kind === "text" && !first.quoted && NO_COMMAND.test(first.text)) ||
      assignments.some(({ subscript }) =>
        subscript?.some((part) => part.kind === "text" && /[\s;&|<>]/.test(part.text)),
      );
    if (isMisread) throw this.source.error("zsh reads the start of this command differently", start);
  }

  protected override eatEmptyParentheses(): boolean {
    this.source.skipBlanks();
    return this.source.eat("()");
  }

  protected override loop(select: boolean, start: number): void {
    this.loopWith(this.loopHeader(select), start);
  }

  private loopWith(header: LoopHeader, start: number, body?: "end"): void {
    const { source } = this;
    do this.skipLineBreaks();
    while (source.eat(";"));
    this.open("for", start).header = header;
    if (!seesKeyword(source, "do")) this.startShortLoop(source.sees("{") ? "block" : (body ?? "list"));
  }

  protected override loopOver(first: readonly string[], select: boolean): LoopHeader {
    const { source } = this;
    const variables = [...first];
    const isAtName = () => source.skipBlanks() && !seesKeyword(source, "in") && !seesKeyword(source, "do");
    while (!select && isAtName() && source.look(LOOP_VARIABLE)) variables.push(source.match(LOOP_VARIABLE));
    if (!variables.every((name) => /^[A-Za-z_]\w*$/.test(name))) throw source.error("a loop's variable is not a name");
    if (source.sees("()") || (isAtName() && !";\n({".includes(source.peek()))) throw source.unexpected();
    if (!source.eat("(")) {
      const header = super.loopOver(variables, select);
      if (source.skipBlanks() === "(") throw source.unexpected();
      return header;
    }
    const words: Word[] = [];
    for (this.skipLineBreaks(); !source.eat(")"); this.skipLineBreaks()) words.push(expectWord(source));
    return { kind: "each", variables, words, select };
  }
}
