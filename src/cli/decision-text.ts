import type { Span } from "../parser/index.ts";
import { type Decision, printable } from "../policy/index.ts";
import { paint, VERDICT_COLOURS } from "./terminal.ts";

const CONTEXT = 40;
const MAX_UNDERLINED = 100;
const MAX_OTHERS = 10;

const WIDE = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}\p{Emoji_Presentation}！-｠]/gu;
const columnsOf = (text: string): number => text.replace(/\p{M}/gu, "").replace(WIDE, "..").length;

/** The line on which `span` starts, cut to fit, and the marks that go under it. */
export function underline(command: string, { start, end }: Span): readonly [line: string, marks: string] {
  const lineStart = start === 0 ? 0 : command.lastIndexOf("\n", start - 1) + 1;
  const lineEnd = `${command}\n`.indexOf("\n", start);
  const from = Math.max(lineStart, start - CONTEXT);
  const to = Math.min(end, lineEnd, start + MAX_UNDERLINED);
  const label = command.trimEnd().includes("\n") ? `${command.slice(0, start).split("\n").length} | ` : "";
  const before = `${label}${from > lineStart ? "…" : ""}${printable(command.slice(from, start))}`;
  const marked = printable(command.slice(start, to));
  const after = printable(command.slice(to, Math.min(lineEnd, to + CONTEXT))) + (to + CONTEXT < lineEnd ? "…" : "");
  return [before + marked + after, " ".repeat(columnsOf(before)) + "^".repeat(Math.max(1, columnsOf(marked)))];
}

const UNITS = ["byte", "kilobyte", "megabyte", "gigabyte"];

function sizeText(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(bytes || 1) / 3));
  const format = { style: "unit", unit: UNITS[power], unitDisplay: power ? "short" : "long" } as const;
  return (bytes / 1000 ** power).toLocaleString("en", { ...format, maximumFractionDigits: 1 });
}

/** The only copies that the command could destroy or change, the destroyed ones first. */
function riskFields(effects: Decision["effects"]): string[][] {
  const stakes = effects.flatMap(({ stake }) => stake ?? []).sort((a, b) => Number(b.destroys) - Number(a.destroys));
  const files = [...new Map(stakes.flatMap((stake) => stake.files.map((file) => [file.path, file] as const))).values()];
  const lines = files.slice(0, MAX_OTHERS).map(({ path, size }) => `${printable(path)} (${sizeText(size)})`);
  const rest = files.slice(MAX_OTHERS);
  const restSize = sizeText(rest.reduce((sum, { size }) => sum + size, 0));
  if (rest.length > 0) lines.push(`${rest.length} more (${restSize}), which --json lists`);
  if (stakes.some(({ isPartial }) => isPartial)) lines.push("perhaps more: there are too many files to check");
  return lines.map((line, index) => [index === 0 ? "risks" : "", line]);
}

export function formatDecision(command: string, { verdict, reason, rule, advice, span, effects }: Decision): string {
  const colour = VERDICT_COLOURS[verdict];
  const [line, marks] = underline(command, span);
  const { path, userRule } = effects.find((effect) => effect.reason === reason) ?? {};
  const others = new Set(
    effects.flatMap((effect) => (effect.verdict === "allow" || effect.reason === reason ? [] : effect.reason)),
  );
  const fields = [
    ...(path === undefined ? [] : [["path", printable(path)]]),
    ...riskFields(effects),
    ["rule", userRule?.source ? `${rule} (${printable(userRule.source)})` : rule],
    ...(verdict === "allow" ? [] : [["advice", advice]]),
    ...[...others].slice(0, MAX_OTHERS).map((other) => ["also", other]),
    ...(others.size > MAX_OTHERS ? [["also", `${others.size - MAX_OTHERS} more, which --json lists`]] : []),
  ];
  return [
    `${paint(["bold", colour], verdict)}: ${reason}`,
    "",
    `  ${line}`,
    `  ${paint(colour, marks)}`,
    ...fields.map(([name = "", value]) => `  ${paint("dim", name.padEnd(7))}${value}`),
    "",
  ].join("\n");
}
