import { describeLimit, type LIMITS } from "./limits.ts";
import type { Span } from "./span.ts";

/** Why some text cannot be read. It is thrown inside the parser and returned from it. */
export class Unreadable {
  constructor(
    readonly kind: "syntax-error" | "limit",
    readonly cause: string,
    readonly span: Span,
  ) {}
}

export const pastLimit = (limit: keyof typeof LIMITS, span: Span): Unreadable =>
  new Unreadable("limit", describeLimit(limit), span);
