import type { Call, CmdPaste, CmdSetting } from "../../catalogue/core/index.ts";
import { known } from "../../effects/index.ts";
import { runBatchFile } from "./commands.ts";
import { type Context, Session } from "./session.ts";
import { quoted } from "./words.ts";

/** Runs code, or a batch file, in a new cmd. */
export function runCmd(call: Call, write: (paste: CmdPaste) => string, setting: CmdSetting = {}): void {
  const session = new Session(call);
  if (setting.delaysExpansion) session.variables.isDelayed = true;
  const text = write({
    value: (value) => session.marks.mark(value),
    text: (code) => session.marks.paste(known(code)),
    // Windows hands a program one line of text, and cmd parses that itself, so the caller's words are joined again.
    commandLine(words) {
      for (const word of words) if (word.kind === "unknown") call.code(word);
      return words.map((word) => quoted(session.marks.paste(word))).join(" ");
    },
  });
  const context: Context = { stdin: setting.stdin ?? call.stdin, isCertain: true, loops: new Map() };
  if (setting.batchFile) runBatchFile(setting.batchFile, text, { session, call, context });
  else call.print(session.runLines(text, [call], context).output);
}
