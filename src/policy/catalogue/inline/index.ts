import type { Call, Stream, Value } from "../core/index.ts";

export type InlineLanguage = "python" | "javascript" | "perl" | "ruby" | "php";

/** Reports what code given on the command line or on standard input does. */
export function runInline(_language: InlineLanguage, source: Value | Stream, call: Call): void {
  if (call.code(source) !== undefined) call.act("run");
}
