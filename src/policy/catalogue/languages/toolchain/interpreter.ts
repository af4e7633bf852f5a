import { type Call, type Program, type ProgramSpec, program, type Stream, type Value } from "../../core/index.ts";
import { isStdin } from "./roles.ts";

/** Inline code in a language that is not analysed: project code, provided that its text is known. */
export function unreadCode(source: Value | Stream, call: Call): void {
  if (call.code(source) !== undefined) call.act("run");
}

/** An interpreter that runs `-e CODE`, a script or its input. */
export const unreadInterpreter = (spec: ProgramSpec): Program =>
  program<string>({
    ...spec,
    stopAfter: 1,
    refine(args, call) {
      const [script] = args.operands;
      if (script && !isStdin(script)) {
        if (!args.has("-e") || call.exists(script)) call.runFile(script);
      } else if (script || !args.has("-e", "-f")) unreadCode(call.stdin, call);
    },
  });
