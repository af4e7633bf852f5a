import type { Machine } from "../fixtures/machine.ts";
import { parserFor, startRuntime } from "../src/grammar/index.ts";
import type { Corpus } from "./corpora.ts";
import { figure, library, median, millisecondsOf, type Panel, percentile, printTable } from "./measure.ts";
import { OURS, peers } from "./peers.ts";

const BARE = "bare tree-sitter parse";
const WARM_UP_CALLS = 20_000;
const WARM_UP_MS = 5000;
const BLOCK = 50;

type Run = (command: string) => unknown;

/** Warms each up on half of the commands, and times each of the others once. They take turns, a block at a time. */
function microseconds(runs: readonly Run[], all: readonly string[]): number[][] {
  const [seen = [], unseen = []] = [0, 1].map((half) => all.filter((_, index) => index % 2 === half));
  for (const run of runs) {
    const start = performance.now();
    for (let call = 0; call < WARM_UP_CALLS && performance.now() - start < WARM_UP_MS; call++)
      run(seen[call % seen.length] ?? "");
  }
  const times = runs.map((): number[] => []);
  for (let from = 0; from < unseen.length; from += BLOCK)
    for (const [index, run] of runs.entries())
      for (const command of unseen.slice(from, from + BLOCK))
        times[index]?.push(1000 * millisecondsOf(() => run(command)));
  return times;
}

export async function warmDecisions(corpora: readonly Corpus[], machine: Machine): Promise<Panel[]> {
  await startRuntime();
  const { cwd, env } = machine.options;
  const policy = await library.createPolicy({ env });
  const contenders = {
    [OURS]: (command: string) => policy.decide(command, { cwd }),
    ...peers(machine),
    [BARE]: (command: string) => parserFor("bash").parse(command)?.delete(),
  };
  return corpora.map(({ name, cases }) => {
    const commands = [...new Set(cases.map(({ command }) => command))];
    const timed = microseconds(Object.values(contenders), commands);
    const results = Object.keys(contenders).map((label, index) => {
      const times = timed[index] ?? [];
      return { label, value: median(times), p99: percentile(times, 0.99) };
    });
    const [ours = { value: 0, p99: 0 }] = results;
    printTable(
      `Warm decisions on ${name} (${Math.floor(commands.length / 2)} commands not seen before)`,
      ["", "Median µs", "p99 µs", "Median ÷ ours", "p99 ÷ ours"],
      results.map(({ label, value, p99 }) => [label, ...[value, p99, value / ours.value, p99 / ours.p99].map(figure)]),
    );
    return { title: `Warm decision on ${name}, median µs`, bars: results.slice(0, 2) };
  });
}
