#!/usr/bin/env node
import /* defer */ * as all from "./all-commands.ts";
import { loadBriefly } from "./brief.ts";
import { runHook, runResident } from "./hook.ts";
import /* defer */ * as judging from "./judging-commands.ts";

const [entry = "", subcommand, ...rest] = process.argv.slice(1);
const asksForHelp = rest.length === 0 || rest.includes("--help") || rest.includes("-h");

async function runCommand(): Promise<void> {
  const load = () => judging.run;
  // If loading briefly fails, the command meets the same error and reports it.
  const run =
    subcommand === "check" || subcommand === "explain"
      ? await loadBriefly(load, !rest.includes("powershell")).catch(load)
      : all.run;
  await run(process.argv.slice(2));
}

// Hooks run before every tool call, so they do without the argument parser.
if (subcommand === "hook" && !asksForHelp) runHook(rest, entry);
else if (subcommand === "resident" && !asksForHelp) runResident(rest, entry);
else runCommand();
