import { Argument, type Command } from "commander";
import { hostSetups } from "../hosts/index.ts";
import { currentSite, install, type PlannedChange, type SetupResult, uninstall } from "../hosts/setup/index.ts";
import { printable } from "../policy/index.ts";
import { printJson } from "./terminal.ts";

export const hostArgument = (spelling: string, description: string): Argument =>
  new Argument(spelling, description).choices(hostSetups().map(({ name }) => name));

const actionOf = ({ before, after }: PlannedChange) =>
  before === undefined ? "create" : after === undefined ? "delete" : "update";

/** Only the lines that differ, since the rest of a settings file may hold keys. */
function changedLines({ before = "", after = "" }: PlannedChange): string[] {
  const linesOf = (text: string): string[] => text.match(/[^\r\n]+/g) ?? [];
  const [old, now] = [linesOf(before), linesOf(after)];
  while (old.length > 0 && old[0] === now[0]) for (const lines of [old, now]) lines.shift();
  while (old.length > 0 && old.at(-1) === now.at(-1)) for (const lines of [old, now]) lines.pop();
  return [...old.map((line) => `- ${line}`), ...now.map((line) => `+ ${line}`)].map((line) =>
    line.replaceAll("\t", "  "),
  );
}

function describe({ changes, copiedTo }: SetupResult, dryRun: boolean): string[] {
  const done = { create: "Created", update: "Updated", delete: "Deleted" };
  return [
    ...(copiedTo ? [`${dryRun ? "Would copy" : "Copied"} the package to ${copiedTo}`] : []),
    ...changes.flatMap((change) =>
      dryRun
        ? [`Would ${actionOf(change)} ${change.path}`, ...changedLines(change)]
        : `${done[actionOf(change)]} ${change.path}`,
    ),
  ];
}

const COMMANDS = [
  { name: "install", act: install, about: "put the guard before a host's tool calls", already: "Already installed" },
  { name: "uninstall", act: uninstall, about: "take the guard out of a host", already: "Not installed" },
];

export function addInstall(program: Command): void {
  for (const { name, act, about, already } of COMMANDS)
    program
      .command(name)
      .description(about)
      .addArgument(hostArgument("<host>", "the agent's program"))
      .option("--dry-run", "show the changes and make none")
      .option("--json", "print JSON")
      .addHelpText("after", `\nExamples:\n  omx-policy ${name} grok\n  omx-policy ${name} claude --dry-run`)
      .action((host: string, { dryRun = false, json }: { dryRun?: boolean; json?: boolean }) => {
        for (const setup of hostSetups().filter((one) => one.name === host)) {
          const result = act(setup, currentSite(), dryRun);
          const nextStep = act === install && !dryRun ? setup.nextStep : undefined;
          const changes = result.changes.map((change) => ({ path: change.path, action: actionOf(change) }));
          if (json) return printJson({ host, dryRun, ...result, changes, nextStep });
          const lines = [
            ...describe(result, dryRun),
            ...(changes.length === 0 ? [`${already} in ${setup.title}.`] : []),
            ...(nextStep ? [nextStep, "Check it with `omx-policy doctor`."] : []),
          ];
          process.stdout.write(`${lines.map(printable).join("\n")}\n`);
        }
      });
}
