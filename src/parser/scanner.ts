/** A position in a script, for the small languages of sed, awk and the line editors. */
export class Scanner {
  position = 0;

  constructor(readonly text: string) {}

  get done(): boolean {
    return this.position >= this.text.length;
  }

  /** The next character, or nothing at the end. */
  peek(): string {
    return this.text.charAt(this.position);
  }

  take(): string {
    return this.text.charAt(this.position++);
  }

  /** Takes what a sticky pattern matches here. */
  match(pattern: RegExp): string {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.text)?.[0] ?? "";
    this.position += found.length;
    return found;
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
