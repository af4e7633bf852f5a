#!/usr/bin/env node
import { startBriefly } from "./brief.ts";
import { runHook, runResident } from "./hook.ts";

const [entry = "", subcommand, ...rest] = process.argv.slice(1);
const asksForHelp = rest.length === 0 || rest.includes("--help") || rest.includes("-h");

async function runCommand(): Promise<void> {
  // If that fails, the command meets the same error and reports it.
  if (subcommand === "check" || subcommand === "explain") await startBriefly().catch(() => {});
  const { runProgram } = await import("./program.ts");
  await runProgram(process.argv.slice(2));
}

// Hooks run before every tool call, so they do without the argument parser.
if (subcommand === "hook" && !asksForHelp) runHook(rest, entry);
else if (subcommand === "resident" && !asksForHelp) runResident(rest, entry);
else runCommand();
