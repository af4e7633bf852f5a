import type { Command } from "commander";
import type { Verdict } from "../policy/index.ts";
import { addCommandInput, type CommandOptions, readCommand } from "./command-input.ts";
import { configuredPolicy } from "./configured.ts";
import { formatDecision } from "./decision-text.ts";
import { printJson } from "./terminal.ts";

export const EXIT_CODES: Readonly<Record<Verdict, number>> = { allow: 0, ask: 1, deny: 2 };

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
      const decision = (await configuredPolicy(options)).policy.decide(command);
      process.exitCode = EXIT_CODES[decision.verdict];
      if (json) printJson(decision);
      else process.stdout.write(formatDecision(command, decision));
    });
}
