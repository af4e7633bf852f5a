import { eitherState, freshShell, keepNote, lastNote, shellAfter, shellsFor } from "../../gate/index.ts";
import type { SessionCall, SessionResult } from "../../workflows/index.ts";
import type { HookRequest, Own } from "./adapter.ts";
import { textIn } from "./fields.ts";

const TOPIC = "terminal";
const MAY_MOVE = /\b(?:cd|chdir|pushd|popd|sl|\w+-location)\b/i;

/**
 * Judges a command for an editor's terminal, which keeps its folder between calls while the events name only the
 * project. The editor may open a new terminal at any time, so the command is judged from the project too.
 */
export async function checkInTerminal(request: HookRequest, own: Own<SessionCall>): Promise<SessionResult> {
  const call = { ...own, ...request.origin };
  const before = { folders: JSON.parse(lastNote(call, TOPIC) ?? "null") ?? [call.cwd], variables: {} };
  const result = await request.check({ ...own, shellState: eitherState([before, freshShell(call.cwd)]) });
  const command = textIn(call.input, "command");
  if (result.verdict === "deny" || !command || !MAY_MOVE.test(command)) return result;
  const [shell = "bash"] = shellsFor(call.shell, call);
  const after = shellAfter(before, command, { cwd: call.cwd, env: call.env, shell }, false);
  // The person may turn an ask down. A folder that is known only at run time cannot be followed.
  const folders = eitherState(result.verdict === "ask" ? [before, after] : [after]).folders.filter(Boolean);
  if (folders.length > 0) keepNote(call, TOPIC, JSON.stringify(folders));
  return result;
}
