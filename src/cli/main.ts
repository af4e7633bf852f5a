#!/usr/bin/env node
import { runHook, runResident } from "./hook.ts";

const [entry = "", subcommand, ...rest] = process.argv.slice(1);
const asksForHelp = rest.length === 0 || rest.includes("--help") || rest.includes("-h");

// Hooks run before every tool call, so they do without the argument parser.
if (subcommand === "hook" && !asksForHelp) runHook(rest, entry);
else if (subcommand === "resident" && !asksForHelp) runResident(rest, entry);
else import("./program.ts").then(({ runProgram }) => runProgram(process.argv.slice(2)));
