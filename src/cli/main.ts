#!/usr/bin/env node
import { loadBriefly } from "./brief.ts";
import { runHook, runResident } from "./hook.ts";

const [entry = "", subcommand, ...rest] = process.argv.slice(1);
const asksForHelp = rest.length === 0 || rest.includes("--help") || rest.includes("-h");

async function runCommand(): Promise<void> {
  const judging = () => import("./judging-commands.ts");
  // If loading briefly fails, the command meets the same error and reports it.
  const { run } = await (subcommand === "check" || subcommand === "explain"
    ? loadBriefly(judging, !rest.includes("powershell")).catch(judging)
    : import("./all-commands.ts"));
  await run(process.argv.slice(2));
}

// Hooks run before every tool call, so they do without the argument parser.
if (subcommand === "hook" && !asksForHelp) runHook(rest, entry);
else if (subcommand === "resident" && !asksForHelp) runResident(rest, entry);
else runCommand();
