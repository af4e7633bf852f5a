import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { readConfig } from "../config/index.ts";
import type { Workspace } from "../hosts/workflows/index.ts";
import {
  approveRun,
  cancelRun,
  type RunKind,
  type RunStatus,
  resumeRun,
  startRun,
  statusesIn,
  statusLines,
} from "../hosts/workflows/runs/index.ts";
import { printable } from "../policy/index.ts";
import { printJson } from "./terminal.ts";

const EXAMPLES = `
A run keeps the next agent session in this workspace working until its check has really passed.

Examples:
  omx-policy run start --goal "Fix the date parser"
  omx-policy run start --goal "Fix the types" --verify "npm run typecheck"
  omx-policy run start --kind lifecycle --goal "Add CSV export"
  omx-policy run status
  omx-policy run approve`;

interface Flags {
  readonly cwd?: string;
  readonly json?: boolean;
}

interface StartFlags extends Flags {
  readonly goal: string[];
  readonly verify?: string[];
  readonly kind?: RunKind;
  readonly research?: boolean;
  readonly plan?: string;
  readonly maxRounds?: number;
  readonly maxTokens?: number;
  readonly maxMinutes?: number;
}

function workspaceOf({ cwd }: Flags): Workspace {
  const config = readConfig({ cwd });
  const { workspace } = config.folders;
  if (!workspace) throw new Error("this folder is not a workspace. Run it in a project.");
  return { workspace, config };
}

function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.map(printable).join("\n")}\n`);
}

const show = (status: RunStatus, { json }: Flags): void => (json ? printJson(status) : printLines(statusLines(status)));

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function count(text: string): number {
  if (!/^[1-9]\d{0,11}$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

async function start({ goal, plan, maxMinutes, ...flags }: StartFlags): Promise<void> {
  const request = {
    goals: goal,
    plan: plan && resolve(flags.cwd ?? "", plan),
    maxDurationMs: maxMinutes && maxMinutes * 60_000,
  };
  const { warnings, ...status } = await startRun(workspaceOf(flags), { ...flags, ...request });
  for (const warning of warnings) process.stderr.write(`${printable(warning)}\n`);
  show(status, flags);
}

function status(flags: Flags): void {
  const all = statusesIn(workspaceOf(flags), { looksAtTests: true });
  const open = all.filter((run) => run.status !== "done" && run.status !== "cancelled");
  const lines = (open.length > 0 ? open : all.slice(0, 1)).flatMap(statusLines);
  if (flags.json) printJson(all);
  else printLines(lines.length > 0 ? lines : ["This workspace has no run."]);
}

const ORDERS = [
  ["approve", "approve the plan that `run status` shows", approveRun],
  ["cancel", "end a run without finishing it", cancelRun],
  ["resume", "give a run fresh budgets, and hand it to the session that next gets a prompt", resumeRun],
] as const;

export function addRun(program: Command): void {
  const run = program
    .command("run")
    .description("keep an agent working until there is evidence")
    .addHelpText("after", EXAMPLES);
  const subcommand = (usage: string, description: string) =>
    run
      .command(usage)
      .description(description)
      .option("--cwd <folder>", "a folder in the project (default: here)")
      .option("--json", "print JSON");
  subcommand("start", "start a run for the next session in this workspace")
    .requiredOption("--goal <text>", "what is to be done; repeat it for several goals", repeated)
    .option(
      "--verify <command>",
      "a command that has to pass; repeat it for several (default: the project's tests)",
      repeated,
    )
    .option("--kind <kind>", "loop, autopilot or lifecycle (default: loop)")
    .option("--research", "nothing has to change")
    .option("--plan <file>", "a Markdown file whose checkboxes have to be ticked")
    .option("--max-rounds <count>", "how often the agent is sent back (default: 50)", count)
    .option("--max-tokens <count>", "a token budget, on hosts that report usage", count)
    .option("--max-minutes <count>", "a time budget", count)
    .action(start);
  subcommand("status", "show the open runs, or the last one").action(status);
  for (const [name, description, order] of ORDERS)
    subcommand(`${name} [id]`, description).action((id: string | undefined, flags: Flags) =>
      show(order(workspaceOf(flags), id), flags),
    );
}
