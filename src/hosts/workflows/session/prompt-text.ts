const CODE = /```.*?(?:```|$)|`[^`\n]*`/gs;

/** Blanks what stands in backticks, and keeps every position. */
export const withoutCode = (text: string): string => text.replace(CODE, (code) => "_".repeat(code.length));

const COMMAND = /^\s*\/?(?:omx-policy:)?omx-([a-z-]+)(?:\s+(.*))?$/s;

/** A prompt such as `/omx-loop TEXT`, with or without the slash, which some hosts keep for themselves. */
export function commandIn(prompt: string): { readonly name: string; readonly rest: string } | undefined {
  const [, name, rest = ""] = COMMAND.exec(prompt) ?? [];
  return name === undefined ? undefined : { name, rest };
}
