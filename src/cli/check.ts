import type { Command } from "commander";
import { strayFiles } from "../config/index.ts";
import type { Verdict } from "../policy/index.ts";
import { addCommandInput, type CommandOptions, readCommand } from "./command-input.ts";
import { configuredPolicy, printNote } from "./configured.ts";
import { formatDecision } from "./decision-text.ts";
import { printJson } from "./terminal.ts";

export const EXIT_CODES: Readonly<Record<Verdict, number>> = { allow: 0, ask: 1, deny: 2 };

/** `doctor` looks further. */
const MAX_FOLDERS = 100;

const EXAMPLES = `
The command is only read, never run. Exit status: 0 allow, 1 ask, 2 deny, 3 error.

Examples:
  omx-policy check 'cd src && rm -rf ../../other'
  omx-policy check --profile read-only --json 'npm test'
  omx-policy check - < script.sh`;

export function addCheck(program: Command): void {
  addCommandInput(program.command("check"))
    .description("judge one command")
    .addHelpText("after", EXAMPLES)
    .action(async (argument: string, { json, ...options }: CommandOptions) => {
      const command = await readCommand(argument);
      const { policy, config } = await configuredPolicy(options);
      for (const stray of strayFiles(config, options.cwd ?? ".", MAX_FOLDERS)) printNote(stray);
      if (config.observes) printNote("The config is in observe mode, so a gate may only log this verdict.");
      const decision = policy.decide(command);
      process.exitCode = EXIT_CODES[decision.verdict];
      if (json) printJson(decision);
      else process.stdout.write(formatDecision(command, decision));
    });
}
