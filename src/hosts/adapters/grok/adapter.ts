import { isAbsolute } from "node:path";
import { isPathInside } from "../../../policy/index.ts";
import { bashOrZshAt, type GateResult, type ShellChoice } from "../../gate/index.ts";
import type { Adapter, HookRequest, Reply } from "../hooks/index.ts";
import {
  ANY,
  FLAG,
  followers,
  inSnakeCase,
  NUMBER,
  REQUIRED,
  read,
  TEXT,
  TEXT_OR_EMPTY,
  textIn,
  withNote,
} from "../hooks/index.ts";
import { childStart, parentOf } from "./children.ts";
import { fittedMessage } from "./message.ts";

/** The tool has one name whatever shell is behind it. */
function shellOf({ GROK_SHELL, SHELL }: HookRequest["env"]): ShellChoice | undefined {
  const asksForBash = GROK_SHELL?.trim().toLowerCase() === "bash";
  if (process.platform !== "win32" && bashOrZshAt(SHELL) === "zsh") return asksForBash ? "bash-or-zsh" : "zsh";
  return asksForBash ? "bash" : undefined;
}

/** The folder that a sub-agent is sent to, if that is not in the workspace. */
function foreignFolder({ tool, input, cwd, project = cwd }: ReturnType<typeof callIn>): string | undefined {
  const folder = read(input, { cwd: TEXT_OR_EMPTY }).cwd;
  if (tool !== "spawn_subagent" || folder === undefined) return undefined;
  const isInside = isPathInside(project, isAbsolute(folder) ? folder : `${cwd}/${folder}`);
  return isInside && !/^[\s~"'$]/.test(folder) ? undefined : folder;
}

function replyFor(result: GateResult, advice?: string): Reply {
  const { verdict } = result;
  return verdict === "allow" ? undefined : { decision: verdict, reason: fittedMessage(result, advice) };
}

function whoIs({ event, origin }: HookRequest) {
  const sent = read(event, { sessionId: TEXT, cwd: REQUIRED, workspaceRoot: TEXT, subagentType: TEXT });
  const { sessionId: session, cwd, workspaceRoot: project, subagentType: role } = sent;
  const child = role !== undefined;
  const parent = child ? parentOf({ ...origin, session, cwd }) : undefined;
  const planMode = textIn(event, "permissionMode") === "plan";
  return { session, cwd, project, role, child, parent, planMode, hearsLate: true };
}

function callIn(request: HookRequest) {
  const { event, env } = request;
  const who = whoIs(request);
  const sent = read(event, { toolUseId: TEXT, toolName: REQUIRED, toolInputTruncated: FLAG, permissionMode: TEXT });
  return {
    ...who,
    callId: sent.toolUseId,
    tool: sent.toolName,
    input: event.toolInput,
    truncated: sent.toolInputTruncated,
    shell: shellOf(env),
    // Other modes may run a call that a hook asks about. So do old releases, which send no snake_case fields.
    canAsk: sent.permissionMode === "default" && "hook_event_name" in event,
    remembers: true,
  };
}

async function beforeTool(request: HookRequest): Promise<Reply> {
  const { check } = request;
  const call = callIn(request);
  // The child's events will give that folder as their workspace, so sending it there is changing it.
  const path = foreignFolder(call);
  const mayMove = call.truncated && call.tool === "spawn_subagent";
  const move =
    path === undefined && !mayMove
      ? undefined
      : await check({ ...call, hearsLate: false, kind: "edit", input: { path } });
  const refusal = move && replyFor(move, "A sub-agent may change whatever is in its cwd.");
  if (refusal) return refusal;
  const result = await check(call);
  return replyFor(result) ?? withNote(result);
}

/** A result that Grok has cut short is text, and has lost its exit status. */
function outcomeOf({ event }: HookRequest) {
  const result = read(event.toolResult, {
    type: TEXT,
    exit_code: NUMBER,
    timed_out: FLAG,
    signal: ANY,
    subagent_id: TEXT,
  });
  const mayDetach =
    event.toolName === "spawn_subagent" && read(event.toolInput, { background: FLAG }).background !== false;
  const isDetached = mayDetach && result.type !== "SubagentCompleted";
  return {
    exitCode: result.type === "Bash" ? result.exit_code : undefined,
    failed: event.hookEventName === "post_tool_use_failure" || result.timed_out || Boolean(result.signal),
    background: result.type === "BackgroundTaskStarted" || event.isBackgrounded === true || isDetached,
    started: isDetached ? /^subagent_id: (\S+)/m.exec(textIn(event.toolResult, "text") ?? "")?.[1] : undefined,
    output: event.toolResult,
    child: result.type === "SubagentCompleted" ? result.subagent_id : undefined,
  };
}

/** A turn that a finished task starts has an id that says so, and is not the person's. */
const isTyped = ({ event }: HookRequest): boolean => /^[\da-f-]*$/i.test(textIn(event, "promptId") ?? "");

const { tell, start, prompt, afterTool, childStop, stop } = followers({
  who: whoIs,
  call: callIn,
  outcome: outcomeOf,
  tasksField: "backgroundTasks",
  // `grok -p` waits for a sub-agent, but then exits without another turn. No event says that it runs that way.
  stop: { waitTool: "get_command_or_subagent_output and a timeout_ms" },
});

export const grokAdapter: Adapter = {
  eventField: "hookEventName",
  events: {
    guard: { PreToolUse: beforeTool },
    after: { PostToolUse: afterTool, PostToolUseFailure: afterTool },
    turn: {
      SessionStart: start,
      UserPromptSubmit: prompt((text, request) => (isTyped(request) ? text : undefined)),
      StopCancelled: (request) => tell(request, { type: "abort" }),
      PostCompact: (request) => tell(request, { type: "compaction" }),
      SubagentStart: childStart,
      SubagentStop: childStop("subagentId", "lastAssistantMessage"),
    },
    // It comes once more as Grok exits.
    stop: { Stop: async (request) => (request.event.reason === "end_turn" ? stop(request) : undefined) },
  },
  sentAs: inSnakeCase,
  deny: (reason) => ({ decision: "deny", reason }),
  // Early releases of VS Code have the same field, but with Claude Code's names in it.
  claim: (event) => (/^[a-z_]+$/.test(textIn(event, "hookEventName") ?? "") ? event : undefined),
};
