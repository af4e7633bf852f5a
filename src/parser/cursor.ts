/** A sticky pattern, or a function that compiles one on first use. */
export type Pattern = RegExp | (() => RegExp);

/** Whether something that a cursor has read is among these words or characters. The end of the text never is. */
export const isOneOf = <Word extends string>(list: readonly Word[] | string, found: string): found is Word =>
  found !== "" && list.includes(found as Word);

/** A position in some text. Every scanner reads through one. */
export class Cursor {
  position = 0;

  constructor(public text: string) {}

  get done(): boolean {
    return this.position >= this.text.length;
  }

  /** A character from here on, or "" past the end. */
  peek(ahead = 0): string {
    return this.text.charAt(this.position + ahead);
  }

  take(): string {
    return this.text.charAt(this.position++);
  }

  sees(expected: string): boolean {
    return this.text.startsWith(expected, this.position);
  }

  /** Steps over `expected` if it comes next. */
  eat(expected: string): boolean {
    const found = this.sees(expected);
    if (found) this.position += expected.length;
    return found;
  }

  /** What the pattern matches here, without moving. */
  look(pattern: Pattern): string | undefined {
    const compiled = typeof pattern === "function" ? pattern() : pattern;
    compiled.lastIndex = this.position;
    return compiled.test(this.text) ? this.text.slice(this.position, compiled.lastIndex) : undefined;
  }

  /** Takes what the pattern matches here, which is "" if it does not. */
  match(pattern: Pattern): string {
    const found = this.look(pattern) ?? "";
    this.position += found.length;
    return found;
  }

  /** Takes what the pattern matches here, and returns its groups. */
  groups(pattern: RegExp): (string | undefined)[] {
    pattern.lastIndex = this.position;
    const [found = "", ...groups] = pattern.exec(this.text) ?? [];
    this.position += found.length;
    return groups;
  }

  restOfLine(): string {
    return this.match(/[^\n]*/y);
  }

  /** Takes the text before the next unescaped delimiter, and the delimiter. Undefined if there is none. */
  delimited(delimiter: string, kind: "regex" | "text"): string | undefined {
    const start = this.position;
    while (!this.done) {
      const character = this.take();
      if (character === delimiter) return this.text.slice(start, this.position - 1);
      if (character === "\\") this.take();
      else if (character === "[" && kind === "regex") this.skipBracketExpression();
    }
    return undefined;
  }

  /** In POSIX brackets the delimiter and the backslash are ordinary characters. */
  private skipBracketExpression(): void {
    this.match(/\^?\]?/y);
    while (!this.done && this.peek() !== "]") {
      if (!this.match(/\[:\w{1,10}:\]|\[\..\.\]|\[=.=\]/y)) this.take();
    }
    this.take();
  }
}
