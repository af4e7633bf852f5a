export type { Gate, GateResult, ShellState, ToolCall, ToolKind } from "./hosts/gate/index.ts";
export { createGate, eitherState, failureMessage, freshShell, shellAfter } from "./hosts/gate/index.ts";
