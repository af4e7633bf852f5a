import {
  type Arguments,
  type Call,
  type Family,
  flag,
  isOneOf,
  linesStream,
  loose,
  NUMBER,
  only,
  type Program,
  program,
  text,
  textOf,
  type Value,
} from "../core/index.ts";

const printPids = (call: Call): void => call.print(linesStream([NUMBER]));

/** In the dashless BSD style, `e` adds each process's environment, and some letters take the next word. */
function bsdStyleShowsEnvironment(operands: readonly Value[]): boolean {
  for (let index = 0; index < operands.length; index++) {
    const letters = textOf(operands[index]) ?? "";
    if (!/^[a-zA-Z]+$/.test(letters)) continue;
    const valueAt = letters.search(/[oOkpqtU]/);
    if ((valueAt < 0 ? letters : letters.slice(0, valueAt)).includes("e")) return true;
    if (valueAt === letters.length - 1) index++;
  }
  return false;
}

const ps = (): Program =>
  loose({
    inert: `-p= --pid= --ppid= -q= -C= -u= -U= --user= --User= -g= -G= --group= --Group= -t= --tty= -s= --sid= -O=
      --sort= --cols= --columns= --width= --rows= --lines=`,
    options: { "-o --format=": text, "-E": flag },
    refine(args, call) {
      const columns = args.values("-o").map((format) => textOf(format) ?? "");
      if (args.has("-E") || bsdStyleShowsEnvironment(args.operands) || columns.some((list) => /\benviron/.test(list))) {
        call.act("show-secrets", "the environment of running processes");
      } else if (columns.length === 1 && /^(?:pid|ppid|pgid|sid|rss|vsz)=$/.test(columns[0] ?? "")) printPids(call);
    },
  });

/** Signal 0 only asks whether the process is there. */
const onlyProbes = (args: Arguments<"-#" | "--signal">): boolean => {
  const signals = [...args.values("-#"), ...args.values("--signal")];
  return signals.length > 0 && signals.every((signal) => isOneOf(signal, "0"));
};

const killsByName = (help: string): Program =>
  program({
    help,
    inert: "-f --full -x --exact -q --quiet -u= -U= -n -o -i -c",
    unlisted: "change-machine",
    options: { "-#": text, "--signal=": text, "-P --parent=": text },
    refine(args, call) {
      const parents = args.values("-P");
      const isOwn = parents.length > 0 && parents.every((parent) => parent.origin?.job);
      if (!onlyProbes(args)) call.act(isOwn ? "stop-job" : "change-machine");
    },
  });

export const processes: Family = {
  ps,
  "top htop btop atop iotop pstree pmap pwdx procs": () => only(),
  pgrep: () =>
    loose({
      inert: "-u= -U= -P= -g= -G= -s= -t= -F= -O= -r=",
      options: { "-l --list-name -a --list-full": flag, "-d --delimiter=": text },
      refine(args, call) {
        if (args.given.length === 0) printPids(call);
      },
    }),
  pidof: () => only(printPids),
  lsof: () =>
    loose({
      inert: "-i=? -s=? -c= -u= -p= -d= -F=?",
      options: { "-t": flag },
      refine(args, call) {
        if (args.has("-t")) printPids(call);
      },
    }),
  fuser: () => ({
    inert: `-a --all -i -I -l -m --mount -M -c -f -n= --namespace= -s --silent -u --user -v --verbose -w -4 -6 -V`,
    options: { "-k --kill": "change-machine" },
    always: printPids,
  }),
  pkill: () => killsByName("-h -V"),
  killall: () => killsByName("-l --list -V"),
  "killall5 skill snice xkill renice ipcrm": () => loose({ help: "-h", always: "change-machine" }),
};
