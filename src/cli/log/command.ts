import type { Command } from "commander";
import { findEntry, logFolder } from "../../audit/index.ts";
import { printable } from "../../policy/index.ts";
import { printJson } from "../terminal.ts";
import { entriesInLittleMemory } from "./entries.ts";
import { addFilters, DamageWarnings, type FilterOptions, parseCount, toFilter } from "./filters.ts";
import { Output } from "./output.ts";
import { entryDetails, entryLine } from "./text.ts";

interface LogOptions extends FilterOptions {
  readonly last?: number;
  readonly follow?: boolean;
  readonly json?: boolean;
}

const LAST_BEFORE_FOLLOWING = 10;

const EXAMPLES = `
Gates write the log; check does not. Entries are printed oldest first, in local time.

Examples:
  omx-policy log --verdict ask,deny --since 7d
  omx-policy log --host claude --follow
  omx-policy log -n 100 --json
  omx-policy log 7k2m9x4q`;

function showEntry(id: string, { json }: LogOptions): void {
  const entry = findEntry(id, {}, Number.POSITIVE_INFINITY);
  if (!entry) throw new Error(`No entry in ${logFolder()} has the id ${id}.`);
  if (json) printJson(entry);
  else process.stdout.write(entryDetails(entry));
}

async function listEntries({ last, follow, json, ...filters }: LogOptions): Promise<void> {
  const output = new Output(json);
  const warnings = new DamageWarnings();
  const entries = entriesInLittleMemory({
    ...toFilter(filters),
    last: last ?? (follow && !filters.since ? LAST_BEFORE_FOLLOWING : undefined),
    follow: follow ? output.closed : undefined,
    onDamage: warnings.add,
  });
  for await (const entry of entries) {
    await output.print(entry, entryLine);
    if (output.closed.aborted) return;
  }
  warnings.finish();
  if (output.rows === 0 && !json) process.stderr.write(`No matching entries in ${printable(logFolder())}.\n`);
}

export function addLog(program: Command): void {
  addFilters(program.command("log"))
    .description("list the decisions that gates have made")
    .argument("[id]", "show this one entry in full")
    .option("-n, --last <count>", "only the newest entries (default: all, or 10 with --follow)", parseCount)
    .option("-f, --follow", "keep printing new entries")
    .option("--json", "print one JSON object a line")
    .addHelpText("after", EXAMPLES)
    .action((id: string | undefined, options: LogOptions) =>
      id === undefined ? listEntries(options) : showEntry(id, options),
    );
}
