import { join } from "node:path";
import { type Instructions, PROMPTS, readPackaged } from "../../workflows/index.ts";
import type { FileChange } from "./host-setup.ts";
import { marked, markedFile } from "./marked-file.ts";

const STATUS = "Run `omx-policy run status`";
const WORK = `The user has started a run with this goal: $ARGUMENTS\n\n${STATUS} to see what it needs next, and do that.`;
const NOT_HEARD =
  "Tell the user that omx-policy's hook did not get this command, and that `omx-policy doctor` may say why.";

const ROLE =
  "The user has set your role, or ended it with `off`: $ARGUMENTS\n\nIf a task follows that word, do it. If not, only confirm.";

/** The prompt hook carries each one out. These files only make the host offer it, and say something to the model. */
const COMMANDS = [
  ["loop", "Work on a goal until its check has passed", WORK],
  ["autopilot", "Work on a goal within budgets, with the checks of WORKFLOW.md", WORK],
  ["lifecycle", "Define, plan, build, verify, review, ship and learn", WORK],
  ["status", "Show the run", NOT_HEARD],
  ["approve", "Approve the run's plan", `${STATUS}, and do what it names next.`],
  ["resume", "Go on with a run in this session", `${STATUS}, and do what it names next.`],
  ["cancel", "End the run unfinished", NOT_HEARD],
  ["agent", "Hold this conversation to a role, or end that with off", ROLE],
] as const;

export interface CommandFolder {
  readonly path: string;
  readonly format: "md" | "toml";
}

function textOf(name: string, { description, body }: Instructions, format: CommandFolder["format"]): string {
  const about = JSON.stringify(marked(description));
  // Gemini shows its hook the expanded prompt, so that has to be the command again.
  if (format === "toml") return `description = ${about}\nprompt = "omx-${name} {{args}}"\n`;
  return `---\ndescription: ${about}\ndisable-model-invocation: true\n---\n\n${body}\n`;
}

export function commandChanges({ path, format }: CommandFolder, isWanted: boolean): FileChange[] {
  const file = (name: string, read: () => Instructions) =>
    markedFile(join(path, `omx-${name}.${format}`), isWanted && (() => textOf(name, read(), format)));
  const withArguments = ({ description, body }: Instructions) => ({ description, body: `${body}\n\n$ARGUMENTS` });
  return [
    ...COMMANDS.map(([name, description, body]) => file(name, () => ({ description, body }))),
    ...PROMPTS.map((name) => file(name, () => withArguments(readPackaged(`prompts/${name}.md`)))),
  ];
}
