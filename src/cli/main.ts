#!/usr/bin/env node
import /* defer */ * as all from "./all-commands.ts";
import { runBriefly } from "./brief.ts";
import { runHook, runResident } from "./hook.ts";
import /* defer */ * as judging from "./judging-commands.ts";

const [entry = "", subcommand, ...rest] = process.argv.slice(1);
const asksForHelp = rest.length === 0 || rest.includes("--help") || rest.includes("-h");

async function runCommand(): Promise<void> {
  const isJudging = subcommand === "check" || subcommand === "explain";
  if (isJudging) runBriefly();
  const { run } = isJudging ? judging : all;
  await run(process.argv.slice(2));
}

// Hooks run before every tool call, so they do without the argument parser.
if (subcommand === "hook" && !asksForHelp) runHook(rest, entry);
else if (subcommand === "resident" && !asksForHelp) runResident(rest, entry);
else runCommand();
