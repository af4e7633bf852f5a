import { type Command, Option } from "commander";
import { LIMITS } from "../parser/index.ts";
import { type Options, PROFILES, SHELLS } from "../policy/index.ts";

export type CommandOptions = Pick<Options, "shell" | "profile" | "cwd" | "workspace"> & { readonly json?: boolean };

/** The options of a subcommand that judges commands. `start` says where they start by default. */
export const addJudgingOptions = (command: Command, start: string): Command =>
  command
    .option("--json", "print JSON")
    .addOption(new Option("--shell <shell>", "the shell that would run it (default: bash)").choices(SHELLS))
    .addOption(new Option("--profile <profile>", "who would run it (default: default)").choices(PROFILES))
    .option("--cwd <folder>", `where it would start (default: ${start})`)
    .option("--workspace <folder>", "the folder it may change (default: the git root above the start)");

/** The argument and options of a subcommand that judges one command. */
export const addCommandInput = (command: Command): Command =>
  addJudgingOptions(command, "the workspace if named, else here").argument(
    "<command>",
    "the command as one quoted argument, or - to read it from standard input",
  );

export async function readCommand(argument: string): Promise<string> {
  if (argument !== "-") return argument;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    // The verdict is settled past the limit, and the input may never end.
    if (size > 2 * LIMITS.commandBytes) break;
  }
  return new TextDecoder().decode(Buffer.concat(chunks)).replaceAll("\r\n", "\n");
}
