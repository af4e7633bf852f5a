import type { Part } from "./syntax.ts";

/** Appends text, joining it to the part before if that is quoted the same way. */
export function addText(parts: Part[], text: string, quoted: boolean): void {
  const last = parts[parts.length - 1];
  if (last?.kind === "text" && last.quoted === quoted) {
    parts[parts.length - 1] = { kind: "text", text: last.text + text, quoted };
  } else {
    parts.push({ kind: "text", text, quoted });
  }
}

/** The text of a word that has no quotes and no expansions, as reserved words and names must be. */
export function bareText(parts: readonly Part[]): string | undefined {
  const [first] = parts;
  return parts.length === 1 && first?.kind === "text" && !first.quoted ? first.text : undefined;
}
