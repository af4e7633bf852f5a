import ignore, { type Ignore } from "ignore";
import { check, type Reader } from "./reader.ts";

const MAX_PATTERN_LENGTH = 1024;

export const escapePattern = (text: string): string => text.replace(/[\\*?[ ]/g, "\\$&");

/** Patterns as in gitignore(5). Of those that match, the last one counts. */
export class Patterns {
  private readonly matcher: Ignore;
  private readonly count: number;

  constructor(
    private readonly reader: Reader,
    private readonly ignoreCase: boolean,
    lines: readonly string[],
    earlier?: Patterns,
  ) {
    check(
      lines.every((line) => line.length <= MAX_PATTERN_LENGTH),
      "a pattern is too long",
    );
    this.count = lines.length + (earlier?.count ?? 0);
    reader.spend(lines.reduce((cost, line) => cost + 15 + line.length / 2, this.count / 64));
    this.matcher = ignore({ ignoreCase, allowRelativePaths: true })
      .add(earlier?.matcher ?? [])
      .add(lines);
  }

  /** These and the lines of an ignore file. `folder` is where that is: empty, or as in `src/lib/`. */
  with(text: string | undefined, folder = ""): Patterns {
    if (!text) return this;
    const lines = text.split(/\r?\n/).filter((line) => !/^(?:#|!?\/? *$)/.test(line));
    // One list for all files lets a deeper one bring back a folder that a higher one ignores.
    const moved = (line: string) => {
      const [sign, pattern] = line[0] === "!" ? ["!", line.slice(1)] : ["", line];
      const isAnchored = /\/(?! *$)/.test(pattern);
      return `${sign}/${escapePattern(folder)}${isAnchored ? pattern.replace(/^\//, "") : `**/${pattern}`}`;
    };
    return new Patterns(this.reader, this.ignoreCase, folder === "" ? lines : lines.map(moved), this);
  }

  /** A folder's path ends in a slash. */
  matches(path: string): boolean {
    this.reader.spend(1 + (this.count * (64 + path.length)) / 2048);
    return this.matcher.ignores(path);
  }
}

/** Matches a whole text, as the conditions in git's config do. */
export function matchesWhole(reader: Reader, pattern: string, text: string, ignoreCase = false): boolean {
  // The mark at the end keeps the pattern from matching one of the text's folders.
  const line = `/x/${pattern.replace(/(?<=^|\/)\*\*$/, "**/*")}\x01`;
  return new Patterns(reader, ignoreCase, [line]).matches(`x/${text}\x01`);
}
