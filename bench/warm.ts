import type { Machine } from "../fixtures/machine.ts";
import { parserFor, startRuntime } from "../src/grammar/index.ts";
import type { Corpus } from "./corpora.ts";
import { figure, library, median, millisecondsOf, type Panel, percentile, printTable } from "./measure.ts";
import { OURS, peers } from "./peers.ts";

const BARE = "bare tree-sitter parse";
const WARM_UP_CALLS = 20_000;
const WARM_UP_MS = 5000;

function microseconds(run: (command: string) => unknown, commands: readonly string[]): number[] {
  const start = performance.now();
  for (let call = 0; call < WARM_UP_CALLS && performance.now() - start < WARM_UP_MS; call++)
    run(commands[call % commands.length] ?? "");
  return commands.map((command) => 1000 * millisecondsOf(() => run(command)));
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
    const commands = cases.map(({ command }) => command);
    const results = Object.entries(contenders).map(([label, run]) => {
      const times = microseconds(run, commands);
      return { label, value: median(times), p99: percentile(times, 0.99) };
    });
    const [ours = { value: 0, p99: 0 }] = results;
    printTable(
      `Warm decisions on ${name} (${commands.length} commands)`,
      ["", "Median µs", "p99 µs", "Median ÷ ours", "p99 ÷ ours"],
      results.map(({ label, value, p99 }) => [label, ...[value, p99, value / ours.value, p99 / ours.p99].map(figure)]),
    );
    return { title: `Warm decision on ${name}, median µs`, bars: results.slice(0, 2) };
  });
}
