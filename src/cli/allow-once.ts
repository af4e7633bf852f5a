import type { Command } from "commander";
import { GRANT_MINUTES, grantOnce } from "../config/index.ts";
import { foldersOf, printable } from "../policy/index.ts";
import { findRefusal } from "./refused.ts";
import { FINAL } from "./remedy.ts";
import { printJson } from "./terminal.ts";

const EXAMPLES = `
The id is in the refusal, and in omx-policy log. The same call, from the same folder, then passes once within
${GRANT_MINUTES} minutes.

Example:
  omx-policy allow-once 7kq2m9xd`;

export function addAllowOnce(program: Command): void {
  program
    .command("allow-once")
    .description("let one refused call through, once")
    .argument("<id>", "the id of the refusal")
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action((id: string, { json }: { json?: boolean }) => {
      const { command, cwd, reason, fingerprint, rule } = findRefusal(id);
      if (!fingerprint && rule.startsWith("managed:")) throw new Error(`${id} cannot be let through. ${FINAL}`);
      if (!fingerprint || !/^[\da-f]{64}$/.test(fingerprint)) throw new Error(`${id} cannot be let through: ${reason}`);
      const expires = grantOnce(foldersOf({}).state, fingerprint);
      if (json) return printJson({ id, command, cwd, expires });
      const lines = [`Allowed once, within ${GRANT_MINUTES} minutes, in ${cwd}:`, `  ${command}`, reason];
      process.stdout.write(`${lines.map(printable).join("\n")}\n`);
    });
}
