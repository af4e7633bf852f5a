import { addCheck } from "./check.ts";
import { addExplain } from "./explain.ts";
import { runProgram } from "./program.ts";

/** Scripts call these two for every command, so they load without the others. */
export const run = (argv: readonly string[]): Promise<void> => runProgram(argv, [addCheck, addExplain]);
