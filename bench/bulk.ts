import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { built, entry, jsonLines, type LoggedMachine } from "../fixtures/audit/index.ts";
import { figure, millisecondsOf, printTable } from "./measure.ts";
import { processOn } from "./processes.ts";

const ENTRIES_A_FILE = 10_000;

interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
}

/** The commands of the corpora over and over, each made different so that nothing can be remembered. */
const commandAt = (commands: readonly string[], index: number): string =>
  `${commands[index % commands.length]} # ${index}`;

export function bulk(commands: readonly string[], machine: LoggedMachine): void {
  const [meter, peak] = [join(machine.root, "meter.cjs"), join(machine.root, "peak")];
  writeFileSync(
    meter,
    `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`,
  );
  const cli = [process.execPath, "-r", meter, built("cli")];
  const costOf = (argv: readonly string[]): Cost => ({
    seconds: millisecondsOf(processOn(machine, argv)) / 1000,
    megabytes: Number(readFileSync(peak, "utf8")) / 1024,
  });
  const cost = (...args: string[]) => costOf([...cli, ...args]);
  const short = commands.filter((command) => command.length < 500);
  const replay = (count: number) => {
    const path = join(machine.root, "commands.jsonl");
    writeFileSync(path, jsonLines(Array.from({ length: count }, (_, index) => ({ command: commandAt(short, index) }))));
    return cost("replay", path);
  };
  const serve = (inputs: readonly object[], tool: string) => {
    const path = join(machine.root, "calls.jsonl");
    writeFileSync(path, jsonLines(inputs.map((input) => ({ tool, input, cwd: machine.workspace, session: "bench" }))));
    return costOf(["sh", "-c", '"$@" serve < "$0" > /dev/null', path, ...cli]);
  };
  const serveCalls = (count: number) =>
    serve(
      Array.from({ length: count }, (_, index) => ({ command: commandAt(short, index) })),
      "bash",
    );
  const serveLine = (bytes: number) => serve([{ path: "big.txt", content: "x".repeat(bytes) }], "write");
  const readLog = (count: number) => {
    rmSync(machine.folder, { recursive: true, force: true });
    for (let file = 0; file * ENTRIES_A_FILE < count; file++) {
      const entries = Array.from({ length: ENTRIES_A_FILE }, (_, index) =>
        entry({ command: commandAt(short, index + file), verdict: index % 50 ? "allow" : "deny" }),
      );
      machine.writeLog(`2027-01-04.${String(file).padStart(3, "0")}.jsonl`, jsonLines(entries));
    }
    return { log: cost("log", "--verdict", "deny"), report: cost("report"), gathered: cost("report", machine.folder) };
  };
  const [small, large] = [readLog(100_000), readLog(1_000_000)];
  const row = (name: string, size: number, first: Cost, second: Cost) => [
    name,
    ...[size, first.seconds, second.seconds, second.seconds / first.seconds, second.megabytes].map(figure),
  ];
  printTable(
    "Long input",
    ["", "Size", "s", "s at ten times the size", "Growth", "Peak MB"],
    [
      row("replay, commands", 10_000, replay(10_000), replay(100_000)),
      row("log --verdict deny, entries", 100_000, small.log, large.log),
      row("report, entries", 100_000, small.report, large.report),
      row("report FOLDER, entries", 100_000, small.gathered, large.gathered),
      row("serve, calls", 1000, serveCalls(1000), serveCalls(10_000)),
      row("serve, bytes in one call", 1_000_000, serveLine(1_000_000), serveLine(10_000_000)),
    ],
  );
}
