import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { built } from "../fixtures/audit/index.ts";

/** The built package, as users load it. */
export const library: typeof import("../src/index.ts") = createRequire(import.meta.url)(built("index"));

export const percentile = (times: readonly number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.min(times.length - 1, Math.floor(times.length * share))] ?? Number.NaN;

export const median = (times: readonly number[]): number => percentile(times, 0.5);

export function millisecondsOf(run: () => unknown): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

/** The CPU time of all children that have ended, which other work on the machine disturbs little. Only Linux says. */
export function childrensCpu(): number {
  if (process.platform !== "linux") return 0;
  const [user, system] = readFileSync("/proc/self/stat", "utf8")
    .replace(/^.*\) /, "")
    .split(" ")
    .slice(13, 15);
  return 10 * (Number(user) + Number(system));
}

/** The median of each contender. They take turns, so that a busy moment falls on all alike. */
export function race<Name extends string, Result>(
  contenders: Record<Name, () => Result>,
  rounds: number,
  time: (run: () => Result) => number = millisecondsOf,
): Record<Name, number> {
  const entries = Object.entries<() => Result>(contenders).map(([name, run]) => ({
    name,
    run,
    times: [] as number[],
  }));
  for (let round = 0; round <= rounds; round++) for (const { run, times } of entries) times.push(time(run));
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times.slice(1))])) as Record<Name, number>;
}

export const figure = (value: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: value < 100 ? 2 : 3 });

export function printTable(title: string, head: readonly string[], rows: readonly (readonly string[])[]): void {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}

export interface Bar {
  readonly label: string;
  readonly value: number;
}

export interface Panel {
  readonly title: string;
  readonly bars: readonly Bar[];
}
