import type { Command } from "commander";
import { approvalStore } from "../hosts/gate/index.ts";
import { foldersOf, printable, projectOf } from "../policy/index.ts";
import { printJson } from "./terminal.ts";

const EXAMPLES = `
When you approve a call whose prompt says that it will be remembered, the gate stops asking about its key.

Examples:
  omx-policy approvals
  omx-policy approvals --revoke program:bd`;

function run({ revoke, json }: { revoke?: string; json?: boolean }): void {
  const { state, workspace } = foldersOf({});
  if (!workspace) throw new Error("approvals belong to a project. Run this in one.");
  const project = projectOf(workspace);
  const print = (lines: readonly string[]) => process.stdout.write(`${lines.map(printable).join("\n")}\n`);
  if (revoke !== undefined) {
    if (!approvalStore().revoke(state, project, revoke))
      throw new Error(`${revoke} is not remembered for ${project}. omx-policy approvals lists the keys.`);
    if (json) printJson({ project, revoked: revoke });
    else print([`Revoked ${revoke} for ${project}.`]);
    return;
  }
  const found = approvalStore().list(state, project);
  const lines = found.map(
    ({ key, time, conversation }) => `${time.slice(0, 10)}  ${conversation ? "conversation" : "project     "}  ${key}`,
  );
  if (json) printJson(found);
  else print(lines.length > 0 ? lines : [`Nothing is remembered for ${project}.`]);
}

export function addApprovals(program: Command): void {
  program
    .command("approvals")
    .description("list what you have approved once for this project, or revoke it")
    .option("--revoke <key>", "ask about this again")
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action(run);
}
