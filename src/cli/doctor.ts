import type { Command } from "commander";
import { checkLog } from "../audit/index.ts";
import { type Config, readConfig } from "../config/index.ts";
import { HOSTS } from "../hosts/adapters/index.ts";
import { currentSite, examine, type Finding, problem } from "../hosts/adapters/setup/index.ts";
import { createPolicy, printable } from "../policy/index.ts";
import { configFindings, observeNotice } from "./config-findings.ts";
import { hostArgument } from "./install.ts";
import { paint, printJson } from "./terminal.ts";

const EXAMPLES = `
Run it in a project, to check that project's settings too.
Exit status: 0 all is well, 1 a problem was found or nothing is guarded, 3 error.

Examples:
  omx-policy doctor
  omx-policy doctor codex --json`;

async function examineConfig(): Promise<{ config?: Config; finding: Finding }> {
  try {
    const config = readConfig({});
    await createPolicy(config.options);
    const text = config.notice ?? `The profile is ${config.options.profile ?? "default"}.`;
    return { config, finding: { level: config.notice ? "note" : "ok", text } };
  } catch (error) {
    return { finding: problem(`Every call is refused until this is fixed: ${(error as Error).message}`) };
  }
}

function examineLog(state: string, config: Config | undefined): Finding[] {
  const { folder, failure, lastFailure } = checkLog({ state, ...config?.hosts.audit });
  if (failure) return [problem(`Decisions are not logged in ${folder}: ${failure.message}`)];
  const past = lastFailure && `Logging failed at ${lastFailure.time}: ${lastFailure.code}`;
  return [
    { level: "ok", text: `Decisions are logged in ${folder}.` },
    ...(past ? [{ level: "note", text: past } as const] : []),
  ];
}

const COLOURS = { ok: "green", note: "yellow", problem: "red" } as const;

const section = (title: string, findings: readonly Finding[]): string[] => [
  paint("bold", title),
  ...findings.map(({ level, text }) => `  ${paint(COLOURS[level], level.padEnd(7))} ${printable(text)}`),
];

async function doctor(names: readonly string[], { json }: { json?: boolean }): Promise<void> {
  const site = currentSite();
  const named = HOSTS.filter(({ name }) => names.length === 0 || names.includes(name));
  const hosts = await Promise.all(named.map((host) => examine(host.setup(), site)));
  const { config, finding } = await examineConfig();
  const settings = [finding, ...(config ? configFindings(config) : [])];
  const log = examineLog(site.state, config);
  const absent = hosts.filter(({ status }) => status === "not-installed");
  const isUnguarded = names.length > 0 ? absent.length > 0 : absent.length === hosts.length;
  const findings = [...settings, ...log, ...hosts.flatMap((report) => report.findings)];
  const ok = !isUnguarded && findings.every(({ level }) => level !== "problem");
  process.exitCode = ok ? 0 : 1;
  if (json) return printJson({ ok, mode: config && (config.hosts.mode ?? "enforce"), hosts, config: settings, log });
  const observing = config && observeNotice(config);
  const lines = [
    ...(observing ? [paint(["bold", "yellow"], observing), ""] : []),
    ...hosts.flatMap((report) => section(`${report.host}: ${report.status.replace("-", " ")}`, report.findings)),
    ...section("config", settings),
    ...section("log", log),
    ...(isUnguarded ? ["Guard a host with `omx-policy install`."] : []),
  ];
  process.stdout.write(`${lines.join("\n")}\n`);
}

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("probe each installed hook, and say what is and is not enforced")
    .addArgument(hostArgument("[hosts...]", "the hosts that must be guarded (default: any)"))
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action(doctor);
}
