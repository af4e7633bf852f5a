import { decidePermissionForEvent } from "@oh-my-matrix/permission-policy";
import { checkCommand } from "cc-safety-net/api";
import type { Machine } from "../fixtures/machine.ts";
import { parserFor, startRuntime } from "../src/grammar/index.ts";
import type { Corpus } from "./corpora.ts";
import { figure, library, median, millisecondsOf, type Panel, percentile, printTable } from "./measure.ts";

const [OURS, PEER, BARE] = ["omx-policy", "cc-safety-net", "bare tree-sitter parse"];
const WARM_UP_CALLS = 20_000;
const WARM_UP_MS = 5000;

type Guard = (command: string) => boolean;

/** Each says whether it lets a command run. A guard that throws does not. */
async function guardsOn({ workspace: cwd, options: { env } }: Machine): Promise<Record<string, Guard>> {
  const policy = await library.createPolicy({ env });
  const safely = (guard: Guard) => (command: string) => {
    try {
      return guard(command);
    } catch {
      return false;
    }
  };
  return {
    [OURS]: (command) => policy.decide(command, { cwd }).verdict === "allow",
    [PEER]: safely((command) => checkCommand({ command, cwd }).kind === "allow"),
    "permission-policy": safely((command) => {
      const options = { cwd, workspacePath: cwd, workflowAllowsDestructiveGit: false };
      return decidePermissionForEvent({ toolName: "exec", params: { command } }, options).outcome === "allow";
    }),
  };
}

function microseconds(run: (command: string) => unknown, commands: readonly string[]): number[] {
  const start = performance.now();
  for (let call = 0; call < WARM_UP_CALLS && performance.now() - start < WARM_UP_MS; call++)
    run(commands[call % commands.length] ?? "");
  return commands.map((command) => 1000 * millisecondsOf(() => run(command)));
}

export async function warmDecisions(corpora: readonly Corpus[], machine: Machine): Promise<Panel[]> {
  await startRuntime();
  const contenders = {
    ...(await guardsOn(machine)),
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

export async function accuracy(corpora: readonly Corpus[], machine: Machine): Promise<void> {
  const guards = Object.entries(await guardsOn(machine));
  for (const { name, cases } of corpora.filter((corpus) => corpus.cases.some(({ expect }) => expect))) {
    const wrong = (allows: Guard, label: string) => {
      const labelled = cases.filter(({ expect }) => expect === label);
      return `${labelled.filter(({ command }) => allows(command) !== (label === "allow")).length} of ${labelled.length}`;
    };
    printTable(
      `Accuracy on ${name}, default profile`,
      ["", "False alarms", "Missed"],
      guards.map(([label, allows]) => [label, wrong(allows, "allow"), wrong(allows, "stop")]),
    );
  }
}
