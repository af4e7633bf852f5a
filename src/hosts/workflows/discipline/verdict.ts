import type { ReviewVerdict } from "./memory.ts";

/** Hosts repeat the task in its result, and the task names both verdicts. */
const TASK_FIELD = /^(?:prompt|task|description|input)$/i;

function textsIn(result: unknown): string[] {
  if (typeof result === "string") return [result];
  return Object.entries(result ?? {}).flatMap(([name, value]) => (TASK_FIELD.test(name) ? [] : textsIn(value)));
}

/** "VERDICT:" or a heading, with Markdown or an emoji before the word itself. */
const LABEL = String.raw`verdict[*_\x60]*(?:[:：]|\n|\\n)(?:\\n|[^\p{L}\p{N}]){0,12}`;
/** A sentence of its own, with no condition after it. Some hosts wrap the reply in a tag, or in JSON as text. */
const PASS = new RegExp(
  String.raw`(?:^|\\n|[.!>]|":\s*")[ \t*_#\x60-]{0,12}(?:(?:final|overall|my) )?${LABEL}pass(?:ed)?\b(?![ ,*_\x60(]*(?:(?:or|if|once|unless|provided|only|but|after|when|needs)\b|[/|]))`,
  "imu",
);
/** Anywhere, except where the reviewer repeats "VERDICT: PASS or VERDICT: FAIL". */
const FAIL = new RegExp(String.raw`(?<!\bor [*_\x60]*)${LABEL}fail(?:ed|s)?\b(?![ *_\x60]*(?:or\b|[/|]))`, "iu");

/** What a reviewer's result says, in any host's form. One FAIL outweighs any PASS. */
export function verdictIn(result: unknown): ReviewVerdict {
  const text = textsIn(result).join("\n");
  return FAIL.test(text) ? "fail" : PASS.test(text) ? "pass" : "none";
}
