import { powerShell } from "../languages/powershell/index.ts";

/** The only way into the PowerShell evaluator, so that the build can make it a bundle that loads on first use. */
export const loadPowerShell = (): typeof powerShell => powerShell;
