import {
  type Call,
  codeFile,
  dropPrefix,
  edit,
  type Family,
  flag,
  isDash,
  load,
  type Program,
  prefixOf,
  program,
  read,
  textOf,
  type Value,
  write,
} from "../core/index.ts";

const isCommand = (operand: Value): boolean => prefixOf(operand).startsWith("+");

function open(files: readonly Value[], saves: boolean, call: Call): void {
  for (const file of files) {
    read(file, call);
    if (saves) edit(file, call);
  }
}

const vi = (): Program =>
  program({
    help: "-h -v",
    inert: "-b -d -f -l -m -M -n -N -X -Z -o=? -O=? -p=? -t= -T= --clean --noplugin --not-a-term --headless",
    options: {
      "-c --cmd=": flag,
      "-e -E": flag,
      "-s": flag,
      "-R": flag,
      "-u -U -S=": (path, call) => {
        if (!["NONE", "NORC", "DEFAULTS"].includes(textOf(path) ?? "")) codeFile(path, call);
      },
      "-i=": (path, call) => {
        if (textOf(path) !== "NONE") write(path, call);
      },
      "-w -W --startuptime=": write,
    },
    refine(args, call) {
      const isEx = call.name === "ex" || args.has("-e");
      const files = args.operands.filter((operand) => !isCommand(operand));
      // Outside ex mode, `-s` names a file of keys to press.
      const keys = !isEx && args.has("-s") ? files.shift() : undefined;
      if (keys) read(keys, call);
      const commands = [...args.values("-c"), ...args.operands.filter(isCommand).map((word) => dropPrefix(word, 1))];
      const saves = commands.map((command) => call.interpret("editor", command, "ex"));
      const hasScript =
        call.stdin.kind === "text" || call.stdin.kind === "file" || (isEx && call.stdin.kind !== "terminal");
      if (isEx && hasScript) saves.push(call.interpret("editor", call.stdin, "ex"));
      else if (
        !isEx &&
        (args.has("-s") || (hasScript && !files.some(isDash) && textOf(call.contents(call.stdin)) !== ""))
      ) {
        call.act("unreadable", `${call.name} is given keys to press, which can run commands`);
      }
      const onlyLooks = call.name === "view" || args.has("-R") || (isEx && (hasScript || commands.length > 0));
      open(files, saves.includes(true) || !onlyLooks, call);
    },
  });

const ed = (): Program =>
  program({
    inert: "-E -G -l -q -r -s -v --extended-regexp --quiet --silent --script --verbose -p= --prompt=",
    refine({ operands }, call) {
      const files = operands.filter((operand) => !isCommand(operand) && !prefixOf(operand).startsWith("!"));
      for (const operand of operands) if (prefixOf(operand).startsWith("!")) call.shell(dropPrefix(operand, 1));
      open(files, call.interpret("editor", call.stdin, "ed"), call);
    },
  });

export const editors: Family = {
  "vi vim nvim view vimdiff ex": vi,
  "ed red": ed,
  hx: () =>
    program({
      inert: "-v --vsplit --hsplit --health",
      options: { "-c --config=": load },
      refine: ({ operands }, call) => open(operands, true, call),
    }),
  "nano pico micro joe mcedit gedit": () =>
    program({
      inert: "-B -c -E -i -l -m -w -x -S -T= -Y= --linenumbers --nowrap --mouse --tabsize= --syntax=",
      options: { "-v --view": flag },
      refine: (args, call) =>
        open(
          args.operands.filter((operand) => !isCommand(operand)),
          !args.has("-v"),
          call,
        ),
    }),
  emacs: () =>
    program({
      singleDash: true,
      inert: "-nw -q -Q -batch -no-window-system -no-init-file -no-site-file -quick -color=? -L= -directory=",
      options: {
        "-l -load -script=": codeFile,
        "-f -funcall -eval -execute=": (_code, call) => call.act("run"),
      },
      refine: ({ operands }, call) => open(operands, true, call),
    }),
};
