export type {
  Gate,
  GateResult,
  Review,
  Saved,
  ShellState,
  Speaker,
  StartSource,
  ToolCall,
  ToolKind,
} from "./hosts/gate/index.ts";
export {
  createGate,
  eitherState,
  failureMessage,
  freshShell,
  reportPrompt,
  reportRun,
  reportStart,
  shellAfter,
} from "./hosts/gate/index.ts";
export { setAssetsFolder } from "./parser/index.ts";
