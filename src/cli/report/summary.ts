import type { AuditEntry } from "../../audit/index.ts";
import type { Verdict } from "../../policy/index.ts";
import { shortened } from "../log/index.ts";
import { Projects } from "./projects.ts";
import { type Ranked, Ranking } from "./ranking.ts";
import { type Counts, noCounts, type Period, Timeline, totalOf, type Unit } from "./timeline.ts";

const MAX_COMMAND = 1000;

export type Listed = Pick<
  AuditEntry,
  | "time"
  | "id"
  | "host"
  | "session"
  | "cwd"
  | "profile"
  | "command"
  | "verdict"
  | "rule"
  | "reason"
  | "saved"
  | "arguments"
  | "ran"
  | "machine"
  | "user"
>;

export interface Report {
  readonly total: number;
  readonly verdicts: Counts;
  /** How many asks were followed by the call. It is unknown where the host did not tell. */
  readonly asks: { readonly ran: number; readonly didNotRun: number; readonly unknown: number };
  /** How many calls had files saved first, and how many files. */
  readonly saves: { readonly calls: number; readonly files: number };
  /** The verdicts given in observe mode, which stopped nothing. They are part of `verdicts`. */
  readonly observed: Counts;
  /** The times of the first and last entries. */
  readonly from?: string;
  readonly to?: string;
  readonly timeZone: string;
  readonly unit: Unit;
  readonly periods: readonly Period[];
  readonly rules: readonly Ranked[];
  readonly programs: readonly Ranked[];
  readonly hosts: readonly Ranked[];
  readonly projects: readonly Ranked[];
  /** Each is `user@machine`. */
  readonly machines: readonly Ranked[];
  /** The newest entries of each verdict, newest first. */
  readonly entries: readonly Listed[];
  readonly unreadCount: number;
}

/** An entry without a program is a file tool's, or a command that only redirects or could not be read. */
const programOf = ({ program, shell, tool }: AuditEntry): string =>
  program ?? (shell === undefined ? (tool ?? "(file tool)") : "(shell)");

/** Entries of earlier releases name neither. */
export const machineOf = ({ user, machine }: Pick<AuditEntry, "user" | "machine">): string | undefined =>
  user && machine ? `${user}@${machine}` : machine;

const newestFirst = (a: Listed, b: Listed): number => Date.parse(b.time) - Date.parse(a.time);

/** Keeps the newest entries. Fed the newest files first, it turns most away at once, which keeps the heap small. */
class Newest {
  private readonly kept: Listed[] = [];
  private cutoff = Number.NEGATIVE_INFINITY;

  constructor(private readonly count: number) {}

  add(entry: AuditEntry, at: number): void {
    if (this.count === 0 || at < this.cutoff) return;
    const { time, id, host, session, cwd, profile, command, verdict, rule, reason, saved, ran, machine, user } = entry;
    // A slice would keep the whole of a long command alive.
    const start = structuredClone(shortened(command, MAX_COMMAND));
    this.kept.push({
      ...{ time, id, host, session, cwd, profile, command: start, verdict, rule, reason, saved },
      ...{ arguments: entry.arguments, ran, machine, user },
    });
    if (this.kept.length >= 2 * this.count) this.cutoff = Date.parse(this.entries().at(-1)?.time ?? time);
  }

  entries(): readonly Listed[] {
    this.kept.sort(newestFirst).splice(this.count);
    return this.kept;
  }
}

export class ReportBuilder {
  private readonly verdicts = noCounts();
  private readonly observed = noCounts();
  private readonly saves = { calls: 0, files: 0 };
  private readonly timeline = new Timeline();
  private readonly rules = new Ranking();
  private readonly programs = new Ranking();
  private readonly hosts = new Ranking();
  private readonly projects = new Projects();
  private readonly machines = new Ranking();
  private readonly outcomes = { ran: 0, didNotRun: 0 };
  /** Kept apart, so that a flood of allowed commands does not push out the refusals. */
  private readonly newest: Readonly<Record<Verdict, Newest>>;

  constructor(listed: number) {
    this.newest = { allow: new Newest(listed), ask: new Newest(listed), deny: new Newest(listed) };
  }

  add(entry: AuditEntry): void {
    const { verdict } = entry;
    const time = Date.parse(entry.time);
    this.newest[verdict].add(entry, time);
    this.verdicts[verdict]++;
    if (entry.observed) this.observed[verdict]++;
    if (entry.saved) this.saves.calls++;
    this.saves.files += entry.saved?.files ?? 0;
    this.timeline.add(time, verdict);
    this.rules.add(entry.rule, verdict);
    this.programs.add(programOf(entry), verdict);
    this.hosts.add(entry.host, verdict);
    this.projects.add(entry);
    this.machines.add(machineOf(entry) ?? "(not recorded)", verdict);
  }

  addOutcome(ran: boolean): void {
    this.outcomes[ran ? "ran" : "didNotRun"]++;
  }

  finish(unreadCount: number): Report {
    return {
      total: totalOf(this.verdicts),
      verdicts: this.verdicts,
      asks: { ...this.outcomes, unknown: this.verdicts.ask - this.outcomes.ran - this.outcomes.didNotRun },
      saves: this.saves,
      observed: this.observed,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      ...this.timeline.finish(),
      rules: this.rules.top(),
      programs: this.programs.top(),
      hosts: this.hosts.top(),
      projects: this.projects.top(),
      machines: this.machines.top(),
      entries: Object.values(this.newest)
        .flatMap((newest) => newest.entries())
        .sort(newestFirst),
      unreadCount,
    };
  }
}
