import { withoutCode } from "../session/index.ts";
import type { RunRequest } from "./start.ts";

/** `1.`, `1)`, `(1)` or `1、`, but not the start of `1.5`. */
const NUMBER = /(?<![^\s:：,，;；。])[(（]?(\d{1,2})(?:[)）、]|\.(?!\d))[ \t]*/g;
/** A list begins on a line of its own or after a colon. */
const BEFORE_LIST = /(?:^|[\n:：])[ \t]*$/;
const STEPS_TO_REPRODUCE = /(?:repro|复现|重现)[^\n]*\s*$/i;

const trimmed = (text: string): string =>
  text.replace(/^[\s:：,，;；]+/, "").replace(/(?<![\s,，;；])[\s,，;；]+$/, "");

/** The numbers that count up from 1. Markdown also lets every line of a list have the number 1. */
function countingUp(marks: readonly RegExpExecArray[], mayRepeatOne = false): RegExpExecArray[] {
  const counted: RegExpExecArray[] = [];
  for (const mark of marks) if (Number(mark[1]) === counted.length + 1) counted.push(mark);
  return mayRepeatOne && marks.every((mark) => mark[1] === "1") ? [...marks] : counted;
}

/** If the list has a line for each item, a number in a sentence or in a nested list is none of them. */
function listIn(text: string): RegExpExecArray[] {
  const before = ({ index }: RegExpExecArray) => text.slice(Math.max(index - 80, 0), index);
  const indentOf = (mark: RegExpExecArray) => /(?:^|\n)([ \t]*)$/.exec(before(mark))?.[1];
  const found = [...withoutCode(text).matchAll(NUMBER)];
  const first = found.find((mark) => mark[1] === "1" && BEFORE_LIST.test(before(mark)));
  if (!first) return [];
  const marks = found.slice(found.indexOf(first));
  const lines = countingUp(
    marks.filter((mark) => mark === first || indentOf(mark) === (indentOf(first) ?? "")),
    true,
  );
  return lines.length > 1 ? lines : countingUp(marks);
}

/** A numbered list is several goals. */
export function goalsIn(text: string): Pick<RunRequest, "goals" | "background"> {
  const marks = listIn(text);
  const before = text.slice(0, marks[0]?.index);
  const goals = marks.map(({ index, 0: mark }, at) => trimmed(text.slice(index + mark.length, marks[at + 1]?.index)));
  if (goals.length < 2 || goals.includes("") || STEPS_TO_REPRODUCE.test(before.slice(-200))) return { goals: [text] };
  // A paragraph below the list is about all of it.
  const [last = "", ...after] = (goals.pop() ?? "").split(/\r?\n\s*\n(?=\S)/);
  return { goals: [...goals, last], background: [before, ...after].join(" ").trim() || undefined };
}

/** Chinese text may touch it, having no spaces. It is no keyword in a path, a URL or a longer name. */
const KEYWORD =
  /(?<![\p{sc=Latin}\w./\\@$=&-])(?:[([（*]+(?:ulw|ultrawork)[)\]）*]+|ulw|ultrawork)(?![\p{sc=Latin}\w/\\-]|\.\w)[ \t:：,，.。!！]*/giu;

/** The rest of a prompt that has the keyword. */
export function besideKeyword(prompt: string): string | undefined {
  const found = [...withoutCode(prompt).matchAll(KEYWORD)];
  const starts = [0, ...found.map(({ index, 0: word }) => index + word.length)];
  const rest = starts.map((start, at) => prompt.slice(start, found[at]?.index).replace(/ $/, "")).join(" ");
  return (found.length > 0 && trimmed(rest)) || undefined;
}
