export const unquoted = (text: string): string => text.replaceAll('"', "");

/** cmd's own commands also split at commas, semicolons and equals signs. The words keep their quotes. */
export const ownWords = (text: string): string[] => text.match(/(?:"[^"]*"?|[^\s,;="])+/g) ?? [];

/** How the C runtime splits a program's command line: only there does a backslash escape a quote. */
export function programWords(text: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let isQuoted = false;
  for (const [part, slashes, quotes] of text.matchAll(/(\\*)(""?)|\\+|[ \t]+|[^\\" \t]+/g)) {
    if (slashes !== undefined && quotes !== undefined) {
      const isEscaped = slashes.length % 2 === 1;
      const isLiteral = isEscaped || (isQuoted && quotes.length === 2);
      word = (word ?? "") + slashes.slice(0, slashes.length >> 1) + (isLiteral ? '"' : "");
      if ((quotes.length === 1) !== isEscaped) isQuoted = !isQuoted;
    } else if (isQuoted || !/^[ \t]/.test(part)) word = (word ?? "") + part;
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  return word === undefined ? words : [...words, word];
}

/** Shells quote a word for a command line only if it has to be. */
export const quoted = (text: string): string => (text === "" || /[ \t]/.test(text) ? `"${text}"` : text);
