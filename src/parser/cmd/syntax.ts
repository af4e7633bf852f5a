import { Cursor } from "../cursor.ts";

/** cmd's grammar, which applies to a line after `%` has been expanded in it. */

export interface Redirect {
  readonly operator: "<" | ">" | ">>";
  readonly isErrors: boolean;
  readonly target: string;
}

export type Command =
  /** `text` has its quotes, and no longer its carets. */
  | { readonly kind: "simple"; readonly text: string; readonly redirects: readonly Redirect[] }
  | { readonly kind: "block"; readonly body: readonly Command[]; readonly redirects: readonly Redirect[] }
  | { readonly kind: "&" | "&&" | "||" | "|"; readonly parts: readonly Command[] }
  | { readonly kind: "if"; readonly branches: readonly Command[] }
  | ForLoop;

export interface ForLoop {
  readonly kind: "for";
  /** What stands between `for` and its variable. */
  readonly options: string;
  readonly variable: string;
  readonly set: string;
  readonly body: Command;
}

/** Its message is the clause for the reason. */
export class Unsure extends Error {}

const MAX_DEPTH = 50;
/** From the loosest to the tightest. */
const OPERATORS = ["&", "||", "&&", "|"] as const;
const OPERATOR = { "&": /&/y, "||": /\|\|/y, "&&": /&&/y, "|": /\|(?!\|)/y };
const BLANK = /[ \t\v\f\u00a0,;=@]*/y;
const REDIRECT = /((?<![^\s,;=&|()"])\d)?(>>|[<>])(&\d)?[ \t,;=]*/y;
const OPERAND = String.raw`(?:"[^"\n]*"|[^\s"&|<>^=,;])+`;
const CONDITION = new RegExp(
  String.raw`if\s+(?:/i\s+)?(?:not\s+)?(?:(?:exist|defined|errorlevel|cmdextversion)\s+${OPERAND}|${OPERAND}(?:\s*==\s*|\s+(?:equ|neq|lss|leq|gtr|geq)\s+)${OPERAND})\s`,
  "iy",
);
const FOR_HEAD = /for\s+((?:(?:"[^"\n]*"|[^\s"%&|<>])+\s+)*)%([^\s%])\s+in\s*\(/iy;

/** Reads one statement. A block or a final caret goes on in the next line, which `more` supplies. */
export class Parser extends Cursor {
  private blocks = 0;
  private depth = 0;

  constructor(
    text: string,
    private readonly more: () => string | undefined,
  ) {
    super(text);
  }

  statement(): Command {
    const command = this.chain();
    if (!this.done) throw new Unsure("cmd would not accept the text after a block");
    return command;
  }

  private nextLine(): boolean {
    const line = this.more();
    if (line !== undefined) [this.text, this.position] = [line, 0];
    return line !== undefined;
  }

  private chain(level = 0): Command {
    const kind = OPERATORS[level];
    if (kind === undefined) return this.command();
    const first = this.chain(level + 1);
    const parts = [first];
    while (this.match(OPERATOR[kind])) parts.push(this.chain(level + 1));
    return parts.length === 1 ? first : { kind, parts };
  }

  private command(): Command {
    if (++this.depth > MAX_DEPTH) throw new Unsure("the cmd code is nested too deeply");
    const redirects = this.redirects();
    const compound = this.compound();
    const command: Command | undefined =
      compound && redirects.length > 0 ? { kind: "block", body: [compound], redirects } : compound;
    this.depth--;
    return command ?? this.simple(redirects);
  }

  private redirects(): Redirect[] {
    const redirects: Redirect[] = [];
    do this.match(BLANK);
    while (this.redirect(redirects));
    return redirects;
  }

  private compound(): Command | undefined {
    if (this.match(/(?:rem(?=$|[\s,;=])|:).*/isy)) return { kind: "simple", text: "", redirects: [] };
    if (this.eat("(")) return this.block();
    if (this.match(CONDITION)) {
      const branches = [this.chain()];
      if (this.match(/else(?=[\s(])/iy)) branches.push(this.chain());
      return { kind: "if", branches };
    }
    const [options, variable] = this.groups(FOR_HEAD);
    if (options === undefined || variable === undefined) return undefined;
    let set = this.until(/\)/);
    while (!this.match(/\)\s*do(?=[\s(@])/iy)) {
      if (!this.done || !this.nextLine()) throw new Unsure("a for loop of cmd's has no `do`");
      set += ` ${this.until(/\)/)}`;
    }
    return { kind: "for", options, variable, set, body: this.chain() };
  }

  private block(): Command {
    const body: Command[] = [];
    this.blocks++;
    for (body.push(this.chain()); !this.eat(")"); body.push(this.chain())) {
      if (!this.done || !this.nextLine()) throw new Unsure("a block of cmd's is not closed");
    }
    this.blocks--;
    return { kind: "block", body, redirects: this.redirects() };
  }

  private redirect(redirects: Redirect[]): boolean {
    const [handle, operator, copied] = this.groups(REDIRECT);
    if (operator === undefined) return false;
    if (copied) return true;
    const target = this.until(this.blocks > 0 ? /[\s,;=&|<>)]/ : /[\s,;=&|<>]/);
    redirects.push({ operator: operator as Redirect["operator"], isErrors: handle === "2", target });
    return true;
  }

  private simple(redirects: Redirect[]): Command {
    let text = "";
    do {
      text += this.until(this.blocks > 0 ? /[&|<>)]/ : /[&|<>]/);
      // A lone digit before the operator is a handle.
      if (/[<>]/.test(this.peek()) && /(?:^|[\s,;="])\d$/.test(text.slice(-2))) {
        text = text.slice(0, -1);
        this.position--;
      }
    } while (this.redirect(redirects));
    if (/^[\s@]*(?:if|for)\s/i.test(text)) throw new Unsure("an if or for of cmd's is in a form that is not read");
    if (/[<>]/.test(this.text.slice(this.position, this.position + 2)) && /\d/.test(this.peek()))
      throw new Unsure("a redirect of cmd's is in a form that is not read");
    return { kind: "simple", text, redirects };
  }

  /** The text up to a special character. Quotes hide those, and outside them a caret hides the next one. */
  private until(special: RegExp): string {
    let text = "";
    for (let isQuoted = false; !this.done; this.position++) {
      const character = this.peek();
      if (character === '"') isQuoted = !isQuoted;
      if (!isQuoted && special.test(character)) break;
      if (isQuoted || character !== "^") text += character;
      else if (++this.position < this.text.length || this.nextLine()) text += this.peek();
    }
    return text;
  }
}
