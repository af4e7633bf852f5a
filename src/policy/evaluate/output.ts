import {
  concatTwo,
  display,
  linesOf,
  linesStream,
  mergeOrigins,
  type Origin,
  SILENCE,
  type Stream,
  sameValue,
  textOf,
  UNKNOWN_STREAM,
  withOrigin,
} from "../effects/index.ts";

const MAX_TEXT = 1 << 20;
const MAX_LINES = 64;

export const isSilent = (stream: Stream): boolean => stream.kind === "text" && textOf(stream.value) === "";
const originOf = (streams: readonly Stream[]): Origin | undefined =>
  streams.reduce<Origin | undefined>((origin, stream) => mergeOrigins(origin, stream.origin), undefined);

/** Output that may be printed any number of times, or not at all, in any order. */
export function looseOutput(streams: readonly Stream[]): Stream {
  const printed = streams.filter((stream) => !isSilent(stream));
  if (printed.length === 0) return SILENCE;
  const lines = printed.map((stream) =>
    stream.kind === "text" && !display(stream.value).endsWith("\n") ? undefined : linesOf(stream),
  );
  const all = lines.every((some) => some !== undefined) ? lines.flat() : undefined;
  return withOrigin(all && all.length <= MAX_LINES ? linesStream(all) : UNKNOWN_STREAM, originOf(printed));
}

/** Outputs that follow one another. */
export function joinOutputs(streams: readonly Stream[]): Stream {
  const printed = streams.length === 1 ? streams : streams.filter((stream) => !isSilent(stream));
  if (printed.length <= 1) return printed[0] ?? SILENCE;
  const texts = printed.flatMap((stream) => (stream.kind === "text" ? stream.value : []));
  const length = texts.reduce((sum, text) => sum + display(text).length, 0);
  if (texts.length < printed.length || length > MAX_TEXT) return looseOutput(printed);
  return { kind: "text", value: texts.reduce(concatTwo), origin: originOf(printed) };
}

/** Outputs of which exactly one is printed. */
export function oneOfOutputs(streams: readonly Stream[]): Stream {
  const [first = SILENCE] = streams;
  const same = streams.every(
    (stream) =>
      stream === first || (stream.kind === "text" && first.kind === "text" && sameValue(stream.value, first.value)),
  );
  return same ? first : looseOutput(streams);
}
