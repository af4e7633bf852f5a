import {
  type Call,
  type CustomProgram,
  display,
  prefixOf,
  type Stream,
  UNKNOWN_STREAM,
  type Value,
} from "../../catalogue/core/index.ts";
import { asksForHelp } from "../../catalogue/windows/switches.ts";
import { runBatchFile } from "./commands.ts";
import { type Context, Session } from "./session.ts";
import { quoted } from "./words.ts";

const SETTINGS = /^\/\/?(?:[adqsuxy]|[efvt]:\w+)(?:\/(?:[adqsuxy]|[efvt]:\w+))*/i;
const COMMAND_SWITCH = /^\/\/?([ckr])/i;
/** cmd keeps a first quote only if the two quotes of the line enclose a program's path. */
const QUOTED_PROGRAM = /^"(?:[a-z]:|\.{1,2})\\[^"&<>()@^|/:]*\.(?:exe|com|bat|cmd)"[^"]*$/i;

function withoutOuterQuotes(line: string, always: boolean): string {
  if (line[0] !== '"' || (!always && QUOTED_PROGRAM.test(line))) return line;
  const last = line.lastIndexOf('"');
  return last === 0 ? line.slice(1) : line.slice(1, last) + line.slice(last + 1);
}

const outermost = (stdin: Stream): Context => ({ stdin, isCertain: true, loops: new Map() });

/** Runs cmd code in a new cmd. `write` gets the session, to paste values into the code. */
export function runCmd(call: Call, write: (session: Session) => string, stdin: Stream = call.stdin): void {
  const session = new Session();
  call.print(session.runLines(write(session), [call], outermost(stdin)).output);
}

/** Windows hands a program one line of text, and cmd parses that itself, so the caller's words are joined again. */
export function commandLine(argv: readonly Value[], session: Session, call: Call): string {
  for (const word of argv) if (word.kind === "unknown") call.code(word);
  return argv.map((word) => quoted(session.marks.paste(word))).join(" ");
}

export const cmd: CustomProgram = (argv, call) => {
  const [file, ...args] = argv;
  // Under another name than its own, cmd stands in for the batch file that is its first argument.
  if (file && /\.(?:bat|cmd)$/i.test(display(file)) && !/(?:^|[\\/])cmd(?:\.exe)?$/i.test(display(call.invokedAs))) {
    const session = new Session();
    runBatchFile(file, commandLine(args, session, call), { session, call, context: outermost(call.stdin) });
    return;
  }
  if (asksForHelp(argv)) return;
  const start = argv.findIndex((word) => word.kind !== "known" || word.text.replace(SETTINGS, "") !== "");
  const words = start < 0 ? [] : argv.slice(start);
  const [first] = words;
  const [attached = ""] = SETTINGS.exec(first ? prefixOf(first) : "") ?? [];
  const settings = [...argv.slice(0, argv.length - words.length).map(prefixOf), attached].join("").toLowerCase();
  const [option = "", mode] = COMMAND_SWITCH.exec(first ? prefixOf(first).slice(attached.length) : "") ?? [];
  if (first && !mode) call.act("unreadable", "cmd is given words that come before /c");
  if (mode) {
    runCmd(call, (session) => {
      session.variables.isDelayed = settings.includes("/v:on");
      const line = commandLine(words, session, call).replace(/^"/, "");
      return withoutOuterQuotes(line.slice(attached.length + option.length).trim(), settings.includes("/s"));
    });
  }
  if (mode ? /k/i.test(mode) : !first) {
    const typed = call.code(call.stdin);
    if (typed !== undefined) runCmd(call, () => typed, UNKNOWN_STREAM);
  }
};
