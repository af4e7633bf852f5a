import { resolve } from "node:path";
import { nameIn } from "../session/index.ts";
import { isPlan, textOf } from "./files.ts";
import type { DisciplineGate } from "./gate.ts";
import type { ReviewVerdict } from "./memory.ts";

/** A person who points at a plan has seen it. */
export const namesPlan = (prompt: string, workspace: string): boolean =>
  prompt.split(/[\s"'`@(),;]+/).some((word) => {
    const path = /\.md[.:!?]?$/.test(word) && resolve(workspace, word.replace(/[.:!?]$/, ""));
    return path && isPlan(nameIn(workspace, path) ?? ".") && textOf(path) !== undefined;
  });

const AGREES =
  /^\W*(?:y|go|good|great|perfect|sure|fine|right|start|continue|follow|implement|execute|apply)\b|\b(?:yes|yep|yeah|ok|okay|lgtm|approved?|agreed?|proceed|go (?:ahead|on|for it)|(?:do|ship|build|implement) (?:it|that|the plan)|(?:looks|sounds|is|all) (?:good|fine|great|right))\b|👍|^(?:好|行|是|对)|可以|同意|批准|通过|继续|开始|执行/i;
/** In the first sentence, these make an agreement a condition, a question or its opposite. */
const QUALIFIES =
  /\b(?:no|nope|not|never|cannot|dont|but|except|unless|if|once|after|before|first|however|though|why|what|how|back)\b|n['’]t\b|[?？吗不别没先但]/i;
const OBJECTS =
  /\b(?:wrong|wait|hold (?:on|off)|not yet|reject\w*|revise|rewrite|redo|rethink|start (?:over|again))\b|^\W*(?:but|no)\b|不对|不行|错了|等等|重写|重新/im;
const NO_OBJECTION = /\bno (?:problems?|objections?|changes?|concerns?|comments?)\b|没问题|不错/gi;

/** Whether a prompt is a clear yes. In doubt it is not, and the agent asks again. */
export function agrees(prompt: string): boolean {
  const text = prompt
    .slice(0, 4000)
    .replace(/\S+\.md\b/g, "it")
    .replace(NO_OBJECTION, "ok");
  const sentences = text.trim().split(/(?<=[.!?])\s+|(?<=[。！？])|\s*\n\s*/);
  const yes = sentences.findIndex((sentence) => AGREES.test(sentence));
  return yes >= 0 && !QUALIFIES.test(sentences.slice(0, yes + 1).join(" ")) && !OBJECTS.test(sentences.join("\n"));
}

/** Hosts repeat the task in its result, and the task names both verdicts. */
const TASK_FIELD = /^(?:prompt|task|description|input)$/i;

function textsIn(result: unknown): string[] {
  if (typeof result === "string") return [result];
  return Object.entries(result ?? {}).flatMap(([name, value]) => (TASK_FIELD.test(name) ? [] : textsIn(value)));
}

/** A line or sentence of its own. Some hosts wrap the reply in a tag, or in JSON as text. */
const VERDICT =
  /(?:^|\\n|[.!>]|":\s*")[ \t*_#`-]{0,12}verdict[*_`]*[:：][ \t*_`]*(pass|fail)\b(?![ *_`]*(?:or\b|\/|\|))/gim;

/** What a reviewer's result says, in any host's form. One FAIL outweighs any PASS. */
export function verdictIn(result: unknown): ReviewVerdict {
  const found = [...textsIn(result).join("\n").matchAll(VERDICT)].map(([, word]) => word?.toLowerCase());
  return found.includes("fail") ? "fail" : found.length > 0 ? "pass" : "none";
}

const HOW =
  "either end your turn and ask the user for a clear yes to it, or have a sub-agent review it. Name the file in its task, and have it end with the line VERDICT: PASS or VERDICT: FAIL.";

export const planReview: DisciplineGate = {
  rule: "plan-review",
  setting: "planReview",
  mainOnly: true,
  *beforeChange(_, { memory: { plan, review } }) {
    if (review === "done") return;
    if (review === "begun")
      yield {
        reason: `The review of ${plan} has not finished, or has given no verdict.`,
        advice: `Wait for the reviewer and fetch its result. If that has no verdict, ${HOW}`,
      };
    else if (review === "failed")
      yield { reason: `The plan ${plan} did not pass its review.`, advice: `Revise it. Then ${HOW}` };
    else if (plan) yield { reason: `The plan ${plan} has not been reviewed.`, advice: `Before other changes, ${HOW}` };
    else yield { reason: "Work starts from a reviewed plan.", advice: `Write one to .omx/plans/NAME.md. Then ${HOW}` };
  },
};
