import { type Stream, UNKNOWN_STREAM } from "../../effects/index.ts";

/**
 * What a filter leaves of its input.
 * - `names`: what stands before the `=` of each line.
 * - `keys`: the keys of a JSON object.
 * - `variable`: the lines with this name in them.
 */
export type Excerpt = "names" | "keys" | { readonly variable: string };

const excerpts = new WeakMap<Stream, Excerpt>();

export function excerpt(kind: Excerpt, output: Stream = UNKNOWN_STREAM): Stream {
  const marked = { ...output };
  excerpts.set(marked, kind);
  return marked;
}

export const excerptIn = (output: Stream): Excerpt | undefined => excerpts.get(output);
