import { join } from "node:path";
import { isObject } from "../../gate/index.ts";
import type { Adapter, HookEvent, HookRequest } from "../hooks/index.ts";
import { ANY, checkInTerminal, claudeLikeAdapter, read, sessionIn, TEXT, textIn, toolIn } from "../hooks/index.ts";
import { onlyPersonAnswers, sessionFolder } from "./files.ts";

// The CLI and VS Code read the same file, and both send Claude Code's events. Only the CLI uses its names for tools.

/** VS Code names no folder in a window that has none open. */
const whoIs = ({ event, env, cwd }: HookRequest) => ({
  ...sessionIn({ cwd, ...event }),
  parent: textIn(event, "parent_agent_id"),
  project: env.COPILOT_PROJECT_DIR || undefined,
});

/** Where the gate would not find what a tool acts on. */
function reshaped(tool: string, input: unknown) {
  const { command, path, task, replacements, workspaceFolder } = read(input, {
    ...{ command: TEXT, path: TEXT, workspaceFolder: TEXT },
    ...{ task: ANY, replacements: ANY },
  });
  // The CLI calls three tools `Edit`. The one that takes a patch names no path.
  if (tool === "Edit") return { kind: !path ? "patch" : command ? "editor" : "edit" } as const;
  if (tool === "multi_replace_string_in_file") return { input: { edits: replacements } };
  return tool === "create_and_run_task" && isObject(task) ? { input: { ...task, cwd: workspaceFolder } } : {};
}

function callIn(request: HookRequest) {
  const who = whoIs(request);
  const call = toolIn(request.event);
  const session = who.parent ?? who.session;
  return {
    ...who,
    ...call,
    ...reshaped(call.tool, call.input),
    // The CLI gives a call no id, but reports the end only of one that was let through.
    callId: call.callId ?? who.session,
    shell: call.tool === "Bash" && process.platform !== "win32" ? ("bash" as const) : undefined,
    // The CLI tells the model to keep its scratch files there.
    extraWorkspaces: session ? [join(sessionFolder(request.env, session), "files")] : undefined,
    // Neither lets a mode answer for the person. With nobody there, the CLI refuses.
    canAsk: true,
    remembers: () => onlyPersonAnswers(request.env, session),
  };
}

/** Claude Code sends no time, and with each call a mode. Early releases of VS Code spell two fields in camel case. */
function claim(event: HookEvent, named: string): HookEvent | undefined {
  const { hookEventName, sessionId } = read(event, { hookEventName: TEXT, sessionId: TEXT });
  if (hookEventName) return { hook_event_name: hookEventName, session_id: sessionId, ...event };
  return named === "claude" && "timestamp" in event && !("permission_mode" in event) ? event : undefined;
}

const adapter = claudeLikeAdapter({
  who: whoIs,
  call: callIn,
  check: (request, call) => (call.tool === "run_in_terminal" ? checkInTerminal(request, call) : request.check(call)),
});

export const copilotAdapter: Adapter = { ...adapter, claim };
