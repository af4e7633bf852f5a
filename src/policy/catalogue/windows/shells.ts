import {
  ANY_NAME,
  asksForUsage,
  type Call,
  concat,
  type Family,
  isOneOf,
  joinPath,
  joinWith,
  known,
  lineStream,
  loose,
  type Program,
  prefixOf,
  program,
  strict,
  textOf,
  UNKNOWN,
  type Value,
} from "../core/index.ts";
import { cmd } from "./cmd.ts";
import { atAnyDepth, fileOf } from "./file-names.ts";
import { lowerText } from "./switches.ts";

/** What wsl passes on is its raw command line, in which the caller has quoted the words that hold spaces. */
const asWritten = (word: Value): Value =>
  word.kind === "known" && /^$|\s/.test(word.text)
    ? concat('"', { ...word, text: word.text.replaceAll('"', '\\"') }, '"')
    : word;

const wsl: Program = {
  parse(argv, call) {
    const words = [...argv];
    if (isOneOf(lowerText(words[0]), "-l --list --status -v --version --help")) return;
    let isDirect = false;
    while (!isDirect && /^(?:-|~$)/.test(textOf(words[0]) ?? "")) {
      const option = words.shift();
      if (isOneOf(option, "--")) break;
      if (isOneOf(lowerText(option), "-e --exec")) isDirect = true;
      else if (isOneOf(option, "~")) call.chdir(call.home());
      else if (!isOneOf(lowerText(option), "-d --distribution --distribution-id -u --user --cd --shell-type")) {
        call.act("change-machine", `wsl ${textOf(option)}`);
        return;
      } else {
        const value = words.shift() ?? UNKNOWN;
        if (isOneOf(lowerText(option), "--cd")) call.chdir(isOneOf(value, "~") ? call.home() : value);
        if (isOneOf(lowerText(option), "-u --user"))
          call.act("change-machine", "wsl, which runs a command as another user");
      }
    }
    if (words.length === 0) call.interpret("bash", call.stdin);
    else if (isDirect) call.run(words);
    else call.shell(joinWith(words.map(asWritten), " "));
  },
};

const forfiles = (): Program =>
  program({
    switches: "/p= /m= /s /c= /d=",
    dashes: true,
    refine(args, call) {
      const [[root = known(".")], [mask], [command]] = [args.values("/p"), args.values("/m"), args.values("/c")];
      const code = command && call.code(command);
      if (code === undefined) return;
      const named = joinPath(call.absolute(fileOf(root, call)), mask ? fileOf(mask, call) : ANY_NAME);
      const found = args.has("/s") ? atAnyDepth(named) : named;
      call.at(fileOf(root, call)).interpret("cmd", (paste) =>
        paste
          .text(code)
          .replace(/0x([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
          .replace(/@(?:file|fname|path|relpath)/gi, () => paste.value(found)),
      );
    },
  });

function elevated(command: readonly Value[], call: Call): void {
  call.act("change-machine", `${call.name}, which runs a command as another user`);
  if (command.length > 0) call.run(["cmd", "/c", ...command]);
}

/** Between Windows and POSIX spellings, a path still names the same file. */
const convertsPath = () =>
  loose({
    refine({ operands: [path, more] }, call) {
      if (path && !more && call.platform === "win32") call.print(lineStream(path));
    },
  });

const scriptHost = (): Program =>
  program({
    switches: "/b /i /d /x /u /e /t /h /s /job /logo /nologo",
    refine(args, call) {
      const [script] = args.operands;
      if (args.has("/h", "/s")) call.act("change-machine");
      if (script) call.runFile(fileOf(script, call));
    },
  });

export const shells: Family = {
  cmd: () => cmd,
  wsl: () => wsl,
  // Git Bash has it as a script that calls cmd's own.
  start: () => ({ parse: (argv, call) => call.interpret("cmd", (paste) => `start ${paste.commandLine(argv)}`) }),
  forfiles,
  runas: () =>
    program({
      switches: "/user /profile /noprofile /env /netonly /savecred /trustlevel",
      refine: ({ operands }, call) => elevated(operands, call),
    }),
  gsudo: () => ({
    parse(argv, call) {
      if (!asksForUsage(argv))
        elevated(
          argv.filter((word, index) => index > 0 || !prefixOf(word).startsWith("-")),
          call,
        );
    },
  }),
  winpty: () => program({ stopAfter: 1, refine: ({ operands }, call) => call.run(operands) }),
  "cygpath wslpath": () => strict("-a -m -u -w -p -l -s -d --absolute --mixed --unix --windows --path", convertsPath()),
  "cscript wscript": scriptHost,
  "mshta rundll32": () => ({
    parse(argv, call) {
      const isRemote = argv.some((word) => /https?:\/\//i.test(prefixOf(word)));
      if (isRemote && /^mshta/i.test(call.name)) call.act("run-download");
      else call.act("unreadable", `${call.name} runs code that is not read`);
    },
  }),
  "explorer notepad": () => ({ always: "run" }),
};
