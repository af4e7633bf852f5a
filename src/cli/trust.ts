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
import { readWorkflow, workflowPath } from "../hosts/workflows/runs/index.ts";
import { createPolicy, printable } from "../policy/index.ts";
import { printJson } from "./terminal.ts";

const EXAMPLES = `
Read the file first. Trust ends when its text changes.

Examples:
  omx-policy trust
  omx-policy trust --revoke`;

/** Returns what comes into force. A broken file is not trusted. */
async function trustConfig(path: string, text: string, state: string, where: Where): Promise<readonly string[]> {
  const config = parseConfig(text, path);
  await createPolicy({ ...where, rules: config.rules, programs: config.programs });
  trustFile(state, path, text);
  return tighteningPart(config, {}).held;
}

interface Trusted {
  readonly path: string;
  readonly inForce: readonly string[];
}

async function trustAll(path: string, workspace: string, state: string, where: Where): Promise<Trusted[]> {
  const [text, workflow] = [readUserFile(path), readWorkflow(workspace, state)];
  if (text === undefined && !workflow) throw new Error(`there is no ${path} to trust.`);
  const config = text === undefined ? [] : [{ path, inForce: await trustConfig(path, text, state, where) }];
  if (!workflow) return config;
  trustFile(state, workflow.path, workflow.frontMatter);
  return [...config, { path: workflow.path, inForce: workflow.checks.map(({ command }) => `the check ${command}`) }];
}

export function addTrust(program: Command): void {
  program
    .command("trust")
    .description(
      "let this project's .omx-policy.json loosen the policy, and its WORKFLOW.md run checks, as they read now",
    )
    .option("--revoke", "take the trust back")
    .option("--cwd <folder>", "a folder in the project (default: here)")
    .option("--workspace <folder>", "the project's root (default: the git root)")
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action(async ({ revoke = false, json, ...where }: Where & { revoke?: boolean; json?: boolean }) => {
      const { projectPath: path, folders } = configPaths(where);
      const { workspace, state } = folders;
      if (!path || !workspace) throw new Error("this folder is not a workspace. Run it in a project.");
      if (revoke) for (const file of [path, workflowPath(workspace)]) revokeTrust(state, file);
      const files = revoke ? [{ path, inForce: [] }] : await trustAll(path, workspace, state, where);
      if (json)
        return printJson({ path: files[0]?.path, trusted: !revoke, inForce: files.flatMap(({ inForce }) => inForce) });
      const lines = files.flatMap((file) => [
        `${revoke ? "No longer trusted" : "Trusted"}: ${file.path}`,
        ...file.inForce.map((part) => `  now in force: ${part}`),
      ]);
      process.stdout.write(`${lines.map(printable).join("\n")}\n`);
    });
}
