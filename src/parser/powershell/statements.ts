import { LIMITS, pastLimit } from "../index.ts";
import { readScriptBlock, readSignature } from "./blocks.ts";
import { readArgument, readCommand, readRedirectStage } from "./commands.ts";
import { plainOperator, scanExpression, startsExpression } from "./expressions.ts";
import { lower } from "./lower.ts";
import { readTypeName, SIMPLE_NAME } from "./operands.ts";
import { type Mask, Outline } from "./outline.ts";
import { AT_WORD_END, DASH, NAME_CHARACTER, pattern, type Source } from "./source.ts";
import { readVariableName, readWord } from "./strings.ts";
import type { LoopHeader, Node } from "./syntax.ts";

const keyword = (names: string) => pattern(`(?:${names})${AT_WORD_END}`);

export const KEYWORD = keyword(
  "if|while|for|foreach|do|switch|try|trap|function|filter|return|exit|throw|break|continue",
);
const UNREAD_KEYWORD = keyword("class|enum|data|using|workflow|configuration|parallel|sequence|inlinescript");
const ELSEIF = keyword("elseif");
const ELSE = keyword("else");
const CATCH = pattern(`catch(?![${NAME_CHARACTER}-])`);
const FINALLY = keyword("finally");
const DO_TEST = keyword("while|until");
const IN = pattern(`in(?![${NAME_CHARACTER}])`);
const LABEL = pattern(`:[${NAME_CHARACTER}]+\\s+(?=(?:while|for|foreach|do|switch)${AT_WORD_END})`);
const SWITCH_OPTION = pattern(`${DASH}(?:regex|wildcard|exact|casesensitive)${AT_WORD_END}`);
const ASSIGNMENT = pattern(`(?:[+*/%]|${DASH}|\\?\\?)?=`);
const NUMBERED_REDIRECT = pattern("[1-6]>");
/** Its members are only names and numbers. */
const PLAIN_ENUM = pattern("enum +\\w+\\s*\\{[\\w\\s;=]*\\}");
const PIPE = pattern("\\|(?!\\|)");
const CHAIN = pattern("&&|\\|\\|");
const STATEMENT_END = pattern("[\\r\\n;)}]|$");
const LIST_END = pattern("[)}]|$");

const endsHere = (source: Source): boolean => source.look(STATEMENT_END) !== undefined;

/** Adds the tokens of statements to one outline. Which way a token is read depends on where it stands. */
class Scanner {
  readonly outline: Outline;

  constructor(private readonly source: Source) {
    this.outline = new Outline(source);
  }

  list(): void {
    const { source } = this;
    for (source.skipLines(); source.look(LIST_END) === undefined; source.skipLines()) {
      if (!source.eat(";") && !source.match(PLAIN_ENUM)) this.terminated();
    }
  }

  terminated(): void {
    const { source } = this;
    const needsEnd = this.statement();
    source.skipBlanks();
    const background = needsEnd && source.eat("&");
    if (needsEnd && !background && !endsHere(source)) source.unexpected();
    this.outline.add(";", source.position, { background });
  }

  /** Returns whether a `;` or a line break must follow, as it need not after a closing brace. */
  private statement(): boolean {
    const { source } = this;
    source.match(LABEL);
    const start = source.position;
    const unread = source.look(UNREAD_KEYWORD);
    if (unread) source.fail(`\`${unread}\` statements are not read`);
    const word = source.match(KEYWORD).toLowerCase();
    if (!word) return this.chain();
    if (/^(?:return|exit|throw|break|continue)$/.test(word)) return this.jump(word, start);
    source.skipLines();
    if (word === "if") this.conditional();
    else if (word === "switch") this.switch();
    else if (word === "try") this.try();
    else if (word === "do") this.doLoop();
    else if (word === "trap" || word === "function" || word === "filter")
      this.outline.add("c", start, { node: readDefinition(source, word) });
    else {
      this.outline.add("while ($v)", start, { header: source.nested(() => readHeader(source, word)) });
      this.block();
    }
    return false;
  }

  private jump(word: string, start: number): boolean {
    const { source, outline } = this;
    source.skipBlanks();
    const isLoopJump = word === "break" || word === "continue";
    if (isLoopJump) source.match(SIMPLE_NAME);
    if (isLoopJump || endsHere(source)) outline.add("c", start, { node: { kind: "jump", keyword: word } });
    else {
      outline.add("return", start, { text: word });
      this.chain();
    }
    return true;
  }

  private chain(): boolean {
    const { source, outline } = this;
    for (let isFirst = true; ; isFirst = false) {
      if (source.look(NUMBERED_REDIRECT)) source.unexpected();
      if (startsExpression(source)) {
        scanExpression(source, outline);
        const operator = isFirst ? source.match(ASSIGNMENT) : undefined;
        if (operator) {
          outline.add("=", source.position, { text: plainOperator(operator) });
          source.skipLines();
          return source.nested(() => this.statement());
        }
        const node = readRedirectStage(source);
        if (node) this.stage(node);
      } else outline.add("c", source.position, { node: readCommand(source) });
      this.laterStages();
      const link = source.match(CHAIN);
      if (!link) return true;
      outline.add(link === "&&" ? "&&" : "||");
      source.skipLines();
    }
  }

  private stage(node: Node): void {
    this.outline.add("|");
    this.outline.add("c", this.source.position, { node });
  }

  private laterStages(): void {
    const { source } = this;
    const start = source.position;
    for (let stages = 2; source.matchAfterLines(PIPE); stages++) {
      if (stages > LIMITS.pipelineStages) throw pastLimit("pipelineStages", source.since(start));
      source.skipLines();
      if (startsExpression(source)) source.fail("only the first stage of a pipeline can be an expression");
      this.stage(readCommand(source));
    }
  }

  private enclosed(open: Mask, close: Mask, scan: () => void): void {
    const { source, outline } = this;
    source.expect(open);
    outline.add(open);
    source.skipLines();
    source.nested(scan);
    source.expect(close);
    outline.add(close);
  }

  private block(): void {
    this.enclosed("{", "}", () => this.list());
  }

  private condition(): void {
    this.enclosed("(", ")", () => this.chain());
  }

  private conditional(): void {
    const { source, outline } = this;
    let mask: Mask = "if";
    do {
      outline.add(mask);
      this.condition();
      this.block();
      mask = "elseif";
    } while (source.matchAfterLines(ELSEIF));
    if (!source.matchAfterLines(ELSE)) return;
    outline.add("else");
    this.block();
  }

  private doLoop(): void {
    const { source } = this;
    const token = this.outline.add("while ($v)");
    this.block();
    if (!source.matchAfterLines(DO_TEST)) source.fail("`do` has no `while` or `until`");
    source.expect("(");
    token.header = { kind: "while", step: source.nested(() => readStatements(source)) };
    source.expect(")");
  }

  private switch(): void {
    const { source, outline } = this;
    while (source.match(SWITCH_OPTION)) source.skipLines();
    outline.add("switch");
    this.condition();
    this.enclosed("{", "}", () => {
      for (; source.peek() !== "}"; source.skipLines()) {
        if (source.eat(";")) continue;
        outline.add("$v", source.position, { value: readArgument(source) });
        this.block();
        outline.add(";");
      }
    });
  }

  private try(): void {
    const { source, outline } = this;
    outline.add("try");
    this.block();
    while (source.matchAfterLines(CATCH)) {
      skipTypes(source);
      outline.add("catch");
      this.block();
    }
    if (!source.matchAfterLines(FINALLY)) return;
    outline.add("finally");
    this.block();
  }
}

/** The exceptions that a `catch` or `trap` is for. */
function skipTypes(source: Source): void {
  do {
    source.skipLines();
    if (!source.eat("[")) return;
    readTypeName(source);
    source.expect("]");
    source.skipLines();
  } while (source.eat(","));
}

function readDefinition(source: Source, word: string): Node {
  if (word === "trap") {
    skipTypes(source);
    source.expect("{");
    const parts = [{ perObject: false, body: source.nested(() => readStatements(source)) }];
    source.expect("}");
    return { kind: "trap", block: { text: "", parameters: [], attributes: [], parts } };
  }
  const name = readWord(source);
  if (name.kind !== "text") source.fail("a function's name has an expansion in it");
  source.skipLines();
  const block = readScriptBlock(source, source.eat("(") ? readSignature(source) : undefined);
  const parts = word === "filter" ? block.parts.map(({ body }) => ({ perObject: true, body })) : block.parts;
  return { kind: "function", name: name.text, block: { ...block, parts } };
}

function readHeader(source: Source, word: string): LoopHeader {
  source.expect("(");
  const clause = (): Node | undefined => {
    source.skipLines();
    const node = endsHere(source) ? undefined : readStatement(source);
    source.skipLines();
    if (word === "for") source.eat(";");
    return node;
  };
  let header: LoopHeader;
  if (word === "foreach") {
    source.expect("$");
    const variable = readVariableName(source) ?? source.unexpected();
    if (!source.matchAfterLines(IN)) source.fail("`foreach` has no `in`");
    header = { kind: "each", variable, source: clause() ?? source.unexpected() };
  } else if (word === "for") header = { kind: "while", start: clause(), condition: clause(), step: clause() };
  else header = { kind: "while", condition: clause() };
  source.expect(")");
  return header;
}

/** Reads statements up to a closing bracket or the end of the text. */
export function readStatements(source: Source): Node {
  const scanner = new Scanner(source);
  scanner.list();
  return lower(scanner.outline);
}

export function readStatement(source: Source): Node {
  const scanner = new Scanner(source);
  scanner.terminated();
  return lower(scanner.outline);
}
