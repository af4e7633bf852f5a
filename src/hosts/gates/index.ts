export type { ToolCall } from "./call.ts";
export { createGate, type Gate, type GateResult } from "./gate.ts";
export type { ToolKind } from "./tool-table.ts";
