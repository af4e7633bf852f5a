import { VERDICTS } from "../../audit/index.ts";
import { printable } from "../../policy/index.ts";
import { counted, grouped, percent, shortened, verdictText } from "../log/index.ts";
import { ruleLines } from "../remedy.ts";
import { paint } from "../terminal.ts";
import { SKIPS, type Skip } from "./item.ts";
import type { Group, Judged, Summary } from "./tally.ts";

const MAX_EXAMPLE = 70;

const column = (count: number): string => grouped(count).padStart(9);

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length === 0 ? [] : ["", paint("bold", title), ...lines];

const change = ({ was, verdict }: Judged): string =>
  was === undefined || was === verdict ? verdictText(verdict) : `${verdictText(was)} → ${verdictText(verdict)}`;

export const judgedLine = (judged: Judged): string =>
  `${change(judged)}  ${printable(`${judged.rule.padEnd(16)}  ${judged.file}:${judged.line}  ${shortened(judged.command)}`)}\n`;

function groupLines(groups: readonly Group[], top: number, label: (example: Judged) => string): string[] {
  const rest = groups.slice(top).reduce((sum, { commands }) => sum + commands, 0);
  const lines = groups.slice(0, top).map(({ commands, example }) => {
    const text = printable(`${example.rule.padEnd(16)}  ${shortened(example.command, MAX_EXAMPLE)}`);
    return `${column(commands)}  ${label(example)}  ${text}`;
  });
  return rest > 0 ? [...lines, `${column(rest)}  others`] : lines;
}

export function summaryText(summary: Summary, top: number): string {
  const { calls, commands, verdicts, compared, changed, unreadCount } = summary;
  const skips = Object.entries(summary.skipped).map(([skip, count]) => {
    const [one, many] = SKIPS[skip as Skip];
    return counted(count, one, many);
  });
  const others =
    calls > commands ? ` and ${counted(calls - commands, "call of another tool", "calls of other tools")}` : "";
  const notes = [
    ...(compared > 0 && changed === 0 ? [`No change from ${counted(compared, "recorded verdict")}.`] : []),
    ...(skips.length > 0 ? [`Passed over ${skips.join(", ")}.`] : []),
    ...(unreadCount > 0 ? [`${counted(unreadCount, "line")} could not be read, and went unjudged.`] : []),
  ];
  return [
    paint("bold", `Judged ${counted(commands, "command")}${others}`),
    ...VERDICTS.map(
      (verdict) =>
        `${column(verdicts[verdict])}  ${verdictText(verdict)}  ${percent(verdicts[verdict], calls).padStart(6)}`,
    ),
    "",
    `${summary.promptsPer100Calls} prompts per 100 calls, and ${summary.refusalsPer100Calls} refusals.`,
    ...section(
      "What would be stopped, with the first call of each kind",
      groupLines(summary.interruptions, top, ({ verdict }) => verdictText(verdict)),
    ),
    ...section(
      `${grouped(changed)} of ${counted(compared, "recorded verdict")} would change`,
      groupLines(summary.changes, top, change),
    ),
    ...section(
      "Config rules that would remove the most interruptions (add only those you agree with)",
      summary.suggestions.flatMap(({ rules, commands: lifted }) =>
        ruleLines(rules).map(
          (line, index) => (index === 0 ? column(lifted) : (index % 2 ? "" : "and").padStart(9)) + line,
        ),
      ),
    ),
    ...(notes.length > 0 ? ["", ...notes] : []),
    "",
  ].join("\n");
}
