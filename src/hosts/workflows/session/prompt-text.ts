const CODE = /```.*?(?:```|$)|`[^`\n]*`/gs;

/** Blanks what stands in backticks, and keeps every position. */
export const withoutCode = (text: string): string => text.replace(CODE, (code) => "_".repeat(code.length));

/** Punctuation may follow the name, and Chinese needs no space. `omx-loop.md` is no command. */
const COMMAND = /^\s*\/?(?:omx-policy:)?omx-([a-z-]+)(?:[:,.!]*(?:\s+|$)|[：，。！]\s*|(?=\p{sc=Han}))(.*)$/su;

/** A prompt such as `/omx-loop TEXT`, with or without the slash, which some hosts keep for themselves. */
export function commandIn(prompt: string): { readonly name: string; readonly rest: string } | undefined {
  const [, name, rest = ""] = COMMAND.exec(prompt) ?? [];
  return name === undefined ? undefined : { name, rest };
}
