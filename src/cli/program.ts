import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { printable } from "../policy/index.ts";
import { addAllowOnce } from "./allow-once.ts";
import { addCheck } from "./check.ts";
import { addDoctor } from "./doctor.ts";
import { addExplain } from "./explain.ts";
import { addInit } from "./init.ts";
import { addInstall } from "./install.ts";
import { addLog } from "./log/index.ts";
import { addReplay } from "./replay/index.ts";
import { addReport } from "./report/index.ts";
import { addRun } from "./run.ts";
import { addTrust } from "./trust.ts";

/** 0, 1 and 2 are verdicts, so no failure may end with one of them. */
const EXIT_ERROR = 3;

const printableLines = (text: string): string => text.split("\n").map(printable).join("\n");

export async function runProgram(argv: readonly string[]): Promise<void> {
  // A reader such as `head` may leave early; the exit status still gives the verdict.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = EXIT_ERROR;
  });
  const program = new Command("omx-policy")
    .description("Decides whether an AI agent's shell command may run, from what it would do and where.")
    .version(version)
    .configureOutput({ outputError: (message, write) => write(printableLines(message)) })
    .exitOverride();
  addCheck(program);
  addExplain(program);
  addInstall(program);
  addDoctor(program);
  addInit(program);
  addTrust(program);
  addAllowOnce(program);
  addRun(program);
  addLog(program);
  addReplay(program);
  addReport(program);
  // It is listed for its help. With a host, main.ts runs it.
  program
    .command("hook <host>")
    .description("answer one event of grok, claude, codex or gemini, from standard input")
    .addHelpText(
      "after",
      "\nA host runs this before each tool call.\n\nExample:\n  omx-policy hook claude < event.json",
    );
  try {
    await program.parseAsync(argv, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError))
      process.stderr.write(`error: ${printableLines(error instanceof Error ? error.message : String(error))}\n`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_ERROR;
  }
}
