import { createInterface } from "node:readline";
import { Argument, type Command, Option } from "commander";
import { HOSTS, type Host, hostsWith } from "../hosts/adapters/index.ts";
import {
  currentSite,
  type HostSetup,
  inspectSafely,
  install,
  isOnMachine,
  mayWrite,
  placesOf,
  residentAnswers,
  runningRoot,
  type SetupOptions,
  type Site,
  uninstall,
} from "../hosts/adapters/setup/index.ts";
import { printable } from "../policy/index.ts";
import { importHint } from "./host-rules/index.ts";
import { actionOf, afterInstall, afterUninstall, changeLines, stillIn } from "./setup-text.ts";
import { printJson } from "./terminal.ts";

export const hostArgument = (spelling: string, description: string): Argument =>
  new Argument(spelling, description).choices(HOSTS.map(({ name }) => name));

type Verb = "install" | "uninstall";
type Flags = SetupOptions & { readonly [flag in "json" | "preset" | "project" | "managed"]?: boolean };

/** The flags that only some hosts can follow: the set-up to use for each, and what the other hosts lack. */
const CHOICES: Readonly<Record<string, readonly [pick: (host: Host) => HostSetup | false | undefined, lack: string]>> =
  {
    preset: [(host) => host.preset?.(), "has no presets"],
    project: [(host) => host.setup().scopes?.project, "has no project settings that can hold the guard"],
    managed: [(host) => host.setup().scopes?.managed, "has no managed settings that omx-policy can write"],
    sandbox: [(host) => host.setup().sandbox?.settings && host.setup(), "has no sandbox that omx-policy can set up"],
    resident: [(host) => host.setup().hasResidentMode && host.setup(), "loads the guard into its own process"],
  };

const choicesIn = (flags: Flags) => Object.entries(CHOICES).filter(([flag]) => flags[flag as keyof Flags]);

const follows = (host: Host, flags: Flags): boolean => choicesIn(flags).every(([, [pick]]) => pick(host));

function setupFor(host: Host, flags: Flags): HostSetup {
  const setups = choicesIn(flags).map(([flag, [pick, lack]]) => {
    const setup = pick(host);
    if (setup) return setup;
    const others = HOSTS.filter(pick).map(({ name }) => name);
    throw new Error(`${host.title} ${lack}, so nothing was changed. --${flag} is only for ${others.join(", ")}.`);
  });
  return setups[0] ?? host.setup();
}

function print(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

async function askAbout(verb: Verb, hosts: readonly Host[]): Promise<Host[]> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answers = terminal[Symbol.asyncIterator]();
  const chosen: Host[] = [];
  try {
    for (const host of hosts) {
      terminal.setPrompt(verb === "install" ? `Guard ${host.title}? [Y/n] ` : `Stop guarding ${host.title}? [y/N] `);
      terminal.prompt();
      const { value, done } = await answers.next();
      if (done) return [];
      if (/^y(?:es)?$/i.test(value.trim() || (verb === "install" ? "y" : "n"))) chosen.push(host);
    }
    return chosen;
  } finally {
    terminal.close();
  }
}

/** The hosts that the person picks from those on this machine. With nobody to ask, it lists them and picks none. */
async function offer(verb: Verb, flags: Flags, site: Site): Promise<Host[]> {
  const found = HOSTS.filter((host) => follows(host, flags)).filter((host) =>
    verb === "install" ? isOnMachine(host.setup(), site) : inspectSafely(setupFor(host, flags), site),
  );
  if (found.length > 0 && process.stdin.isTTY && process.stderr.isTTY && !flags.json) {
    const chosen = await askAbout(verb, found);
    if (chosen.length === 0) print(["Nothing was changed."]);
    return chosen;
  }
  const names = found.map(({ name }) => name);
  const given = Object.entries(flags).map(
    ([flag, isOn]) => `--${isOn ? "" : "no-"}${flag.replace(/[A-Z]/g, "-$&").toLowerCase()}`,
  );
  const command = ["omx-policy", verb, ...names, ...given.filter((flag) => flag !== "--json")].join(" ");
  const titles = found.map(({ title }) => title).join(", ");
  const all = HOSTS.flatMap((host) => (follows(host, flags) ? host.name : [])).join(", ");
  if (flags.json) printJson({ found: names, command: names.length > 0 ? command : undefined });
  else if (names.length > 0) print([`Found ${titles}. Nothing was changed. To go ahead, run:`, `  ${command}`]);
  else print([verb === "install" ? `No host was found. Name one of ${all}.` : "The guard was found in no host."]);
  return [];
}

/** For an administrator who is not root here, or who ships the file to other machines. */
function printManaged(setup: HostSetup, path: string, text: string, { json }: Flags): void {
  const advice = `You may not write ${path}, so nothing was changed. Save this there, or run the command as an administrator.`;
  print([advice], process.stderr);
  if (json) printJson({ host: setup.name, changes: [], unwritten: { path, text } });
  else process.stdout.write(text);
}

/** Unless the person has chosen, it is used wherever it works. A dry run starts nothing, so it goes by the system. */
async function usesResident(hosts: readonly Host[], flags: Flags, site: Site): Promise<boolean> {
  if (flags.resident !== undefined) return flags.resident;
  if (flags.project || flags.managed || site.platform === "win32") return false;
  return hosts.some((host) => host.setup().hasResidentMode) && (flags.dryRun === true || residentAnswers(site));
}

async function run(verb: Verb, names: readonly string[], flags: Flags): Promise<void> {
  const site = currentSite();
  const named = [...new Set(names)].flatMap((name) => HOSTS.filter((host) => host.name === name));
  const hosts = named.length > 0 ? named : await offer(verb, flags, site);
  if (hosts.length === 0) process.exitCode = 1;
  const { json, dryRun = false } = flags;
  const act = verb === "install" ? install : uninstall;
  const options = { ...flags, resident: verb === "install" && (await usesResident(hosts, flags, site)) };
  // A broken or read-only file of one host stops them all.
  const plans = hosts.map((host) => {
    const setup = setupFor(host, flags);
    const plan = act(setup, site, { ...options, dryRun: true });
    const barred = dryRun ? undefined : plan.changes.find((change) => !mayWrite(change));
    if (barred && !flags.managed)
      throw new Error(
        `${barred.path} is in a folder that you may not write, links to one, or is read-only, so nothing was changed. ` +
          "If another tool manages the file, --dry-run shows the lines to change there.",
      );
    return { host, setup, plan, barred };
  });
  for (const { host, setup, plan, barred } of plans) {
    if (barred && verb === "uninstall")
      throw new Error(`you may not change ${barred.path}. Run this as an administrator.`);
    if (barred) return printManaged(setup, barred.path, barred.after ?? "", flags);
    const result = dryRun ? plan : act(setup, site, options);
    const isWhole = verb === "uninstall" && !flags.sandbox && !flags.preset;
    const others = isWhole ? placesOf(host.setup(), site).filter(({ scope }) => scope !== setup.scope) : [];
    const changes = result.changes.map((change) => ({ path: change.path, action: actionOf(change) }));
    if (json) printJson({ host: host.name, dryRun, ...result, changes });
    else
      print([
        ...changeLines(result, dryRun),
        ...(verb === "install" ? afterInstall : afterUninstall)(setup, result),
        ...others.filter((place) => inspectSafely(place, site)?.some(({ level }) => level === "ok")).map(stillIn),
        ...(verb === "install" && !flags.managed ? await importHint(host.name) : []),
      ]);
  }
}

const OF_THIS_USER = ["sandbox", "resident", "preset"];

const addSetupCommand = (program: Command, verb: Verb): Command =>
  program
    .command(verb)
    .addArgument(hostArgument("[hosts...]", "the agents' programs (default: offer those that are found)"))
    .addOption(
      new Option("--project", "in this project's settings, which you commit").conflicts(["managed", ...OF_THIS_USER]),
    )
    .addOption(
      new Option("--managed", "in the administrator's settings for all users (claude)").conflicts(OF_THIS_USER),
    )
    .option("--dry-run", "show the changes and make none")
    .option("--json", "print a line of JSON for each host")
    .addHelpText(
      "after",
      `\nExamples:\n  omx-policy ${verb}\n  omx-policy ${verb} claude codex --dry-run\n  omx-policy ${verb} claude --project`,
    )
    .action((names: string[], flags: Flags) => run(verb, names, flags));

export function addInstall(program: Command): void {
  addSetupCommand(program, "install")
    .description("put the guard before hosts' tool calls")
    .option("--guard-only", "leave out the /omx-* commands and the hooks that only runs need")
    .option("--sandbox", "also switch on the host's own sandbox, set up from the policy (claude, codex)")
    .option("--resident", `answer from a process that stays warm, the default where that works (${hostsWith("hook")})`)
    .option("--no-resident", "start a new process for each call")
    .addOption(
      new Option("--preset", `also add or update the lifecycle preset (${hostsWith("preset")})`).conflicts("guardOnly"),
    );
  addSetupCommand(program, "uninstall")
    .description("take the guard out of hosts")
    .option("--sandbox", "remove only the sandbox settings that install added")
    .option("--preset", `remove only the lifecycle preset (${hostsWith("preset")})`);
  program
    .command("where")
    .description("print this package's folder, which hosts can install as a plugin")
    .option("--json", "print JSON")
    .addHelpText("after", '\nExample:\n  gemini extensions install "$(omx-policy where)"')
    .action(({ json }: Flags) => (json ? printJson({ path: runningRoot() }) : print([runningRoot()])));
}
