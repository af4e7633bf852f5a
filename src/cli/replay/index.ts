import { type Command, Option } from "commander";
import type { DamagedLine } from "../../audit/index.ts";
import { PROFILES, SHELLS } from "../../policy/index.ts";
import { DamageWarnings, Output, parseCount } from "../log/index.ts";
import { printJson } from "../terminal.ts";
import { findInputs, InputReader } from "./files.ts";
import { FORMATS, type Format } from "./formats.ts";
import { type Overrides, Policies } from "./policies.ts";
import { Progress } from "./progress.ts";
import { Tally, toJudged } from "./tally.ts";
import { judgedLine, summaryText } from "./text.ts";

export { findInputs };

interface ReplayOptions extends Overrides {
  readonly format?: Format;
  readonly top: number;
  readonly each?: boolean;
  readonly json?: boolean;
}

const EXAMPLES = `
Commands are only read, never run, and nothing is logged. Exit status: 0 whatever the verdicts, 3 error.

Examples:
  omx-policy replay ~/.zsh_history
  history | omx-policy replay -
  omx-policy replay ~/.claude/projects ~/.codex/sessions
  omx-policy replay --profile autopilot --each commands.txt
  omx-policy log --json --since 7d | omx-policy replay -`;

async function replay(paths: readonly string[], options: ReplayOptions): Promise<void> {
  const inputs = findInputs(paths);
  const reader = new InputReader(options);
  const policies = new Policies(options);
  const progress = new Progress(inputs.reduce((sum, { bytes }) => sum + bytes, 0));
  const [tally, warnings, output] = [new Tally(), new DamageWarnings(), new Output(options.json)];
  const addUnread = (damage: DamagedLine) => {
    progress.clear();
    warnings.add(damage);
    tally.addUnread(damage);
  };
  try {
    for (const { file } of inputs)
      for await (const item of reader.items(file)) {
        if ("skip" in item) tally.addSkip(item.skip);
        else if ("problem" in item) addUnread({ file, line: item.line, cause: item.problem });
        else if (`${item.cwd}${item.workspace}${item.conversation?.project}`.includes("\0"))
          addUnread({ file, line: item.line, cause: "its folder is not a path" });
        else {
          const decision = await policies.decide(item);
          const judged = () => toJudged(file, item, decision);
          tally.addDecision(item, decision, judged);
          if (options.each) await output.print(judged(), judgedLine);
          if (output.closed.aborted) return;
        }
        if (!(options.each && process.stdout.isTTY)) progress.update(tally.calls, reader.bytesRead);
      }
  } finally {
    progress.clear();
    warnings.finish();
  }
  if (tally.calls === 0) {
    const cause = tally.firstCause ? `: ${tally.firstCause}` : "";
    throw new Error(`Found no shell commands or tool calls in ${paths.join(", ")}${cause}.`);
  }
  if (options.each) return;
  const summary = tally.summary(options.top);
  if (options.json) printJson(summary);
  else process.stdout.write(summaryText(summary, options.top));
}

export function addReplay(program: Command): void {
  program
    .command("replay")
    .description("judge past commands and tool calls under the current config")
    .argument(
      "<files...>",
      "command lists, shell histories, transcripts, logs, folders of .jsonl files, or - for standard input",
    )
    .addOption(
      new Option("--format <format>", "how to read them; a bash history is a list (default: detected)").choices(
        FORMATS,
      ),
    )
    .addOption(
      new Option(
        "--shell <shell>",
        "for commands that name none (default: bash, unless the file is a PowerShell history)",
      ).choices(SHELLS),
    )
    .addOption(
      new Option("--profile <profile>", "judge all under this one (default: as recorded, else the config's)").choices(
        PROFILES,
      ),
    )
    .option("--cwd <folder>", "judge all as if started here (default: as recorded, else here)")
    .option(
      "--workspace <folder>",
      "the folder they may change (default: as recorded, else the git root above the start)",
    )
    .option("--top <count>", "how many rows each table has", parseCount, 10)
    .option("--each", "print every command's verdict instead of the summary")
    .option("--json", "print JSON")
    .addHelpText("after", EXAMPLES)
    .action(replay);
}
