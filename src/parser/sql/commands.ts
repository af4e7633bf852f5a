/** The words of a client command, without their quotes. */
export const commandWords = (line: string): string[] =>
  (line.match(/'[^']*'?|"[^"]*"?|[^\s'"]\S*/g) ?? []).map((word) => word.replace(/^['"]|['"]$/g, ""));

/** A client command's name, and the text after it. */
export function splitCommand(line: string): readonly [name: string, rest: string] {
  const name = /^(?:\\!|:?!!|\S+)/.exec(line)?.[0] ?? "";
  return [name, line.slice(name.length).trim()];
}

/** A psql variable's text is pasted into statements, where it can end one and start another. */
export const mayInject = (value: string | undefined): boolean =>
  value === undefined || /[;\\(]|\b(?:into|delete|update|insert|analy[sz]e)\b/i.test(value);
