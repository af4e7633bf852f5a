import type { Verdict } from "../../policy/index.ts";
import { counted, localTime } from "../log/index.ts";

export type Counts = Record<Verdict, number>;

export const noCounts = (): Counts => ({ allow: 0, ask: 0, deny: 0 });
export const totalOf = ({ allow, ask, deny }: Counts): number => allow + ask + deny;

/** Every time zone starts its hours on a quarter of a UTC hour. */
const SLOT_MS = 15 * 60_000;
export const DAY_MS = 86_400_000;

/** Each unit, with the longest span that it is used for and the length of its part of a local time. */
const UNITS = [
  { unit: "hour", days: 3, length: 13, suffix: ":00", stepMs: SLOT_MS },
  { unit: "day", days: 120, length: 10, suffix: "", stepMs: DAY_MS / 2 },
  { unit: "month", days: 3650, length: 7, suffix: "", stepMs: 14 * DAY_MS },
] as const;
const YEARS = { unit: "year", length: 4, suffix: "", stepMs: 180 * DAY_MS } as const;

export type Unit = (typeof UNITS)[number]["unit"] | typeof YEARS.unit;

/** `start` is local, and as short as the unit allows: `2027-01-04 09:00`, `2027-01-04`, `2027-01`. */
export type Period = Counts & { readonly start: string };

const SPANS = [
  ["day", DAY_MS],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** The time from the first entry to the last, in the largest unit that it holds twice. */
export function spanText({ from = "", to = "" }: { readonly from?: string; readonly to?: string }): string {
  const span = Date.parse(to) - Date.parse(from);
  if (span < 60_000) return "under a minute";
  const [unit, length] = SPANS.find(([, length]) => span >= 2 * length) ?? SPANS[2];
  return counted(Math.round(span / length), unit);
}

export class Timeline {
  private readonly slots = new Map<number, Counts>();
  private first = Number.POSITIVE_INFINITY;
  private last = Number.NEGATIVE_INFINITY;

  add(time: number, verdict: Verdict): void {
    const slot = Math.floor(time / SLOT_MS);
    const counts = this.slots.get(slot) ?? noCounts();
    counts[verdict]++;
    this.slots.set(slot, counts);
    this.first = Math.min(this.first, time);
    this.last = Math.max(this.last, time);
  }

  finish(): { from?: string; to?: string; unit: Unit; periods: Period[] } {
    const { first, last } = this;
    const { unit, length, suffix, stepMs } = UNITS.find(({ days }) => last - first <= days * DAY_MS) ?? YEARS;
    if (this.slots.size === 0) return { unit, periods: [] };
    const periods = new Map<string, Period>();
    const periodAt = (time: number): Period => {
      const start = localTime(time).slice(0, length) + suffix;
      const period = periods.get(start) ?? { start, ...noCounts() };
      periods.set(start, period);
      return period;
    };
    // Quiet periods keep their place on the axis.
    for (let time = first; time < last; time += stepMs) periodAt(time);
    for (const [slot, { allow, ask, deny }] of this.slots) {
      const period = periodAt(slot * SLOT_MS);
      period.allow += allow;
      period.ask += ask;
      period.deny += deny;
    }
    return {
      from: new Date(first).toISOString(),
      to: new Date(last).toISOString(),
      unit,
      periods: [...periods.values()],
    };
  }
}
