import { withoutCode } from "../session/index.ts";
import type { RunRequest } from "./start.ts";

const QUOTED = `"([^"]*)"|'([^']*)'`;
const NAMES = "research|verify|plan|max-(?:rounds|minutes|tokens)";
/** A number is one word. A command or a path goes on to the next option or the end of the line. */
const OPTION = new RegExp(
  String.raw`(?:^|\s)--(?:(research)(?!\S)|(max-(?:rounds|minutes|tokens))(?![\w-])(?:[= ] *(?!--)(\S+))?|(verify|plan)[= ]\s*(?:${QUOTED}|(\S.*?(?=\s--(?:${NAMES})\b|$))))`,
  "gm",
);

/** `1.`, `1)`, `(1)` or `1、`, but not the start of `1.5`. */
const NUMBER = /(?<![^\s:：,，;；。])[(（]?(\d{1,2})(?:[)）、]|\.(?!\d))[ \t]*/g;
/** A list begins on a line of its own or after a colon. */
const BEFORE_LIST = /(?:^|[\n:：])[ \t]*$/;
const STEPS_TO_REPRODUCE = /(?:repro|复现|重现)[^\n]*\s*$/i;

const trimmed = (text: string): string =>
  text.replace(/^[\s:：,，;；]+/, "").replace(/(?<![\s,，;；])[\s,，;；]+$/, "");

/** A list that counts from 1 is several goals. */
function goalsIn(text: string): Pick<RunRequest, "goals" | "background"> {
  const marks: RegExpExecArray[] = [];
  for (const mark of withoutCode(text).matchAll(NUMBER))
    if (
      Number(mark[1]) === marks.length + 1 &&
      (marks.length > 0 || BEFORE_LIST.test(text.slice(0, mark.index).slice(-80)))
    )
      marks.push(mark);
  const before = text.slice(0, marks[0]?.index);
  const goals = marks.map(({ index, 0: mark }, at) => trimmed(text.slice(index + mark.length, marks[at + 1]?.index)));
  if (goals.length < 2 || goals.includes("") || STEPS_TO_REPRODUCE.test(before.slice(-200))) return { goals: [text] };
  // A paragraph below the list is about all of it.
  const [last = "", ...after] = (goals.pop() ?? "").split(/\r?\n\s*\n(?=\S)/);
  return { goals: [...goals, last], background: [before, ...after].join(" ").trim() || undefined };
}

/** `fix the parser --verify "npm test"`. The goal is prose, so it is not split into shell words. Bad options throw. */
export function requestIn(typed: string): RunRequest {
  // Some terminals paste a line break as a lone CR.
  const text = typed.replace(/\r\n?/g, "\n");
  const options = [...text.matchAll(OPTION)].map(([, flag, budget, number, name, ...values]) => [
    flag ?? budget ?? name,
    [number, ...values].join("").trim(),
  ]);
  const all = (wanted: string) => options.flatMap(([name, value]) => (name === wanted ? (value ?? "") : []));
  const count = (name: string, unit = 1) => {
    const [given] = all(name);
    if (given !== undefined && !/^[1-9]\d{0,11}$/.test(given))
      throw new Error(`--${name} needs a whole number above 0.`);
    return given === undefined ? undefined : Number(given) * unit;
  };
  return {
    ...goalsIn(text.replace(OPTION, "")),
    verify: all("verify"),
    research: all("research").length > 0,
    plan: all("plan")[0],
    maxRounds: count("max-rounds"),
    maxTokens: count("max-tokens"),
    maxDurationMs: count("max-minutes", 60_000),
  };
}

/** Other scripts may touch it, since Chinese has no spaces. It is no keyword in a path or a longer name. */
const KEYWORD = /(?<![\p{sc=Latin}\w./\\@$-])(?:ulw|ultrawork)(?![\p{sc=Latin}\w/\\-]|\.\w)[ \t:：,，.。!！]*/giu;

/** The rest of a prompt that has the keyword. */
export function besideKeyword(prompt: string): string | undefined {
  const found = [...withoutCode(prompt).matchAll(KEYWORD)];
  const starts = [0, ...found.map(({ index, 0: word }) => index + word.length)];
  const rest = starts.map((start, at) => prompt.slice(start, found[at]?.index).replace(/ $/, "")).join(" ");
  return (found.length > 0 && trimmed(rest)) || undefined;
}
