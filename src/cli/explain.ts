import type { Command } from "commander";
import type { Config } from "../config/index.ts";
import { type CommandNode, type Explanation, type JudgedEffect, printable, type UserRule } from "../policy/index.ts";
import { EXIT_CODES } from "./check.ts";
import { addCommandInput, type CommandOptions, readCommand } from "./command-input.ts";
import { configuredPolicy } from "./configured.ts";
import { formatDecision } from "./decision-text.ts";
import { paint, printJson, VERDICT_COLOURS } from "./terminal.ts";

const EXAMPLES = `
The decision and the exit status are those of check.

Examples:
  omx-policy explain 'npm run deploy'
  omx-policy explain --profile subagent 'find . -name "*.log" | xargs rm'`;

const MAX_LINE = 200;

const quoted = (word: string): string => (/^[^\s'"]+$/.test(word) ? word : JSON.stringify(word));

const effectLine = ({ verdict, rule, reason }: JudgedEffect): string =>
  `${paint(VERDICT_COLOURS[verdict], verdict.padEnd(5))} ${paint("dim", rule)}  ${reason}`;

function treeLines({ effects, commands }: Pick<CommandNode, "effects" | "commands">, depth: number): string[] {
  const items = [...effects, ...commands].sort((a, b) => a.span.start - b.span.start);
  return items.flatMap((item) => {
    if (!("argv" in item)) return effectLine(item);
    const words = item.argv.map(quoted).join(" ");
    const script = item.via.length > depth ? paint("dim", printable(`  in ${item.via.at(-1)}`)) : "";
    const line = printable(words.length > MAX_LINE ? `${words.slice(0, MAX_LINE)}…` : words);
    return [`${paint("bold", `$ ${line}`)}${script}`, ...treeLines(item, item.via.length).map((inner) => `  ${inner}`)];
  });
}

const configLine = (rule: UserRule): string =>
  printable(
    `{ ${Object.entries(rule)
      .map(([key, value]) => `"${key}": ${JSON.stringify(value)}`)
      .join(", ")} },`,
  );

function changeLines({ decision }: Explanation, { userPath }: Config): string[] {
  const add = (aim: string, rules: readonly UserRule[]) => [
    `To ${aim}, add to "rules" in ${printable(userPath)}:`,
    ...new Set(rules.map((rule) => `  ${configLine(rule)}`)),
  ];
  const deciding = decision.effects.find(({ reason }) => reason === decision.reason);
  if (decision.verdict === "allow") {
    if (deciding?.userRule) return [`The rule at ${printable(deciding.userRule.source ?? "")} allows it.`];
    const command = deciding?.program;
    return add("be asked first", [command ? { verdict: "ask", command } : { verdict: "ask", rule: decision.rule }]);
  }
  const stops = decision.effects.filter(({ verdict }) => verdict !== "allow");
  if (stops.some(({ rule }) => rule === "policy-change")) return ["No rule can allow a change to the policy itself."];
  const sources = new Set(stops.flatMap(({ userRule }) => userRule?.source ?? []));
  const builtIn = stops.filter(({ userRule }) => !userRule);
  const rules = builtIn.map(({ suggestion, rule }): UserRule => suggestion ?? { verdict: "allow", rule });
  return [
    ...[...sources].map((source) => `To allow it, change the rule at ${printable(source)}.`),
    ...(rules.length > 0 ? add("allow it", rules) : []),
    ...(rules.some(({ rule }) => rule)
      ? ['A "rule" line allows every command of that kind. Rewriting this one is safer.']
      : []),
  ];
}

export function addExplain(program: Command): void {
  addCommandInput(program.command("explain"))
    .description("show every command and effect behind a verdict, and how to change it")
    .addHelpText("after", EXAMPLES)
    .action(async (argument: string, { json, ...options }: CommandOptions) => {
      const command = await readCommand(argument);
      const { policy, config } = await configuredPolicy(options);
      const explanation = policy.explain(command);
      const { decision, commands } = explanation;
      process.exitCode = EXIT_CODES[decision.verdict];
      if (json) return printJson({ ...decision, commands });
      const sections = [treeLines(explanation, 0), changeLines(explanation, config)].filter(
        (lines) => lines.length > 0,
      );
      process.stdout.write(
        [formatDecision(command, decision), ...sections.map((lines) => `${lines.join("\n")}\n`)].join("\n"),
      );
    });
}
