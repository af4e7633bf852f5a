// Times the built package beside its peers. Commands are only judged, never run.
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { Argument, Command } from "commander";
import { makeLoggedMachine } from "../fixtures/audit/index.ts";
import { accuracy } from "./accuracy.ts";
import { bulk } from "./bulk.ts";
import { chartOf } from "./chart.ts";
import { loadCorpora } from "./corpora.ts";
import { features } from "./features.ts";
import type { Panel } from "./measure.ts";
import { processes } from "./processes.ts";
import { repository } from "./repository.ts";
import { runs } from "./runs.ts";
import { scale } from "./scale.ts";
import { undo } from "./undo.ts";
import { warmDecisions } from "./warm.ts";

const PARTS = ["warm", "accuracy", "features", "processes", "bulk", "repository", "undo", "runs", "scale"];

const cli = new Command("bench")
  .addArgument(new Argument("[parts...]", "what to measure").choices(PARTS).default(PARTS, "all"))
  .option("--corpus <files...>", "JSON Lines of { command, expect? }, in place of the project's fixtures", [])
  .option("--chart <file>", "write the headline times as SVG")
  .option("--baseline <folder>", "another build of this package, for the parts undo and runs")
  .parse();
const { corpus, chart, baseline } = cli.opts<{ corpus: string[]; chart?: string; baseline?: string }>();
const isChosen = (part: string): boolean => cli.processedArgs[0].includes(part);

const machine = makeLoggedMachine();
// The peers find their config and logs through the environment.
Object.assign(process.env, machine.options.env);
try {
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, ${process.platform}, Node ${process.version}`);
  const corpora = await loadCorpora(corpus, machine);
  const panels: Panel[] = isChosen("warm") ? await warmDecisions(corpora, machine) : [];
  if (isChosen("accuracy")) await accuracy(corpora, machine);
  if (isChosen("features")) await features(machine);
  if (isChosen("processes")) panels.push(await processes(machine));
  if (isChosen("bulk"))
    bulk(
      corpora.flatMap(({ cases }) => cases.map(({ command }) => command)),
      machine,
    );
  if (isChosen("repository")) await repository();
  if (isChosen("undo")) await undo(baseline);
  if (isChosen("runs")) await runs(baseline);
  if (isChosen("scale")) await scale();
  if (chart) writeFileSync(chart, chartOf(panels));
} finally {
  machine.remove();
}
