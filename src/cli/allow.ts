import { posix, sep } from "node:path";
import type { Command } from "commander";
import { type AuditEntry, useOf } from "../audit/index.ts";
import { type Config, parseConfig, trustFile } from "../config/index.ts";
import { applyChange, jsonChange, planChanges } from "../hosts/adapters/setup/index.ts";
import { printable, type ToolUse, type UserRule } from "../policy/index.ts";
import { configuredPolicy } from "./configured.ts";
import { findRefusal } from "./refused.ts";
import { reachOf, remedyFor, ruleLines } from "./remedy.ts";
import { printJson } from "./terminal.ts";

interface AllowOptions {
  readonly project?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

const EXAMPLES = `
The id is in the refusal, and in omx-policy log. A rule for a command holds only in the folder where the command ran.

Examples:
  omx-policy allow 7kq2m9xd
  omx-policy allow --dry-run 7kq2m9xd`;

function noRule({ id, fingerprint, rule }: AuditEntry, why: string): Error {
  const once = fingerprint && rule !== "policy-change" ? ` \`omx-policy allow-once ${id}\` lets it through once.` : "";
  return new Error(`no rule was added for ${id}. ${why}${once}`);
}

function loggedCall(entry: AuditEntry): ToolUse {
  if (entry.effects.every(({ verdict }) => verdict === "allow"))
    throw noRule(entry, `No rule lifts a refusal under ${entry.rule}: ${entry.reason}`);
  if (entry.redacted) throw noRule(entry, "Its command is redacted in the log, and a rule must not hold the secret.");
  const use = useOf(entry);
  if (typeof use === "string") throw noRule(entry, `It cannot be judged again: ${use}.`);
  return use;
}

/** Writing the project's file trusts it anew, which must bring nothing else into force. */
function projectFile({ projectPath, notice }: Config): string {
  if (!projectPath) throw new Error("the call was made in no project. Leave out --project.");
  if (notice)
    throw new Error(`${projectPath} is not trusted. Read it and run omx-policy trust, or leave out --project.`);
  return projectPath;
}

/** A project's file is shared, so its folders start at the workspace. */
const portable = (rule: UserRule, workspace = ""): UserRule =>
  rule.cwd ? { ...rule, cwd: posix.relative(workspace.replaceAll(sep, "/"), rule.cwd) || "." } : rule;

async function allow(id: string, { project, dryRun, json }: AllowOptions): Promise<void> {
  const entry = findRefusal(id);
  const use = loggedCall(entry);
  const { command, cwd, workspace, profile, shell } = entry;
  // If the gate saw no work at stake, the files were the agent's own, and need no rule.
  const since = entry.effects.some(({ rule }) => rule === "discard-work") ? undefined : 0;
  const { policy, config } = await configuredPolicy({ cwd, workspace, shell, since });
  const path = project ? projectFile(config) : config.userPath;

  const { rules: needed, obstacles } = remedyFor(command, policy.decideTool(use, { profile }));
  if (obstacles.length > 0) throw noRule(entry, obstacles.join(" "));
  const after = policy.decideTool(use, { profile, rules: [...(config.options.rules ?? []), ...needed] });
  if (after.verdict !== "allow") throw noRule(entry, `It would still be stopped: ${after.reason}`);

  const rules = project ? needed.map((rule) => portable(rule, config.folders.workspace)) : needed;
  const [change] = planChanges([
    jsonChange(path, (file) => {
      for (const rule of rules) file.set(["rules", -1], rule);
      parseConfig(file.text, path);
    }),
  ]);
  if (change?.after && !dryRun) {
    applyChange(change);
    if (project) trustFile(config.folders.state, path, change.after);
  }

  if (json)
    return printJson({ id, command, cwd, path, rules, reach: rules.map(reachOf), written: !!change && !dryRun });
  const call = [`  ${printable(command)}`];
  const lines = change
    ? [
        `${dryRun ? "Would add" : "Added"} to "rules" in ${printable(path)}:`,
        ...ruleLines(rules),
        `This call ${dryRun ? "would then pass" : "now passes"}, for sub-agents and in plan mode too:`,
        ...call,
      ]
    : ["Nothing was added. Judged here under the present config, this call passes:", ...call];
  process.stdout.write(`${lines.join("\n")}\n`);
}

export function addAllow(program: Command): void {
  program
    .command("allow")
    .description("add the narrowest rule that lets a refused call through from now on")
    .argument("<id>", "the id of the refusal")
    .option("--project", "add it to the project's .omx-policy.json instead of your own config")
    .option("--dry-run", "show the rule without adding it")
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action(allow);
}
