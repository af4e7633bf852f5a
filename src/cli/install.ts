import { Argument, type Command } from "commander";
import { HOSTS, hostsWith } from "../hosts/adapters/index.ts";
import {
  currentSite,
  type HostSetup,
  install,
  type PlannedChange,
  type SetupOptions,
  type SetupResult,
  uninstall,
} from "../hosts/adapters/setup/index.ts";
import { printable } from "../policy/index.ts";
import { printJson } from "./terminal.ts";

export const hostArgument = (spelling: string, description: string): Argument =>
  new Argument(spelling, description).choices(HOSTS.map(({ name }) => name));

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

function setupFor(name: string, isPreset: boolean): HostSetup {
  const setup = HOSTS.find((host) => host.name === name)?.[isPreset ? "preset" : "setup"];
  if (!setup) throw new Error(`--preset is only for ${hostsWith("preset")}.`);
  return setup();
}

type Flags = SetupOptions & { readonly json?: boolean; readonly preset?: boolean };

function addSetupCommand(
  program: Command,
  name: string,
  act: typeof install,
  closing: (setup: HostSetup, result: SetupResult) => string[],
): Command {
  return program
    .command(name)
    .addArgument(hostArgument("<host>", "the agent's program"))
    .option("--dry-run", "show the changes and make none")
    .option("--json", "print JSON")
    .addHelpText("after", `\nExamples:\n  omx-policy ${name} grok\n  omx-policy ${name} claude --dry-run`)
    .action((host: string, { json, dryRun = false, preset = false, ...options }: Flags) => {
      const setup = setupFor(host, preset);
      const result = act(setup, currentSite(), { ...options, dryRun });
      const changes = result.changes.map((change) => ({ path: change.path, action: actionOf(change) }));
      const lines = [...describe(result, dryRun), ...closing(setup, result)];
      if (json) printJson({ host, dryRun, ...result, changes });
      else process.stdout.write(`${lines.map(printable).join("\n")}\n`);
    });
}

export function addInstall(program: Command): void {
  addSetupCommand(program, "install", install, ({ title, nextStep }, { changes, problems }) => [
    ...(changes.length === 0 ? [`Already installed in ${title}.`] : []),
    ...(problems ?? []).map((text) => `Not enforced yet: ${text}`),
    ...(problems ? [`${nextStep} Check it with \`omx-policy doctor\`.`] : []),
  ])
    .description("put the guard before a host's tool calls")
    .option("--resident", `answer from a process that stays warm (${hostsWith("hook")})`)
    .option("--preset", `also add or update the lifecycle preset (${hostsWith("preset")})`);
  addSetupCommand(program, "uninstall", uninstall, ({ title }, { changes }) =>
    changes.length === 0 ? [`Not installed in ${title}.`] : [],
  )
    .description("take the guard out of a host")
    .option("--preset", `remove only the lifecycle preset (${hostsWith("preset")})`);
}
