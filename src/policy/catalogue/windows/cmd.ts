import { asksForUsage, type CmdPaste, display, type Program, prefixOf, UNKNOWN_STREAM } from "../core/index.ts";

const SETTINGS = /^\/\/?(?:[adqsuxy]|[efvt]:\w+)(?:\/(?:[adqsuxy]|[efvt]:\w+))*/i;
const COMMAND_SWITCH = /^\/\/?([ckr])/i;
/** cmd keeps a first quote only if the two quotes of the line enclose a program's path. */
const QUOTED_PROGRAM = /^"(?:[a-z]:|\.{1,2})\\[^"&<>()@^|/:]*\.(?:exe|com|bat|cmd)"[^"]*$/i;

function withoutOuterQuotes(line: string, always: boolean): string {
  if (line[0] !== '"' || (!always && QUOTED_PROGRAM.test(line))) return line;
  const last = line.lastIndexOf('"');
  return last === 0 ? line.slice(1) : line.slice(1, last) + line.slice(last + 1);
}

export const cmd: Program = {
  parse(argv, call) {
    const [file, ...args] = argv;
    // Under another name than its own, cmd stands in for the batch file that is its first argument.
    if (file && /\.(?:bat|cmd)$/i.test(display(file)) && !/(?:^|[\\/])cmd(?:\.exe)?$/i.test(display(call.invokedAs))) {
      call.interpret("cmd", (paste) => paste.commandLine(args), { batchFile: file });
      return;
    }
    if (asksForUsage(argv)) return;
    const start = argv.findIndex((word) => word.kind !== "known" || word.text.replace(SETTINGS, "") !== "");
    const words = start < 0 ? [] : argv.slice(start);
    const [first] = words;
    const [attached = ""] = SETTINGS.exec(first ? prefixOf(first) : "") ?? [];
    const settings = [...argv.slice(0, argv.length - words.length).map(prefixOf), attached].join("").toLowerCase();
    const [option = "", mode] = COMMAND_SWITCH.exec(first ? prefixOf(first).slice(attached.length) : "") ?? [];
    if (first && !mode) call.act("unreadable", "cmd is given words that come before /c");
    if (mode) {
      const write = (paste: CmdPaste) => {
        const line = paste.commandLine(words).replace(/^"/, "");
        return withoutOuterQuotes(line.slice(attached.length + option.length).trim(), settings.includes("/s"));
      };
      call.interpret("cmd", write, { delaysExpansion: settings.includes("/v:on") });
    }
    if (mode ? /k/i.test(mode) : !first) {
      const typed = call.code(call.stdin);
      if (typed !== undefined) call.interpret("cmd", (paste) => paste.text(typed), { stdin: UNKNOWN_STREAM });
    }
  },
};
