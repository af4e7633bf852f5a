import { type Call, type Program, program, type Stream, type Value } from "../core/index.ts";
import { reportRemovals } from "./removals.ts";
import { isStdin } from "./roles.ts";

/** `system("…")` and its kin in R, Lua, Elixir and Haskell, and Julia's `run`, where the command is plain text. */
const SHELL_CALL =
  /(?<![\w.$])(?:system|os\.execute|io\.popen|System\.shell|callCommand)\s?\(\s?(?:"([^"\\#]*)"|'([^'\\]*)')\s?[,)]|\brun\(`([^`$]*)`\)/g;

/** Inline code in a language that is not parsed: project code, and what it plainly runs or removes. */
export function unreadCode(source: Value | Stream, call: Call): void {
  const code = call.code(source);
  if (code === undefined) return;
  call.act("run");
  call.inside({ label: `inline ${call.name} code` }, (inner) => {
    for (const [, ...quoted] of code.matchAll(SHELL_CALL)) inner.shell(quoted.join(""), { detached: true });
    reportRemovals(code, inner);
  });
}

/** An interpreter that runs `-e CODE`, a script or its input. */
export const unreadInterpreter = (spec: Program): Program =>
  program<string>({
    ...spec,
    stopAfter: 1,
    refine(args, call) {
      const [script] = args.operands;
      if (script && !isStdin(script)) {
        if (!args.has("-e") || call.exists(script)) call.runFile(script);
        for (const code of call.written(script)) unreadCode(code, call);
      } else if (script || !args.has("-e", "-f")) unreadCode(call.stdin, call);
    },
  });
