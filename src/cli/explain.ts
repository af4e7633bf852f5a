import type { Command } from "commander";
import type { Config } from "../config/index.ts";
import { type CommandNode, type Decision, type JudgedEffect, printable, type RuleId } from "../policy/index.ts";
import { EXIT_CODES } from "./check.ts";
import { addCommandInput, type CommandOptions, readCommand } from "./command-input.ts";
import { configuredPolicy } from "./configured.ts";
import { formatDecision } from "./decision-text.ts";
import { configLine, remedyFor, ruleLines } from "./remedy.ts";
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
  const distinct = new Map(effects.map((effect) => [`${effect.span.start} ${effectLine(effect)}`, effect]));
  const items = [...distinct.values(), ...commands].sort((a, b) => a.span.start - b.span.start);
  return items.flatMap((item) => {
    if (!("argv" in item)) return effectLine(item);
    const words = item.argv.map(quoted).join(" ");
    const script = item.via.length > depth ? paint("dim", printable(`  in ${item.via.at(-1)}`)) : "";
    const line = printable(words.length > MAX_LINE ? `${words.slice(0, MAX_LINE)}…` : words);
    return [`${paint("bold", `$ ${line}`)}${script}`, ...treeLines(item, item.via.length).map((inner) => `  ${inner}`)];
  });
}

function changeLines(command: string, decision: Decision, { userPath }: Config): string[] {
  const heading = (aim: string) => `To ${aim}, add to "rules" in ${printable(userPath)}:`;
  if (decision.verdict !== "allow") {
    const { rules, obstacles } = remedyFor(command, decision);
    return rules.length > 0 ? [heading("allow it"), ...ruleLines(rules)] : [...obstacles];
  }
  const { userRule, program } = decision.effects.find(({ reason }) => reason === decision.reason) ?? {};
  if (userRule) return [`The rule at ${printable(userRule.source ?? "")} allows it.`];
  // No rule of the user's decided, so a built-in one did.
  const match = program ? { command: program } : { rule: decision.rule as RuleId };
  return [heading("be asked first"), `  ${configLine({ verdict: "ask", ...match })}`];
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
      const sections = [treeLines(explanation, 0), changeLines(command, decision, config)].filter(
        (lines) => lines.length > 0,
      );
      process.stdout.write(
        [formatDecision(command, decision), ...sections.map((lines) => `${lines.join("\n")}\n`)].join("\n"),
      );
    });
}
