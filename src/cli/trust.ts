import type { Command } from "commander";
import {
  configPaths,
  parseConfig,
  readUserFile,
  revokeTrust,
  tighteningPart,
  trustFile,
  type Where,
} from "../config/index.ts";
import { createPolicy, printable } from "../policy/index.ts";
import { printJson } from "./terminal.ts";

const EXAMPLES = `
Read the file first. Trust ends when its text changes.

Examples:
  omx-policy trust
  omx-policy trust --revoke`;

/** Returns what comes into force. A broken file is not trusted. */
async function trustConfig(path: string, state: string, where: Where): Promise<readonly string[]> {
  const text = readUserFile(path);
  if (text === undefined) throw new Error(`there is no ${path} to trust.`);
  const config = parseConfig(text, path);
  await createPolicy({ ...where, rules: config.rules, programs: config.programs });
  trustFile(state, path, text);
  return tighteningPart(config, {}).held;
}

export function addTrust(program: Command): void {
  program
    .command("trust")
    .description("let this project's .omx-policy.json loosen the policy, as it reads now")
    .option("--revoke", "take the trust back")
    .option("--cwd <folder>", "a folder in the project (default: here)")
    .option("--workspace <folder>", "the project's root (default: the git root)")
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action(async ({ revoke = false, json, ...where }: Where & { revoke?: boolean; json?: boolean }) => {
      const { projectPath: path, folders } = configPaths(where);
      if (!path) throw new Error("this folder is not a workspace. Run it in a project.");
      if (revoke) revokeTrust(folders.state, path);
      const inForce = revoke ? [] : await trustConfig(path, folders.state, where);
      if (json) return printJson({ path, trusted: !revoke, inForce });
      const lines = [
        `${revoke ? "No longer trusted" : "Trusted"}: ${path}`,
        ...inForce.map((part) => `  now in force: ${part}`),
      ];
      process.stdout.write(`${lines.map(printable).join("\n")}\n`);
    });
}
