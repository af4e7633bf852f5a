import /* defer */ * as remembering from "./approvals/index.ts";

export { FLAG_FOLDER_VARIABLE, followFlagIn, raiseFlag } from "./after-flag.ts";
export type { Speaker, ToolCall } from "./call.ts";
export { contextOf, isReadOnlyRole, noteGlobs, planGlobs, roleOf } from "./context.ts";
export { type Conversation, conversationOf } from "./conversation.ts";
export { cutOffInTime, inTime } from "./deadline.ts";
export { amendConversation, reportPrompt, reportRun, reportStart, type StartSource } from "./events.ts";
export { createGate, type Gate, type GateResult, type Review } from "./gate.ts";
export { Input, isObject } from "./input.ts";
export { keepNote, lastNote, takeNotes, timeOfNote } from "./notes.ts";
export { expandHome, type Place, placeOf, repositoryAt } from "./place.ts";
export { quoted, type ReadCall, readCall } from "./read-call.ts";
export { failureMessage, messageOf, refusal, refusalFor } from "./refusal.ts";
export type { Saved } from "./saving.ts";
export { bashOrZshAt, type ShellChoice, shellsFor } from "./shell-choice.ts";
export { decideInShell, eitherState, freshShell, type ShellState, shellAfter } from "./shell-state.ts";
export { listedKind, TOOL_KINDS, type ToolKind, toolKinds } from "./tool-table.ts";

/** Loaded on first use, which a hook seldom has. */
export const approvalStore = () => ({ list: remembering.approvalsOf, revoke: remembering.revokeApproval });
export type { Judged } from "./judging.ts";
