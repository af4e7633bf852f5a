import { decodeEscapes } from "../../../parser/index.ts";
import {
  type Call,
  concat,
  type Family,
  joinWith,
  known,
  linesStream,
  mergeOrigins,
  NUMBER,
  type Origin,
  textOf,
  textStream,
  UNKNOWN,
  type Value,
  withOrigin,
} from "../core/index.ts";

function withEscapes(value: Value): Value {
  if (value.kind === "known") return { ...value, text: decodeEscapes(value.text, "echo") };
  return value.kind === "glob" && !value.pattern.includes("\\\\") ? value : withOrigin(UNKNOWN, value.origin);
}

function echo(argv: readonly Value[], call: Call): void {
  const firstWord = argv.findIndex((word) => !/^-[neE]+$/.test(textOf(word) ?? ""));
  const words = firstWord < 0 ? [] : argv.slice(firstWord);
  const letters = argv
    .slice(0, argv.length - words.length)
    .map(textOf)
    .join("");
  const end = letters.includes("n") ? "" : "\n";
  const text = joinWith(words, " ");
  // A line break after matches that may be missing makes no new path.
  const isMatches = text.kind === "glob" && text.source === "shell";
  const line = isMatches ? { ...text, pattern: text.pattern + end } : concat(text, end);
  call.print(textStream(letters.lastIndexOf("e") > letters.lastIndexOf("E") ? withEscapes(line) : line));
}

const CONVERSION = /(%(?:%|[-+ #0']{0,8}[\d*]{0,9}(?:\.[\d*]{0,9})?(?:\([^)]{0,64}\))?[A-Za-z]?))/;

function converted(conversion: string, argument: Value): Value {
  if (conversion === "%s") return argument;
  if (conversion === "%b") return withEscapes(argument);
  if (conversion === "%d" && /^(?:0|[1-9]\d{0,17})$/.test(textOf(argument) ?? "")) return argument;
  return withOrigin(/^%(?:0\d+)?[di]$/.test(conversion) ? NUMBER : UNKNOWN, argument.origin);
}

const isSeveral = (word: Value): boolean =>
  word.kind === "glob" ? word.source === "shell" || word.optional === true : word.kind === "unknown" && word.splits;

/** What is left of one round's text when its argument is any number of words. The only round is never skipped. */
function repeated(round: Value, argument: Value, isOnlyRound: boolean): Value {
  if (round.kind === "unknown" && isOnlyRound) return round;
  // File names that the format keeps apart still match their pattern one by one.
  if (round.kind === "glob" && argument.kind === "glob" && round.source !== "generated") return round;
  return withOrigin(UNKNOWN, round.origin);
}

/** The format is used again until the arguments run out. */
function formatted(format: string, args: readonly Value[]): Value[] {
  const pieces = format.split(CONVERSION);
  const rounds: Value[] = [];
  let next = 0;
  do {
    const first = args[next];
    const parts = pieces.map((piece, index) => {
      if (index % 2 === 0) return decodeEscapes(piece, "printf");
      return piece === "%%" ? "%" : converted(piece, args[next++] ?? known(""));
    });
    const round = joinWith(parts, "");
    rounds.push(first && next > 0 && isSeveral(first) ? repeated(round, first, args.length === 1) : round);
  } while (next > 0 && next < args.length);
  return rounds;
}

const MAX_FORMATTING = 1 << 20;

function printf(argv: readonly Value[], call: Call): void {
  const [first, ...args] = textOf(argv[0]) === "--" ? argv.slice(1) : argv;
  const format = textOf(first);
  // A `*` takes an argument of its own, and a bad conversion or a `\c` in an argument ends all output.
  const isPlain =
    format !== undefined &&
    format.length * args.length < MAX_FORMATTING &&
    format
      .split(CONVERSION)
      .every((piece, index) => index % 2 === 0 || /^%[^*]*[%diouxXeEfFgGaAcsbqQT]$/.test(piece)) &&
    !(format.split(CONVERSION).length > 3 && args.some(isSeveral)) &&
    !(format.includes("%b") && args.some((arg) => textOf(arg)?.includes("\\c")));
  if (!isPlain) {
    const origin = argv.reduce<Origin | undefined>((all, word) => mergeOrigins(all, word.origin), undefined);
    call.print(textStream(withOrigin(UNKNOWN, origin)));
  } else if (/^%s\\[n0]$/.test(format) && args.some((arg) => arg.kind === "glob")) call.print(linesStream(args));
  else call.print(textStream(withOrigin(joinWith(formatted(format, args), ""), first?.origin)));
}

export const printers: Family = {
  "echo gecho": () => ({ parse: echo }),
  "printf gprintf": () => ({ parse: printf }),
  yes: () => ({ parse: (argv, call) => call.print(linesStream([argv.length > 0 ? joinWith(argv, " ") : known("y")])) }),
};
