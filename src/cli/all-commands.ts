import type { Command } from "commander";
import { hostsWith } from "../hosts/adapters/index.ts";
import { addAllow } from "./allow.ts";
import { addAllowOnce } from "./allow-once.ts";
import { addApprovals } from "./approvals.ts";
import { addCheck } from "./check.ts";
import { addDoctor } from "./doctor.ts";
import { addExplain } from "./explain.ts";
import { addInit } from "./init.ts";
import { addInstall } from "./install.ts";
import { addLog } from "./log/index.ts";
import { runProgram } from "./program.ts";
import { addReplay } from "./replay/index.ts";
import { addReport } from "./report/index.ts";
import { addRun } from "./run.ts";
import { addServe } from "./serve/index.ts";
import { addTest } from "./test/index.ts";
import { addTrust } from "./trust.ts";
import { addUndo } from "./undo.ts";

/** It is listed for its help. With a host, main.ts runs it. */
function addHook(program: Command): void {
  program
    .command("hook <host>")
    .description(`answer one event of a host (${hostsWith("hook")}), from standard input`)
    .addHelpText(
      "after",
      "\nA host runs this before each tool call.\n\nExample:\n  omx-policy hook claude < event.json",
    );
}

export const COMMANDS = [
  addCheck,
  addExplain,
  addTest,
  addInstall,
  addDoctor,
  addInit,
  addTrust,
  addAllow,
  addAllowOnce,
  addUndo,
  addApprovals,
  addRun,
  addLog,
  addReplay,
  addReport,
  addServe,
  addHook,
];

export const run = (argv: readonly string[]): Promise<void> => runProgram(argv, COMMANDS);
