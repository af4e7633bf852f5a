import { join } from "node:path";
import type { FileChange } from "./host-setup.ts";

/** Tells our files from the user's own of the same name. */
const MARK = "(omx-policy)";
const STATUS = "Run `omx-policy run status`";
const WORK = `The user has started a run with this goal: $ARGUMENTS\n\n${STATUS} to see what it needs next, and do that.`;
const NOT_HEARD =
  "Tell the user that omx-policy's hook did not get this command, and that `omx-policy doctor` may say why.";

/** The prompt hook carries each one out. These files only make the host offer it, and say something to the model. */
const COMMANDS = [
  ["loop", "Work on a goal until its check has passed", WORK],
  ["autopilot", "Work on a goal within budgets, with the checks of WORKFLOW.md", WORK],
  ["lifecycle", "Define, plan, build, verify, review, ship and learn", WORK],
  ["status", "Show the run", NOT_HEARD],
  ["approve", "Approve the run's plan", `${STATUS}, and do what it names next.`],
  ["resume", "Go on with a run in this session", `${STATUS}, and do what it names next.`],
  ["cancel", "End the run unfinished", NOT_HEARD],
] as const;

export interface CommandFolder {
  readonly path: string;
  readonly format: "md" | "toml";
}

function textOf([name, description, body]: (typeof COMMANDS)[number], format: CommandFolder["format"]): string {
  const about = JSON.stringify(`${description} ${MARK}`);
  // Gemini shows its hook the expanded prompt, so that has to be the command again.
  if (format === "toml") return `description = ${about}\nprompt = "omx-${name} {{args}}"\n`;
  return `---\ndescription: ${about}\ndisable-model-invocation: true\n---\n\n${body}\n`;
}

export const commandChanges = ({ path, format }: CommandFolder, isWanted: boolean): FileChange[] =>
  COMMANDS.map((command) => ({
    path: join(path, `omx-${command[0]}.${format}`),
    edit(text) {
      if (text !== undefined && !text.includes(MARK)) return text;
      return isWanted ? textOf(command, format) : undefined;
    },
  }));
