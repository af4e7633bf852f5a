export type { Gate, GateResult, ShellState, ToolCall, ToolKind } from "./hosts/gates/index.ts";
export { createGate, eitherState, failureMessage, freshShell, shellAfter } from "./hosts/gates/index.ts";
