const MAX_LENGTH = 300;
const GROUP = /\(([^()]*)\)(?![*?{])/;

function withoutGroups(pattern: string, room = 3): string[] {
  const group = room > 0 ? GROUP.exec(pattern) : null;
  if (!group) return pattern.split("|");
  const [before, after] = [pattern.slice(0, group.index), pattern.slice(group.index + group[0].length)];
  return (group[1] ?? "")
    .split("|", 9)
    .flatMap((choice, index) => (index < 8 ? withoutGroups(before + choice + after, room - 1) : ""));
}

/**
 * For each alternative of a regular expression, the words that every match holds. An alternative that is more than words
 * with gaps between them has none. The expression is never run, so it cannot take long.
 */
export function requiredWords(pattern: string): string[][] {
  if (pattern.length > MAX_LENGTH) return [[]];
  return withoutGroups(pattern.replace(/\\([|()])/g, "$1")).map((alternative) => {
    const plain = alternative
      .replace(/\[([\w./])\]/g, "$1")
      .replace(/(?:(?<!\\)\.|\\s| )[*+]|\\[sb<>]|^\^|\$$/g, " ")
      .replace(/\\([./-])/g, "$1");
    return /[\\[\](){}*+?^$]/.test(plain) ? [] : plain.split(" ").filter(Boolean);
  });
}
