import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Command } from "commander";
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
  omx-policy report --json --last 0`;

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

async function report({ output, last, json, ...filters }: ReportOptions): Promise<void> {
  const builder = new ReportBuilder(last);
  const warnings = new DamageWarnings();
  const entries = entriesInLittleMemory({ ...toFilter(filters), newestFilesFirst: true, onDamage: warnings.add });
  for await (const entry of entries) builder.add(entry);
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
    .option("-o, --output <file>", `where to write the page, or - for standard output (default: ${DEFAULT_FILE})`)
    .option("-n, --last <count>", "how many of the newest entries of each verdict to list", parseCount, 1000)
    .option("--json", "print the page's data; no page is written unless --output names one")
    .addHelpText("after", EXAMPLES)
    .action(report);
}
