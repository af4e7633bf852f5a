import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { configPaths, parseConfig, readConfig } from "../config/index.ts";
import type { JsonFile } from "../hosts/adapters/setup/index.ts";
import { printable } from "../policy/index.ts";
import { planImport, RULE_FILES } from "./host-rules/index.ts";
import { configLine } from "./remedy.ts";
import { editConfigs } from "./starter.ts";
import { printJson } from "./terminal.ts";

const EXAMPLES = `
With --from, the host's rules for you go to your own config, and its rules for this project to the project's.

Examples:
  omx-policy init                  write .omx-policy.json in this workspace
  omx-policy init --user           write your own config, for every project
  omx-policy init --from claude    add Claude Code's permission rules
  omx-policy init --discipline     switch on the recommended gates`;

interface InitOptions {
  readonly user?: boolean;
  readonly discipline?: boolean;
  readonly from?: string;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

/** What suits any project. The other gates need its paths or commands, or make the person review every plan. */
const RECOMMENDED = [
  "gates.readBeforeWrite",
  "gates.narratingComments",
  "gates.collectResults",
  "gates.finishTodos",
  "runs.keywords",
  "context.fanOut",
  "context.ultrathink",
  "context.nestedInstructions",
];

/** A key that the file already has is the person's choice. */
function addDiscipline(path: string, { dryRun = false, json }: InitOptions): void {
  let added: string[] = [];
  const switchOn = (file: JsonFile) => {
    parseConfig(file.text, path);
    added = RECOMMENDED.filter((key) => file.get(key.split(".")) === undefined);
    for (const key of added) file.set(key.split("."), true);
  };
  const written = editConfigs([[path, switchOn]], dryRun).length > 0 && !dryRun;
  const done = `${dryRun ? "Would switch on" : "Switched on"} in ${path}: ${added.join(", ")}.`;
  if (json) printJson({ path, added, written });
  else
    printLines([
      added.length > 0 ? done : `${path} already has every recommended key.`,
      written && readConfig({}).notice,
    ]);
}

const printLines = (lines: readonly (string | false | undefined)[]) =>
  process.stdout.write(lines.map((line) => (line ? `${printable(line)}\n` : "")).join(""));

async function importFrom(host: string, { user = false, dryRun = false, json }: InitOptions): Promise<void> {
  const { added, present, skipped } = await planImport(host, user);
  const addTo = (file: JsonFile, rules: readonly unknown[]) => {
    for (const rule of rules) file.set(["rules", -1], rule);
  };
  const changes = editConfigs(
    added.map(({ path, rules }) => [path, (file) => addTo(file, rules)]),
    dryRun,
  );
  if (json) return printJson({ host, added, present, skipped, written: changes.length > 0 && !dryRun });
  const lines = [
    ...added.flatMap(({ path, rules }) => [
      `${dryRun ? "Would add" : "Added"} to "rules" in ${path}:`,
      ...rules.map((rule) => `  ${configLine(rule)}`),
    ]),
    present > 0 && `${present} already there.`,
    added.length + present + skipped.length === 0 && `Found no permission rules of ${host}.`,
    ...skipped.flatMap(({ file, verdict, rule, why }, index) => [
      file !== skipped[index - 1]?.file && `Not carried over from ${file}:`,
      `  ${verdict} ${rule}: ${why}.`,
    ]),
    changes.length > 0 && !dryRun && readConfig({}).notice,
  ];
  printLines(lines);
}

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a commented starter config, or import a host's permission rules")
    .option("--user", "write your own config instead of this project's")
    .addOption(new Option("--from <host>", "add that host's permission rules").choices([...RULE_FILES.keys()]))
    .addOption(new Option("--discipline", "switch on the recommended gates, keywords and hints").conflicts("from"))
    .option("--dry-run", "with --from or --discipline: show the change without making it")
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action(async (options: InitOptions) => {
      const { user = false, from, discipline, dryRun, json } = options;
      if (from) return importFrom(from, options);
      if (dryRun && !discipline) throw new Error("--dry-run goes with --from or --discipline.");
      const { userPath, projectPath } = configPaths({});
      const path = user ? userPath : projectPath;
      if (!path) throw new Error("this folder is not a workspace. Run it in a project, or give --user.");
      if (discipline) return addDiscipline(path, options);
      if (existsSync(path)) throw new Error(`${path} already exists, and was left as it is.`);
      editConfigs([[path, () => {}]], false);
      if (json) printJson({ path });
      else process.stdout.write(`Wrote ${printable(path)}\n`);
    });
}
