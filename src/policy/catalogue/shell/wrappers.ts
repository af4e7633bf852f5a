import {
  type Call,
  chdir,
  edit,
  type Family,
  flag,
  joinWith,
  type Program,
  program,
  runOperands,
  shapeOf,
  text,
  textOf,
  usersDialect,
  type Value,
  wrapper,
  write,
} from "../core/index.ts";
import { splitAssignments } from "./environment.ts";

const sudo = (): Program =>
  program({
    help: "-V",
    inert: `-A --askpass -b --background -B --bell -E --preserve-env=? -H --set-home -k --reset-timestamp -K -n
      --non-interactive -N -P --preserve-groups -S --stdin -v --validate -u= --user= -g= --group= -p= --prompt= -C=
      --close-from= -r= --role= -t= --type= -T= --command-timeout= -U= --other-user=`,
    options: { "-D --chdir=": chdir, "-e --edit": flag, "-l --list": flag, "-i --login -s --shell": flag },
    stopAfter: 1,
    refine(args, call) {
      call.act("change-machine", `${call.name}, which runs a command as another user`);
      const { env, argv } = splitAssignments(args.operands);
      if (args.has("-e") || call.name === "sudoedit") for (const path of argv) edit(path, call);
      else if (args.has("-i") && argv.length === 0) call.interpret("bash", call.stdin);
      else if (!args.has("-l")) call.run(argv, { env });
    },
  });

const su = (): Program =>
  program({
    inert: "-l --login -m -p --preserve-environment -P --pty -f --fast -g= --group= -G= -s= --shell= -w=",
    options: { "-c --command --session-command=": (code, call) => call.shell(code), "-u --user=": text },
    refine(args, call) {
      call.act("change-machine", `${call.name}, which runs a command as another user`);
      if (args.has("-u")) runOperands(args, call);
      else if (!args.has("-c")) call.interpret("bash", call.stdin);
    },
  });

function flock({ operands: [lock, ...command] }: { readonly operands: readonly Value[] }, call: Call): void {
  const isDescriptor = command.length === 0 && /^\d+$/.test(shapeOf(lock) ?? "");
  if (lock && !isDescriptor && !call.exists(lock)) call.write(lock, { mode: "create" });
  if (/^(?:-c|--command)$/.test(textOf(command[0]) ?? ""))
    call.shell(command[1] ?? "", { dialect: usersDialect(call) });
  else call.run(command);
}

export const wrappers: Family = {
  "sudo sudoedit doas pkexec run0": sudo,
  "su runuser": su,
  "gosu su-exec": () => ({
    parse(argv, call) {
      call.act("change-machine", `${call.name}, which runs a command as another user`);
      call.run(argv.slice(1));
    },
  }),
  "timeout gtimeout": () =>
    program({
      inert: "-f --foreground -p --preserve-status -v --verbose -k= --kill-after= -s= --signal=",
      stopAfter: 1,
      // The Windows program of this name only waits.
      refine: ({ operands }, call) => call.run(/^\/\/?t$/i.test(textOf(operands[0]) ?? "") ? [] : operands.slice(1)),
    }),
  // nohup.out is written only when the output is a terminal, which an agent's never is.
  "nohup chronic": () => wrapper(),
  "nice gnice": () => wrapper("-# -n= --adjustment="),
  "stdbuf gstdbuf": () => wrapper("-i= --input= -o= --output= -e= --error="),
  unbuffer: () => wrapper("-p"),
  "tini dumb-init": () => wrapper("-s -g -v --verbose"),
  fakeroot: () => wrapper("-u --unknown-is-real"),
  ionice: () =>
    program({
      inert: "-c= --class= -n= --classdata= -t --ignore",
      options: { "-p --pid -P --pgid -u --uid": flag },
      stopAfter: 1,
      refine: (args, call) => (args.has("-p") ? call.act("change-machine") : runOperands(args, call)),
    }),
  setsid: () =>
    program({
      inert: "-c --ctty -f --fork -w --wait",
      stopAfter: 1,
      refine: ({ operands }, call) => call.run(operands, { detached: true }),
    }),
  "time gtime": () =>
    wrapper("-p --portability -v --verbose -q --quiet -l -h -a --append -f= --format=", {
      "-o --output=": write,
    }),
  flock: () =>
    program({
      inert: `-s --shared -x -e --exclusive -u --unlock -n --nb --nonblock -o --close -F --no-fork --verbose -w= --wait=
        --timeout=`,
      options: { "-E --conflict-exit-code=": text },
      stopAfter: 1,
      refine: (args, call) => (args.has("-E") ? call.unproven(() => flock(args, call)) : flock(args, call)),
    }),
  watch: () =>
    program({
      inert: `-b --beep -c --color -C -d --differences=? -e --errexit -g --chgexit -p --precise -r -t --no-title -w
        --no-wrap -n= --interval= -q= --equexit=`,
      options: { "-x --exec": flag },
      stopAfter: 1,
      refine(args, call) {
        if (args.has("-x")) call.run(args.operands, { detached: true });
        else call.shell(joinWith(args.operands, " "), { detached: true });
      },
    }),
  // The shell's own `command` and `exec` are followed by the evaluator; macOS also has this one as a file.
  command: () =>
    program({
      inert: "-p",
      options: { "-v -V": flag },
      stopAfter: 1,
      refine: (args, call) => (args.has("-v") ? undefined : runOperands(args, call)),
    }),
};
