import { isOneOf } from "../cursor.ts";
import { LIMITS } from "../limits.ts";
import { pastLimit } from "../unreadable.ts";
import { readArithmetic } from "./expansions.ts";
import { type PendingHeredoc, readHeredocBodies } from "./heredocs.ts";
import type { Prefixes, Token, TokenKind } from "./outline.ts";
import { readElement, readSimpleCommand } from "./simple-command.ts";
import type { Source } from "./source.ts";
import type { LoopHeader, Node, Word } from "./syntax.ts";
import { eatKeyword, expectWord, wordText } from "./words.ts";

const OPENERS = ["if", "while", "until", "{"] as const;
const CONTINUERS = ["then", "elif", "else", "do"] as const;
const CLOSERS = ["fi", "done", "esac", "}"] as const;
const HEADED = ["for", "select", "case", "function", "[[", "!", "time", "coproc", "in", "]]"] as const;
export const KEYWORDS = [...OPENERS, ...CONTINUERS, ...CLOSERS, ...HEADED];
export type Keyword = (typeof KEYWORDS)[number];

const SEPARATORS = [";;&", ";;", ";&", ";", "&&", "&", "||", "|&", "|"] as const;
const NAMED_COPROCESS = /[A-Za-z_]\w*[ \t]*(?=\(|(?<=[ \t])(?:\{|\[\[|if|while|until|for|select|case)\s)/y;

/** Cuts bash into tokens as bash's own lexer does. How they nest is left to the grammar. */
export class Scanner {
  protected readonly tokens: Token[] = [];
  protected readonly heredocs: PendingHeredoc[] = [];
  protected prefixes: Prefixes | undefined;
  /** The token that ended a command, until a separator follows. */
  protected ended: Token | undefined;
  private openParentheses = 0;
  /** For each open compound command, which stage of its pipeline it is. */
  protected readonly openCompounds: number[] = [];
  private stages = 1;
  private hasHeredoc = false;
  /** The last token is a `;` that bash 5.2 may lose. */
  private mayJoin = false;
  /** At the start of `$(…)` bash takes `time` for a program, and the keywords after it for its arguments. */
  private startsWithTime = false;

  constructor(
    protected readonly source: Source,
    private readonly inParentheses: boolean,
  ) {}

  scan(): Token[] {
    const { source } = this;
    const start = source.offset;
    for (let next = source.skipBlanks(); next !== ""; next = source.skipBlanks()) {
      if (next === ")" && this.openParentheses === 0 && this.inParentheses) break;
      this.token(next);
    }
    this.endInput();
    if (this.inParentheses && !source.eat(")")) throw source.error("a closing ) is missing", start - 2);
    if (this.inParentheses && this.heredocs.length > 0) throw source.error("a heredoc's body lies outside its $(…)");
    return this.tokens;
  }

  protected endInput(): void {
    this.endBarePrefix();
  }

  protected token(next: string): void {
    const { source } = this;
    const start = source.offset;
    if (next === "\n") {
      this.endBarePrefix();
      this.terminate();
      const last = this.tokens.at(-1);
      if (last && this.openCompounds.length === 0) last.endsLine = true;
      this.skipLineBreaks();
    } else if (source.eat(")")) {
      this.openParentheses--;
      this.close(")", start);
    } else if (next === ";" || next === "|" || (next === "&" && !source.sees("&>"))) {
      this.separator(start);
    } else {
      const keyword = KEYWORDS.find((word) => word[0] === next && eatKeyword(source, word));
      if (keyword) this.keyword(keyword, start);
      else if (this.ended) this.trailingRedirect(this.ended);
      else if (next === "(") this.parenthesis(start);
      else this.simpleCommand();
    }
  }

  protected add(kind: TokenKind, start: number): Token {
    this.ended = undefined;
    this.mayJoin = false;
    const token = { kind, span: this.source.spanFrom(start) };
    this.tokens.push(token);
    return token;
  }

  /** Adds the first token of a command. */
  private begin(kind: TokenKind, start: number): Token {
    if (this.ended) throw this.source.error("two commands have no separator between them", start);
    if (this.mayJoin) throw this.source.error("bash 5.2 can lose a `;` that follows a heredoc inside $(…)", start);
    this.source.count("commands");
    const token = this.add(kind, start);
    token.prefixes = this.prefixes;
    this.prefixes = undefined;
    return token;
  }

  private command(command: Node, start: number): void {
    this.ended = this.begin("command", start);
    this.ended.command = command;
  }

  protected open(kind: TokenKind, start: number): Token {
    this.source.descend();
    this.openCompounds.push(this.stages);
    this.stages = 1;
    return this.begin(kind, start);
  }

  protected close(kind: TokenKind, start: number): void {
    const stages = this.openCompounds.pop();
    if (this.prefixes || stages === undefined) throw this.source.error(`unexpected \`${kind}\``, start);
    this.source.reading.depth--;
    this.terminate();
    this.stages = stages;
    this.ended = this.add(kind, start);
  }

  protected terminate(): void {
    if (!this.ended) return;
    this.stages = 1;
    this.add(";", this.source.offset);
  }

  /** `time` and `!` may stand alone; a function header waits for its body. */
  private endBarePrefix(): void {
    if (!this.prefixes || this.prefixes.functionName !== undefined) return;
    this.command({ kind: "sequence", statements: [] }, this.source.offset);
  }

  protected skipLineBreaks(): void {
    while (this.source.skipBlanks() === "\n") {
      this.source.position++;
      if (this.heredocs.length === 0) continue;
      this.hasHeredoc = true;
      readHeredocBodies(this.source, this.heredocs, this.inParentheses && !this.source.zsh);
    }
  }

  protected separator(start: number): void {
    const { source } = this;
    this.endBarePrefix();
    const separator = source.eatOneOf(SEPARATORS) ?? ";";
    if (separator === ";;" || separator === ";&" || separator === ";;&") {
      this.add(separator === ";;" ? ";;" : ";&", start);
      this.casePatterns();
      return;
    }
    if (!this.ended) throw source.error(`unexpected \`${separator}\``, start);
    const pipes = separator === "|" || separator === "|&";
    this.stages = pipes ? this.stages + 1 : 1;
    if (this.stages > LIMITS.pipelineStages) throw pastLimit("pipelineStages", source.spanFrom(start));
    this.add(pipes ? "|" : separator, start);
    // Bash prints a substitution and reads it again. Without the `;`, one command becomes the arguments of another.
    const followsHeredoc = this.hasHeredoc || this.heredocs.length > 0;
    this.mayJoin = separator === ";" && this.inParentheses && followsHeredoc && !source.zsh;
  }

  protected keyword(keyword: Keyword, start: number): void {
    const { source } = this;
    if (isOneOf(CLOSERS, keyword)) this.close(keyword, start);
    else if (isOneOf(CONTINUERS, keyword) && !this.prefixes) {
      this.terminate();
      this.add(keyword, start);
    } else if (this.ended || isOneOf([...CONTINUERS, "in", "]]"], keyword)) {
      throw source.error(`unexpected \`${keyword}\``, start);
    } else if (isOneOf(OPENERS, keyword)) this.open(keyword, start);
    else if (keyword === "for" || keyword === "select") this.loop(keyword === "select", start);
    else if (keyword === "case" && this.startsWithTime && this.tokens.every(({ kind }) => isOneOf(OPENERS, kind)))
      throw source.error("bash 5.2 misreads `time case` at the start of $(…)", start);
    else if (keyword === "case") this.caseHeader(start);
    else if (keyword === "function") this.functionHeader(expectWord(source, "command"));
    else if (keyword === "[[") this.command({ kind: "test", words: this.testWords() }, start);
    else this.prefix(keyword, start);
  }

  private prefix(keyword: "!" | "time" | "coproc", start: number): void {
    const { source } = this;
    // In the middle of a pipeline, `time` is a program.
    if (keyword === "time" && (this.tokens.at(-1)?.kind === "|" || this.prefixes?.coprocess)) {
      source.position -= source.offset - start;
      this.simpleCommand();
      return;
    }
    source.skipBlanks();
    this.startsWithTime ||= keyword === "time" && this.inParentheses && this.tokens.length === 0;
    this.prefixes ??= {};
    if (keyword === "!") this.prefixes.negated = !this.prefixes.negated;
    else if (keyword === "time") for (const option of ["-p", "--"]) eatKeyword(source, option);
    else {
      this.prefixes.coprocess = true;
      source.skipBlanks();
      if (!KEYWORDS.some((word) => source.sees(`${word} `))) source.match(NAMED_COPROCESS);
    }
  }

  private parenthesis(start: number): void {
    const { source } = this;
    const parts = readArithmetic(source);
    if (parts) {
      this.command({ kind: "arithmetic", expression: { parts, ...source.spanFrom(start) } }, start);
    } else {
      source.position++;
      this.openParentheses++;
      this.open("(", start);
    }
  }

  protected simpleCommand(): void {
    const { source } = this;
    const { visible } = source.reading;
    const visibleBefore = visible.length;
    const command = readSimpleCommand(source, this.heredocs);
    const [name, ...rest] = command.words;
    const isLoneWord = rest.length + command.assignments.length + command.redirects.length === 0;
    if (name && isLoneWord && source.peek() === "(") {
      if (!this.eatEmptyParentheses()) throw source.unexpected();
      this.functionHeader(name);
      return;
    }
    visible.length = visibleBefore;
    visible.push(command);
    if (command.end === command.start || this.prefixes?.functionName !== undefined) throw source.unexpected();
    this.command(command, command.start);
  }

  private functionHeader(name: Word): void {
    const functionName = wordText(name);
    if (functionName === undefined) throw this.source.error("a function's name is not plain text", name.start);
    this.prefixes = { ...this.prefixes, functionName };
    this.eatEmptyParentheses();
  }

  protected eatEmptyParentheses(): boolean {
    const { source } = this;
    source.skipBlanks();
    const start = source.position;
    if (source.eat("(") && source.skipBlanks() === ")") return source.eat(")");
    source.position = start;
    return false;
  }

  private trailingRedirect(token: Token): void {
    const start = this.source.offset;
    const element = readElement(this.source, this.heredocs, false);
    if (!element) throw this.source.unexpected();
    if (!("operator" in element)) throw this.source.error("a word follows a compound command", start);
    token.redirects ??= [];
    token.redirects.push(element);
  }

  protected loop(select: boolean, start: number): void {
    const header = this.loopHeader(select);
    this.source.skipBlanks();
    this.source.eat(";");
    this.skipLineBreaks();
    // A body in braces opens a level of its own.
    const token = this.source.sees("{") ? this.begin("for", start) : this.open("for", start);
    token.header = header;
  }

  protected loopHeader(select: boolean): LoopHeader {
    const { source } = this;
    source.skipBlanks();
    const start = source.offset;
    const parts = readArithmetic(source);
    if (parts) return { kind: "count", expression: { parts, ...source.spanFrom(start) } };
    const variable = wordText(expectWord(source));
    if (variable === undefined) throw source.error("a loop's variable is not a name", start);
    return this.loopOver([variable], select);
  }

  protected loopOver(variables: readonly string[], select: boolean): LoopHeader {
    const { source } = this;
    this.skipLineBreaks();
    if (!eatKeyword(source, "in")) return { kind: "each", variables, select };
    const words: Word[] = [];
    while (!";\n".includes(source.skipBlanks())) words.push(expectWord(source));
    return { kind: "each", variables, words, select };
  }

  private caseHeader(start: number): void {
    const subject = expectWord(this.source);
    this.skipLineBreaks();
    if (!eatKeyword(this.source, "in")) throw this.source.error("a case has no `in`", start);
    this.open("case", start).words = [subject];
    this.casePatterns();
  }

  protected casePatterns(): void {
    const { source } = this;
    this.skipLineBreaks();
    const start = source.offset;
    if (eatKeyword(source, "esac")) {
      this.close("esac", start);
      return;
    }
    source.eat("(");
    const words = [expectWord(source)];
    while (source.skipBlanks() === "|" && source.eat("|")) words.push(expectWord(source));
    if (!source.eat(")")) throw source.unexpected();
    this.add("pattern", start).words = words;
  }

  private testWords(): Word[] {
    const { source } = this;
    const words: Word[] = [];
    for (this.skipLineBreaks(); !eatKeyword(source, "]]"); this.skipLineBreaks()) {
      const last = words.at(-1);
      const operator = (last && wordText(last)) ?? "";
      // In zsh a pattern may start with a parenthesis.
      if (source.zsh && /^(?:=~|[=!]?=)$/.test(operator)) words.push(expectWord(source));
      else if (operator === "=~") words.push(expectWord(source, "regex"));
      else if (source.sees("<(") || source.sees(">(") || !source.eatOneOf(["&&", "||", "(", ")", "<", ">"])) {
        words.push(expectWord(source));
      }
    }
    return words;
  }
}
