import { type Command, InvalidArgumentError } from "commander";
import { type DamagedLine, type EntryFilter, VERDICTS } from "../../audit/index.ts";
import { printable, type Verdict } from "../../policy/index.ts";

export interface FilterOptions extends Pick<EntryFilter, "since" | "until"> {
  readonly verdict?: readonly Verdict[];
  readonly host?: readonly string[];
  readonly rule?: readonly string[];
  readonly session?: readonly string[];
}

const UNIT_MS: Readonly<Record<string, number>> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };
const DATE_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;
const MAX_DAMAGE_SHOWN = 5;

function parseTime(text: string): Date {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)([smhdw])$/.exec(text) ?? [];
  if (amount !== undefined) return new Date(Math.max(0, Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0)));
  const [, day, clock = "00:00", zone = ""] = DATE_TIME.exec(text) ?? [];
  const time = new Date(`${day}T${clock}${zone}`);
  // `Date` rolls 30 February over into March.
  if (day && !Number.isNaN(time.getTime()) && new Date(day).toISOString().startsWith(day)) return time;
  throw new InvalidArgumentError(
    "Give an age such as 30m, 12h or 7d, or a time such as 2027-01-04 or 2027-01-04T09:30.",
  );
}

export function parseCount(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}

const parseList = (text: string, earlier: readonly string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((item) => item.trim()),
];

function parseVerdicts(text: string, earlier?: readonly string[]): string[] {
  const verdicts = parseList(text, earlier);
  if (verdicts.every((verdict) => VERDICTS.includes(verdict as Verdict))) return verdicts;
  throw new InvalidArgumentError(`The verdicts are ${VERDICTS.join(", ")}.`);
}

/** The options of a subcommand that reads the log. */
export const addFilters = (command: Command): Command =>
  command
    .option("--verdict <verdicts>", "only these, separated by commas: allow, ask, deny", parseVerdicts)
    .option("--host <hosts>", "only from these hosts", parseList)
    .option("--rule <ids>", "only decided by these rules", parseList)
    .option("--session <ids>", "only from these host sessions", parseList)
    .option("--since <time>", "from this age (30m, 12h, 7d) or local time (2027-01-04T09:30)", parseTime)
    .option("--until <time>", "before this age or local time", parseTime);

export function toFilter({ verdict, host, rule, session, since, until }: FilterOptions): EntryFilter {
  if (since && until && since >= until) throw new Error("--since must be earlier than --until.");
  return { verdicts: verdict, hosts: host, rules: rule, sessions: session, since, until };
}

/** Tells of lines that could not be read: the first few one by one, and then how many there were. */
export class DamageWarnings {
  count = 0;

  readonly add = ({ file, line, cause }: DamagedLine): void => {
    if (++this.count <= MAX_DAMAGE_SHOWN) process.stderr.write(`${printable(`warning: ${file}:${line}: ${cause}`)}\n`);
  };

  finish(): void {
    if (this.count > MAX_DAMAGE_SHOWN) process.stderr.write(`warning: ${this.count} lines in all could not be read\n`);
  }
}
