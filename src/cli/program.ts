import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { reportFault } from "../debug.ts";
import { printable } from "../policy/index.ts";

/** 0, 1 and 2 are verdicts, so no failure may end with one of them. */
const EXIT_ERROR = 3;

const printableLines = (text: string): string => text.split("\n").map(printable).join("\n");

export async function runProgram(
  argv: readonly string[],
  commands: readonly ((program: Command) => void)[],
): Promise<void> {
  // A reader such as `head` may leave early; the exit status still gives the verdict.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = EXIT_ERROR;
  });
  const program = new Command("omx-policy")
    .description("Decides whether an AI agent's shell command may run, from what it would do and where.")
    .version(version)
    // Otherwise a judged command that starts with -V would print the version and exit with 0, which means allow.
    .enablePositionalOptions()
    .configureOutput({ outputError: (message, write) => write(printableLines(message)) })
    .exitOverride();
  for (const add of commands) add(program);
  try {
    await program.parseAsync(argv, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) {
      process.stderr.write(`error: ${printableLines(reportFault(error))}\n`);
    }
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_ERROR;
  }
}
