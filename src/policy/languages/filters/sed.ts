import { scanSed } from "../../../parser/sed/script.ts";
import { type Call, type SedOutcome, UNKNOWN_STREAM } from "../../catalogue/core/index.ts";

export function runSed(call: Call, code: string): SedOutcome {
  const script = scanSed(code);
  for (const path of script.reads) call.read(path);
  for (const path of script.writes) call.write(path);
  for (const command of script.commands) {
    if (command === undefined) call.act("unreadable", "sed runs the text it edits as a shell command");
    else call.shell(command, { detached: true, stdin: UNKNOWN_STREAM });
  }
  if (!script.complete) call.act("unreadable", "the sed script has a syntax error");
  return { ...script, empties: script.blanks && !script.prints };
}
