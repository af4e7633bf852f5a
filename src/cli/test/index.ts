import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { ConfigError, MANAGED_PATH, readConfig } from "../../config/index.ts";
import { type Decision, OptionError, type Policy, printable } from "../../policy/index.ts";
import { addJudgingOptions, type CommandOptions } from "../command-input.ts";
import { configuredPolicy, printNote } from "../configured.ts";
import { counted, grouped, shortened } from "../log/index.ts";
import { findInputs } from "../replay/index.ts";
import { printJson } from "../terminal.ts";
import { type Case, casesIn } from "./cases.ts";

interface Failure {
  readonly file: string;
  readonly line: number;
  readonly command: string;
  readonly expected: Pick<Case, "verdict" | "rule">;
  /** `source` is the config line of the rule that decided. */
  readonly actual: Pick<Decision, "verdict" | "rule" | "reason"> & { readonly source?: string };
}

const EXAMPLES = `
Each line is a case such as {"command": "git push", "verdict": "ask"}. It may also have "rule", "shell", "profile", "cwd"
and "note". Commands are only read, never run. The project's config counts in full, whether or not it is trusted here.
Exit status: 0 all agree, 1 some do not, 3 error.

Example:
  omx-policy test policy-tests.jsonl`;

function decisionFor(
  { command, shell, profile, cwd = ".", file, line }: Case,
  policy: Policy,
  start: string,
): Decision {
  try {
    return policy.decide(command, { shell, profile, cwd: resolve(start, cwd) });
  } catch (error) {
    throw error instanceof OptionError ? new ConfigError(file, line, error.message) : error;
  }
}

function failureOf(expected: Case, { verdict, rule, reason, effects }: Decision): Failure | undefined {
  if (verdict === expected.verdict && rule === (expected.rule ?? rule)) return undefined;
  const { file, line, command } = expected;
  const source = effects.find((effect) => effect.rule === rule)?.userRule?.source;
  const actual = { verdict, rule, reason, source };
  return { file, line, command, expected: { verdict: expected.verdict, rule: expected.rule }, actual };
}

const named = ({ verdict, rule }: Failure["expected"]): string => (rule ? `${verdict} (${rule})` : verdict);

const failureLines = ({ file, line, command, expected, actual }: Failure): string[] => [
  `${file}:${line}: expected ${named(expected)}, got ${named(actual)}`,
  `  $ ${shortened(command)}`,
  `  ${actual.reason}${actual.source ? ` The rule is at ${actual.source}.` : ""}`,
  "",
];

async function test(paths: readonly string[], { json, ...given }: CommandOptions): Promise<void> {
  const files: Case[][] = [];
  for (const { file } of findInputs(paths)) files.push(await casesIn(file));
  const cases = files.flat();
  // A fresh runner has trusted nothing. Nothing runs and no gate uses this policy, so trust guards nothing here.
  const { policy, config } = await configuredPolicy(given, () => true);
  if (config.outdated) throw new Error("the project's config cannot be tested in full by this release.");
  const { workspace } = config.folders;
  if (readConfig({ workspace, cwd: given.cwd }).notice)
    printNote("the project's config was tested in full. Gates need `omx-policy trust` for all of it.");
  const start = resolve(given.cwd ?? workspace ?? ".");
  const failures = cases.flatMap((one) => failureOf(one, decisionFor(one, policy, start)) ?? []);
  const configs = [MANAGED_PATH, config.userPath, config.projectPath ?? ""].filter((path) => existsSync(path));
  const passed = cases.length - failures.length;
  process.exitCode = failures.length > 0 ? 1 : 0;
  if (json) return printJson({ total: cases.length, passed, failed: failures.length, configs, failures });
  const summary = `${grouped(passed)} of ${counted(cases.length, "case")} passed, under ${configs.join(" and ") || "no config file"}.`;
  process.stdout.write(`${[...failures.flatMap(failureLines), summary].map(printable).join("\n")}\n`);
}

export function addTest(program: Command): void {
  addJudgingOptions(program.command("test"), "the workspace")
    .description("check that commands get the verdicts that you expect")
    .argument("<files...>", "JSON Lines of cases, folders of .jsonl files, or - for standard input")
    .addHelpText("after", EXAMPLES)
    .action(test);
}
