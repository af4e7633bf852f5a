import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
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
import { onlyPersonAnswers } from "./settings.ts";

/** The event's `cwd` follows the model's `cd`. */
const whoIs = ({ env, event }: HookRequest) => ({ ...sessionIn(event), project: env.CLAUDE_PROJECT_DIR || undefined });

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
  const { command, ws } = read(call.input, { command: ANY, ws: ANY });
  // This tool follows either a command or a WebSocket.
  const onlyListens = call.tool === "Monitor" && !!ws && command === undefined;
  return {
    ...who,
    ...call,
    ...(onlyListens && { kind: "fetch" as const, input: ws }),
    shell: shellOf(request.env),
    canAsk: textIn(request.event, "permission_mode") !== "dontAsk",
    remembers: () => onlyPersonAnswers(request.env, who.project ?? who.cwd),
  };
}

async function beforeTool(request: HookRequest): Promise<Reply> {
  const result = await request.check(callIn(request));
  const { verdict, message, approve } = result;
  return withNote(result, verdict === "allow" && !approve ? undefined : permission(verdict, message));
}

/** A command that fails has an event of its own, unless Claude Code explains its status away, as for grep. */
function outcomeOf({ event }: HookRequest) {
  const result = read(event.tool_response, {
    ...{ stdout: TEXT_OR_EMPTY, interrupted: FLAG, status: TEXT, agentId: TEXT },
    ...{ backgroundTaskId: ANY, returnCodeInterpretation: ANY, exitMeaning: ANY },
  });
  const failed = event.hook_event_name === "PostToolUseFailure" || result.interrupted === true;
  const background = Boolean(result.backgroundTaskId);
  const isExplained = result.returnCodeInterpretation || result.exitMeaning;
  const isZero = result.stdout !== undefined && !failed && !background && !isExplained;
  const child = result.status === "completed" ? result.agentId : undefined;
  return { exitCode: isZero ? 0 : undefined, failed, background, output: event.tool_response, child };
}

const { tell, start, prompt, afterTool, stop } = followers({ who: whoIs, call: callIn, outcome: outcomeOf });

const onPrompt = prompt((text) => (text.startsWith("<task-notification>") ? undefined : text));

async function onFailure(request: HookRequest): Promise<Reply> {
  const reply = await afterTool(request);
  return read(request.event, { is_interrupt: FLAG }).is_interrupt ? tell(request, { type: "abort" }) : reply;
}

/** It has no `deny`, since Grok also runs Claude's hooks and would not understand it. */
export const claudeAdapter: Adapter = {
  eventField: "hook_event_name",
  events: {
    guard: { PreToolUse: beforeTool },
    after: { PostToolUse: afterTool, PostToolUseFailure: onFailure },
    turn: { SessionStart: start, UserPromptSubmit: onPrompt },
    stop: { Stop: stop },
  },
};
