import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { appendOutcome, unlessMissing } from "../../audit/index.ts";
import { sha256, writeAtomically } from "../../config/index.ts";
import { reportFault } from "../../debug.ts";
import { askedFolder, askedPrefix, raiseFlag } from "./after-flag.ts";
import type { ToolCall } from "./call.ts";
import { readCall } from "./read-call.ts";

/** Ends the name of an open ask that holds the id of its log entry. */
const LOGGED = ".logged";

/** The person or another hook may change a call before it runs. It is then not the call that we asked about. */
export function askedPath(state: string, call: ToolCall): string {
  const identity = JSON.stringify([call.callId, call.tool, readCall(call, "~").text]);
  return join(askedFolder(state), `${askedPrefix(call)}${sha256(identity)}`);
}

/** Keeps an ask open until its call runs or the conversation goes on, if the host reports calls that have run. */
export function awaitOutcome(state: string, call: ToolCall, entryId: string): void {
  if (!call.callId || !call.remembers) return;
  try {
    writeAtomically(`${askedPath(state, call)}${LOGGED}`, entryId);
    raiseFlag(call, 0);
  } catch (error) {
    reportFault(error);
  }
}

/** Removes one file of an open ask, and tells the log how the ask ended. */
export function closeAsk(state: string, path: string, ran: boolean): void {
  const entryId = path.endsWith(LOGGED) && unlessMissing(() => readFileSync(path, "utf8"));
  rmSync(path, { force: true });
  if (entryId) appendOutcome(entryId, ran, { state });
}

export const noteRun = (state: string, call: ToolCall): void =>
  closeAsk(state, `${askedPath(state, call)}${LOGGED}`, true);
