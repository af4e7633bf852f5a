import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Command } from "commander";
import type { AuditEntry, ReadOptions } from "../../audit/index.ts";
import { printable } from "../../policy/index.ts";
import {
  addFilters,
  counted,
  DamageWarnings,
  entriesInLittleMemory,
  type FilterOptions,
  localTime,
  parseCount,
  toFilter,
} from "../log/index.ts";
import { printJson } from "../terminal.ts";
import { Repeats, readGathered } from "./gathered.ts";
import { renderPage } from "./page.ts";
import { ReportBuilder } from "./summary.ts";

interface ReportOptions extends FilterOptions {
  readonly output?: string;
  readonly last: number;
  readonly json?: boolean;
}

const DEFAULT_FILE = "omx-policy-report.html";

const EXAMPLES = `
The page loads nothing from the network. It holds commands and paths, so read it before you share it.

Examples:
  omx-policy report
  omx-policy report --since 7d --host codex -o week.html
  omx-policy report --json --last 0
  omx-policy report ana.jsonl ben.jsonl logs/`;

const describeFilters = (filters: FilterOptions): string =>
  Object.entries(filters)
    .map(([name, value]) => `${name} ${value instanceof Date ? localTime(value.getTime()) : value.join(" or ")}`)
    .join(", ");

/** An earlier report may be replaced, and nothing else. */
function checkTarget(file: string): void {
  if (!existsSync(dirname(file))) throw new Error(`${file} cannot be written, since its folder does not exist.`);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isFile() && stats.size > 0 && !readFileSync(file).includes("<title>omx-policy report</title>"))
    throw new Error(`${file} is not an earlier report, and was left as it is.`);
}

async function addEntries(builder: ReportBuilder, paths: readonly string[], options: ReadOptions): Promise<void> {
  const isOwnLog = paths.length === 0;
  // A later copy of an ask may know its outcome, where the first did not.
  const [seen, seenWithOutcome] = [new Repeats(), new Repeats()];
  const isNew = (entry: AuditEntry, among: Repeats) => isOwnLog || !among.has(entry);
  const take = (entry: AuditEntry) => {
    if (isNew(entry, seen)) builder.add(entry);
    if (entry.verdict === "ask" && entry.ran !== undefined && isNew(entry, seenWithOutcome))
      builder.addOutcome(entry.ran);
  };
  if (isOwnLog) for await (const entry of entriesInLittleMemory(options)) take(entry);
  else await readGathered(paths, options, take);
}

async function report(paths: readonly string[], { output, last, json, ...filters }: ReportOptions): Promise<void> {
  const builder = new ReportBuilder(last);
  const warnings = new DamageWarnings();
  await addEntries(builder, paths, { ...toFilter(filters), newestFilesFirst: true, onDamage: warnings.add });
  warnings.finish();
  const summary = builder.finish(warnings.count);
  if (json && output === "-") throw new Error("--json and --output - both need standard output.");
  if (output === "-") process.stdout.write(renderPage(summary, describeFilters(filters)));
  else if (output !== undefined || !json) {
    const file = resolve(output ?? DEFAULT_FILE);
    checkTarget(file);
    writeFileSync(file, renderPage(summary, describeFilters(filters)), { mode: 0o600 });
    if (!json) process.stdout.write(`Wrote ${counted(summary.total, "decision")} to ${printable(file)}\n`);
  }
  if (json) printJson(summary);
}

export function addReport(program: Command): void {
  addFilters(program.command("report"))
    .description("sum up the log in one HTML page")
    .argument("[files...]", "log files or folders from any machines, or - for standard input (default: your own log)")
    .option("-o, --output <file>", `where to write the page, or - for standard output (default: ${DEFAULT_FILE})`)
    .option("-n, --last <count>", "how many of the newest entries of each verdict to list", parseCount, 1000)
    .option("--json", "print the page's data; no page is written unless --output names one")
    .addHelpText("after", EXAMPLES)
    .action(report);
}
