import { packagedPath } from "../session/index.ts";

const MAX_READ = 20_000;
const MANY_STEPS = 6;
const PARTS = "files|modules|packages|services|endpoints|routes|components|tests|callers|call sites|usages|pages";
const ASKS_FOR_IT = /\b(?:fan[ -]out|sub-?agents)\b/i;
const SWEEPS = /\b(?:audit|review|migrate|port|convert|refactor|rewrite|upgrade|document|translate|find)\b/i;
const WIDE = new RegExp(
  String.raw`\b(?:(?:whole|entire|across the|throughout the) (?:code ?base|repo(?:sitory)?|monorepo|project)` +
    String.raw`|(?:all(?: of)?(?: the| our)?|[1-9]\d+) (?:[\w-]+ )?(?:${PARTS})` +
    String.raw`|every (?:[\w-]+ )?(?:${PARTS.replace(/s\b/g, "")}))\b`,
  "i",
);

/** Length says nothing, since most long prompts are pasted logs or code. */
function isLarge(prompt: string): boolean {
  const prose = prompt.slice(0, MAX_READ).replace(/```[\s\S]*?(?:```|$)/g, "");
  const steps = prose.match(/^ {0,3}(?:\d+[.)]|[-*] \[ \]) /gm)?.length ?? 0;
  const isSweep = prose.split(/[.!?]\s|\n/).some((sentence) => SWEEPS.test(sentence) && WIDE.test(sentence));
  return isSweep || steps >= MANY_STEPS || ASKS_FOR_IT.test(prose);
}

/** What to add to a prompt that asks for a large task. */
export function fanOutHint(prompt: string): string | undefined {
  if (!isLarge(prompt)) return undefined;
  return `omx-policy: This task looks large. If its parts are independent and the user has not ruled it out, split it among sub-agents. Read ${packagedPath("skills/fan-out/SKILL.md")} first.`;
}
