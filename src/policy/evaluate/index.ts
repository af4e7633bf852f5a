import { runShell } from "../languages/bash/shell.ts";
import type { FileSystem, Machine } from "../paths/index.ts";
import { type Evaluation, evaluateWith } from "./evaluation.ts";
import { loadPowerShell } from "./load-powershell.ts";

export { isDoubt } from "./analysis.ts";
export { evaluateOperations, type Operation } from "./operations.ts";
export type { Evaluation };

/** Works out what a bash command would do, without running anything. */
export const evaluateBash = (text: string, machine: Machine, fileSystem: FileSystem): Evaluation =>
  evaluateWith(text, machine, fileSystem, (scope) => runShell(text, scope).proven);

/** The same for a PowerShell command. */
export const evaluatePowerShell = (text: string, machine: Machine, fileSystem: FileSystem): Evaluation =>
  evaluateWith(text, machine, fileSystem, (scope) => loadPowerShell().runCode(text, scope).proven);
