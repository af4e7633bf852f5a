import { LIMITS } from "./limits.ts";
import { pastLimit, Unreadable } from "./unreadable.ts";

/** Returns the size of a command in bytes. Throws `Unreadable` for one that no shell's parser should start on. */
export function admit(text: string): number {
  const bytes = Buffer.byteLength(text);
  if (bytes > LIMITS.commandBytes) throw pastLimit("commandBytes", { start: 0, end: text.length });
  const nul = text.indexOf("\0");
  if (nul >= 0) throw new Unreadable("syntax-error", "it has a NUL byte", { start: nul, end: nul + 1 });
  return bytes;
}
