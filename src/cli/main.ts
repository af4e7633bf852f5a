#!/usr/bin/env node
import { loadBriefly } from "./brief.ts";
import { runHook, runResident } from "./hook.ts";

const [entry = "", subcommand, ...rest] = process.argv.slice(1);
const asksForHelp = rest.length === 0 || rest.includes("--help") || rest.includes("-h");

async function runCommand(): Promise<void> {
  const load = () => import("./program.ts");
  // If loading briefly fails, the command meets the same error and reports it.
  const { runProgram } = await (subcommand === "check" || subcommand === "explain"
    ? loadBriefly(load, !rest.includes("powershell")).catch(load)
    : load());
  await runProgram(process.argv.slice(2));
}

// Hooks run before every tool call, so they do without the argument parser.
if (subcommand === "hook" && !asksForHelp) runHook(rest, entry);
else if (subcommand === "resident" && !asksForHelp) runResident(rest, entry);
else runCommand();
