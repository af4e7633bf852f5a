import { printable } from "../../../policy/index.ts";

/** Text from a file or a log as one quoted string, which can neither start a line nor close a host's tag. */
export function asData(text: string, length: number): string {
  const kept = text.length > length ? `${text.slice(0, length)}…` : text;
  return printable(JSON.stringify(kept)).replaceAll("<", "\\u003c");
}
