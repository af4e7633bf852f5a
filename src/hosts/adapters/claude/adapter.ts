import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { bashOrZshAt, type ShellChoice } from "../../gate/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";
import {
  ANY,
  FLAG,
  followers,
  permission,
  read,
  sessionIn,
  TEXT,
  TEXT_OR_EMPTY,
  textIn,
  toolIn,
  withNote,
} from "../hooks/index.ts";
import /* defer */ * as permissions from "./permissions.ts";
import { onlyPersonAnswers } from "./settings.ts";
import { leavesSandbox, readingOf } from "./tools.ts";

/** It turns to AGENTS.md only in a project that has no file in its own name. */
const readsInstructions = (workspace: string): boolean =>
  !["CLAUDE.md", ".claude/CLAUDE.md"].some((name) => existsSync(join(workspace, name)));

/** The event's `cwd` follows the model's `cd`. */
const whoIs = ({ env, event }: HookRequest) => ({
  ...sessionIn(event),
  project: env.CLAUDE_PROJECT_DIR || undefined,
  readsInstructions,
});

/** It takes the first of these that is bash or zsh and is there, and otherwise looks for either. */
function shellOf({ CLAUDE_CODE_SHELL, SHELL }: HookRequest["env"]): ShellChoice {
  const path = [CLAUDE_CODE_SHELL, SHELL].find(bashOrZshAt);
  // On Windows it is Git Bash, and PowerShell has a tool of its own.
  if (process.platform === "win32") return bashOrZshAt(path) ?? "bash";
  return (path && isAbsolute(path) && existsSync(path) && bashOrZshAt(path)) || "bash-or-zsh";
}

function callIn(request: HookRequest) {
  const who = whoIs(request);
  const call = toolIn(request.event);
  return {
    ...who,
    ...call,
    shell: shellOf(request.env),
    canAsk: textIn(request.event, "permission_mode") !== "dontAsk",
    extraWorkspaces: () => permissions.additionalDirectories(request.env, who.project ?? who.cwd),
    remembers: () => onlyPersonAnswers(request.env, who.project ?? who.cwd),
  };
}

async function beforeTool(request: HookRequest): Promise<Reply> {
  const call = callIn(request);
  const result = await request.check({ ...call, ...readingOf(call, request) });
  const { verdict, message, approve } = result;
  // A sandbox may be on by a flag that we do not see, and then Claude Code's own prompt is all that guards it.
  const isSilent = verdict === "allow" && (!approve || leavesSandbox(call));
  return withNote(result, isSilent ? undefined : permission(verdict, message));
}

/** A skill's text may hold commands, which run as it loads. Claude Code takes an ask about one for a refusal. */
async function beforeSkillCommand(request: HookRequest): Promise<Reply> {
  const { verdict, message } = await request.check({ ...callIn(request), canAsk: false });
  const output = { ...permission(verdict, message).hookSpecificOutput, hookEventName: "PreSkillShellCommand" };
  return verdict === "allow" ? undefined : { hookSpecificOutput: output };
}

/** A command that fails has an event of its own, unless Claude Code explains its status away, as for grep. */
function outcomeOf({ event }: HookRequest) {
  const result = read(event.tool_response, {
    ...{ stdout: TEXT_OR_EMPTY, interrupted: FLAG, status: TEXT, agentId: TEXT },
    ...{ backgroundTaskId: ANY, returnCodeInterpretation: ANY, exitMeaning: ANY },
  });
  const failed = event.hook_event_name === "PostToolUseFailure" || result.interrupted === true;
  const background = Boolean(result.backgroundTaskId) || result.status === "async_launched";
  const isExplained = result.returnCodeInterpretation || result.exitMeaning;
  const isZero = result.stdout !== undefined && !failed && !background && !isExplained;
  const child = result.status === "completed" ? result.agentId : undefined;
  const started = background ? result.agentId : undefined;
  return { exitCode: isZero ? 0 : undefined, failed, background, started, output: event.tool_response, child };
}

const { tell, start, prompt, afterTool, childStop, stop } = followers({
  who: whoIs,
  call: callIn,
  outcome: outcomeOf,
  tasksField: "background_tasks",
});

const onPrompt = prompt((text) => (text.startsWith("<task-notification>") ? undefined : text));

async function onFailure(request: HookRequest): Promise<Reply> {
  const reply = await afterTool(request);
  return read(request.event, { is_interrupt: FLAG }).is_interrupt ? tell(request, { type: "abort" }) : reply;
}

/** It has no `deny`, since other hosts also run Claude's hooks and would not understand it. */
export const claudeAdapter: Adapter = {
  eventField: "hook_event_name",
  events: {
    guard: { PreToolUse: beforeTool, PreSkillShellCommand: beforeSkillCommand },
    after: { PostToolUse: afterTool, PostToolUseFailure: onFailure },
    turn: {
      SessionStart: start,
      UserPromptSubmit: onPrompt,
      SubagentStop: childStop("agent_id", "last_assistant_message", true),
    },
    stop: { Stop: stop },
  },
};
