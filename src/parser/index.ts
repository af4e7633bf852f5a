export { startRuntime } from "../grammar/index.ts";
export { decodeEscapes } from "./bash/escapes.ts";
export { parseBash } from "./bash/parse.ts";
export type * as Bash from "./bash/syntax.ts";
export { describeLimit, LIMITS } from "./limits.ts";
export type { Span } from "./span.ts";
export { Unreadable } from "./unreadable.ts";
