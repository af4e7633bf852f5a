import {
  type Call,
  type Family,
  flag,
  linesStream,
  NUMBER,
  processId,
  program,
  runOperands,
  textOf,
  type Value,
  write,
} from "../core/index.ts";

function kill(argv: readonly Value[], call: Call): void {
  const first = textOf(argv[0]) ?? "";
  if (argv.length === 0 || /^(?:-[lL]|--(?:list|table|help|version))$/.test(first)) return;
  const signalWords = /^(?:-[sn]|--signal)$/.test(first) ? 2 : /^-[^-]/.test(first) ? 1 : 0;
  // Signal 0 only asks whether the process is there.
  if (/^-?0$/.test(textOf(argv[signalWords - 1]) ?? "")) return;
  call.stop(argv.slice(signalWords).filter((target) => textOf(target) !== "--"));
}

export const jobs: Family = {
  kill: () => ({ parse: kill }),
  jobs: () =>
    program({
      inert: "-l -n -r -s",
      options: { "-p": flag, "-x": flag },
      stopAfter: 1,
      refine(args, call) {
        if (args.has("-x")) runOperands(args, call);
        else if (args.has("-p"))
          call.print(linesStream([call.hasJobs ? { ...NUMBER, origin: { job: true } } : processId([{ by: "job" }])]));
      },
    }),
  history: () =>
    program({
      inert: "-c -d= -n -r -p -s",
      options: { "-w -a": flag },
      refine(args, call) {
        if (args.has("-w")) write(args.operands[0] ?? call.home(".bash_history"), call);
      },
    }),
  "bg fg disown umask ulimit unalias times help caller logout compopt": () => ({
    inert: "-a -c -d -e -f -h -H -i -l -m -n -p -q -r -s -S -t -u -v -x -o= -P -T -R -b -k",
  }),
};
