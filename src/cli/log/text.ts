import type { AuditEntry } from "../../audit/index.ts";
import { printable, type Verdict } from "../../policy/index.ts";
import { paint, VERDICT_COLOURS } from "../terminal.ts";

const MAX_SHOWN = 200;

const twoDigits = (value: number): string => String(value).padStart(2, "0");

/** `2027-01-04 09:30:00`, in this machine's time zone. */
export function localTime(time: string | number): string {
  const date = new Date(time);
  const day = `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
  return `${day} ${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}:${twoDigits(date.getSeconds())}`;
}

export const shortened = (text: string, length = MAX_SHOWN): string =>
  text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, "")}…` : text;

export const grouped = (count: number): string => count.toLocaleString("en-US");

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

export const percent = (part: number, whole: number): string => `${((100 * part) / (whole || 1)).toFixed(1)}%`;

export const verdictText = (verdict: Verdict): string => paint(VERDICT_COLOURS[verdict], verdict.padEnd(5));

export const savedText = ({ saved }: Pick<AuditEntry, "saved">): string | undefined =>
  saved && `${counted(saved.files, "file")}: omx-policy undo ${saved.id}`;

export const outcomeText = ({ ran }: Pick<AuditEntry, "ran">): string | undefined =>
  ran === undefined ? undefined : `the call ${ran ? "ran" : "did not run"}`;

export function entryLine({ time, id, verdict, host, rule, command, saved, observed }: AuditEntry): string {
  const unenforced = observed && verdict !== "allow" ? "  [observed, not stopped]" : "";
  const rest = printable(
    `${host.padEnd(8)}  ${rule.padEnd(16)}  ${shortened(command)}${saved ? `  [saved ${saved.id}]` : ""}${unenforced}`,
  );
  return `${paint("dim", localTime(time))}  ${printable(id)}  ${verdictText(verdict)}  ${rest}\n`;
}

export function entryDetails(entry: AuditEntry): string {
  const { verdict, command, commandLength, effects, effectCount } = entry;
  const fields: readonly (readonly [string, string | undefined])[] = [
    ["time", localTime(entry.time)],
    ...(
      [
        "rule",
        "host",
        "session",
        "tool",
        "shell",
        "profile",
        "cwd",
        "workspace",
        "arguments",
        "machine",
        "user",
        "version",
        "configHash",
      ] as const
    ).map((name) => [name, entry[name]] as const),
    ...effects.map(
      (effect) =>
        ["effect", `${effect.verdict} ${effect.rule}: ${effect.reason ?? effect.path ?? effect.kind}`] as const,
    ),
    ["outcome", outcomeText(entry)],
    ["saved", savedText(entry)],
    ["note", effectCount ? `${effects.length} of ${grouped(effectCount)} effects are stored.` : undefined],
    ["note", commandLength ? `The start of ${grouped(commandLength)} characters is stored.` : undefined],
  ];
  return [
    `${paint(["bold", VERDICT_COLOURS[verdict]], verdict)}: ${printable(entry.reason)}`,
    "",
    ...command.split("\n").map((line) => `  │ ${printable(line)}`),
    "",
    ...fields.flatMap(([name, value]) => (value ? `  ${paint("dim", name.padEnd(11))}${printable(value)}` : [])),
    "",
  ].join("\n");
}
