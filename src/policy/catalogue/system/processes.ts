import {
  type Arguments,
  byCommand,
  type Call,
  type Family,
  flag,
  isOneOf,
  linesStream,
  load,
  loose,
  NUMBER,
  only,
  onPorts,
  type Program,
  pidFileOrigin,
  processId,
  processTable,
  program,
  text,
  textOf,
  type Value,
  write,
} from "../core/index.ts";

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

/** Where the id stands: first, or after the user's name in the formats `u` and `-f`. Other formats are not followed. */
function pidColumn(args: Arguments, columns: readonly string[]): number | undefined {
  const letters = args.operands.map(textOf).join("");
  if (columns.length > 0)
    return (
      columns
        .join(",")
        .split(/[ ,]+/)
        .findIndex((name) => /^pid=?$/.test(name)) + 1 || undefined
    );
  if (args.has("-l") || /[^auxwf]/.test(letters)) return undefined;
  // `ps -aux` is taken for `ps aux`.
  return args.has("-f") || isOneOf(args.value("-u"), "x xw xww") || letters.includes("u") ? 2 : 1;
}

const ps = (): Program =>
  loose({
    inert: `-p= --pid= --ppid= -q= -C= -U= --user= --User= -g= -G= --group= --Group= -t= --tty= -s= --sid= -O=
      --sort= --cols= --columns= --width= --rows= --lines=`,
    options: { "-o --format=": text, "-u=": text, "-E": flag, "-f -F": flag, "-l -j -c -M -Z": flag },
    refine(args, call) {
      const columns = args.values("-o").map((format) => textOf(format) ?? "");
      if (args.has("-E") || bsdStyleShowsEnvironment(args.operands) || columns.some((list) => /\benviron/.test(list))) {
        call.act("show-secrets", "the environment of running processes");
      } else if (columns.length === 1 && /^(?:pid|ppid|pgid|sid|rss|vsz)=$/.test(columns[0] ?? ""))
        call.print(linesStream([NUMBER]));
      else call.print(processTable({ of: "processes", column: pidColumn(args, columns) }));
    },
  });

/** Signal 0 only asks whether the process is there. */
const onlyProbes = (args: Arguments<"-#" | "--signal">): boolean => {
  const signals = [...args.values("-#"), ...args.values("--signal")];
  return signals.length > 0 && signals.every((signal) => isOneOf(signal, "0"));
};

/** `-KILL` and `-SIGTERM` are signals, and not clusters of letters. */
const withNamedSignals = (spec: Program): Program => ({
  ...spec,
  parse: (argv, call, usual) =>
    usual(
      argv.filter((word) => !/^-(?:SIG)?(?:HUP|INT|QUIT|KILL|TERM|STOP|CONT|USR[12])$/.test(textOf(word) ?? "")),
      call,
    ),
});

const PICKS_BY_PATTERN = {
  inert: `-f --full -x --exact -q --quiet -n --newest -o --oldest -i --ignore-case -c --count -e --echo -A
    --ignore-ancestors -u= --euid= -U= --uid= -g= -G= -s= -t= -O= -r=`,
  options: { "-P --parent=": text, "-F --pidfile=": load, "-v --inverse": flag },
} as const;

/** The ids that `pgrep` prints and `pkill` signals. Each condition only narrows the others, so any one will do. */
function picked(args: Arguments, call: Call): readonly Value[] {
  const [file, parents] = [args.value("-F"), args.values("-P")];
  if (args.has("-v")) return [processId()];
  if (file) return [{ ...NUMBER, origin: pidFileOrigin({ kind: "file", path: call.absolute(file) }) }];
  if (parents.length > 0 && parents.every(({ origin }) => origin?.job || origin?.processes))
    return parents.map(({ origin }) => ({ ...NUMBER, origin }));
  return [processId(args.operands.length > 0 ? args.operands.flatMap(byCommand) : undefined)];
}

const pgrep = (): Program =>
  loose<string>({
    inert: PICKS_BY_PATTERN.inert,
    options: { ...PICKS_BY_PATTERN.options, "-l --list-name -a --list-full": flag, "-d --delimiter=": text },
    refine(args, call) {
      const ids = picked(args, call);
      if (args.has("-l")) call.print(processTable({ of: "processes", column: 1, choices: ids[0]?.origin?.processes }));
      else if (!args.has("-d")) call.print(linesStream(ids));
    },
  });

const pkill = (): Program =>
  program<string>({
    help: "-h -V",
    inert: PICKS_BY_PATTERN.inert,
    unlisted: "change-machine",
    options: { ...PICKS_BY_PATTERN.options, "-#": text, "--signal=": text },
    refine(args, call) {
      if (!onlyProbes(args)) call.stop(picked(args, call));
    },
  });

const killall = (): Program =>
  program({
    help: "-l --list -V",
    inert: "-e --exact -I --ignore-case -q --quiet -r --regexp -v --verbose -w --wait -u= --user=",
    unlisted: "change-machine",
    options: { "-#": text, "-s --signal=": text },
    refine(args, call) {
      if (!onlyProbes(args))
        call.stop([processId(args.operands.length > 0 ? args.operands.flatMap(byCommand) : undefined)]);
    },
  });

/** `[46][protocol][@host][:ports]` */
const portsOf = (address: Value): string | undefined =>
  /^[46]?(?:tcp|udp)?(?:@[^:]+)?:(.+)$/i.exec(textOf(address) ?? "")?.[1];

const lsof = (): Program =>
  loose({
    inert: "-s=? -F=?",
    options: { "-t": flag, "-a": flag, "-i=?": text, "-c -u -p -d -g=": text, "-U -N": flag },
    refine(args, call) {
      // An address may also be the next word. Without `-a`, each condition adds processes.
      const attached = args.values("-i").filter((address) => textOf(address) !== "");
      const addresses = [...attached, ...args.operands];
      const isBounded =
        args.has("-i") && addresses.length >= args.values("-i").length && (args.has("-a") || !args.has("-c", "-U"));
      const choices = isBounded ? addresses.flatMap((address) => onPorts(portsOf(address))) : undefined;
      call.print(
        args.has("-t") ? linesStream([processId(choices)]) : processTable({ of: "sockets", column: 2, choices }),
      );
    },
  });

const fuser = (): Program =>
  program({
    inert: "-a --all -i -I -l -M -f -s --silent -u --user -v --verbose -w -4 -6 -V -#",
    options: { "-k --kill": flag, "-n --namespace=": text, "-m -c --mount": flag },
    refine(args, call) {
      const port = isOneOf(args.value("-n"), "tcp udp") ? /^(\d+)(?:\/(?:tcp|udp))?$/ : /^(\d+)\/(?:tcp|udp)$/;
      const choices = args.operands.flatMap((name) => onPorts(port.exec(textOf(name) ?? "")?.[1]));
      const id = processId(args.has("-m") ? undefined : choices);
      if (args.has("-k")) call.stop([id]);
      call.print(linesStream([id]));
    },
  });

export const processes: Family = {
  ps,
  "top htop btop atop iotop pstree pwdx procs": () => only(),
  pmap: () => loose({ options: { "-N --create-rc-to=": write } }),
  pgrep,
  pidof: () =>
    loose({
      inert: "-o= -S= -d=",
      refine: ({ operands }, call) => call.print(linesStream([processId(operands.flatMap(byCommand))])),
    }),
  lsof,
  fuser: () => withNamedSignals(fuser()),
  pkill: () => withNamedSignals(pkill()),
  killall: () => withNamedSignals(killall()),
  "killall5 skill snice xkill renice ipcrm": () => loose({ help: "-h", always: "change-machine" }),
};
