import {
  type Arguments,
  type Call,
  chdir,
  dropPrefix,
  type Family,
  flag,
  mayStartWith,
  only,
  type Program,
  program,
  type Role,
  runOperands,
  shellLine,
  splitAt,
  type Text,
  text,
  textOf,
  unlessEmpty,
  usersShellLine,
  type Value,
  wrapper,
  write,
} from "../core/index.ts";

/** `NAME=value` words as the environment of an inner command. A bare name unsets the variable. */
export function environmentOf(assignments: readonly Value[]): Record<string, Text | undefined> {
  return Object.fromEntries(assignments.map((word) => splitAt(word, "=") ?? [textOf(word) ?? "", undefined]));
}

/** strace pipes its log to a command when the name starts with `|` or `!`. */
const traceLog: Role = (value, call) => {
  if (value.kind !== "unknown" && mayStartWith(value, "|", "!")) shellLine(dropPrefix(value, 1), call);
  else write(value, call);
};

const strace = (): Program =>
  program({
    stopAfter: 1,
    inert: `-f --follow-forks -c --summary-only -C -t -T -r -i -k -n -q -v -x -y -Y -z -Z -w -A -D -d -s= -a= -b= -I= -O=
      -P= -S= -U= -X= --trace= --signal= --status= --trace-path= --string-limit= --quiet=? --decode-fds=? --no-abbrev
      --seccomp-bpf --output-separately --summary --failed-only --successful-only --absolute-timestamps=? -h -V`,
    options: {
      "-o --output=": traceLog,
      "-E --env=": text,
      "-e --inject --fault=": text,
      "-p --attach=": text,
      "-u --user=": "change-machine",
    },
    refine(args, call) {
      const tampers = args.values("-e").some((rule) => /inject|fault|error=|retval=|signal=/.test(textOf(rule) ?? ""));
      if (args.has("-p") && tampers) call.act("change-machine");
      if (args.operands.length > 0) call.run(args.operands, { env: environmentOf(args.values("-E")) });
    },
  });

function perf(): Program {
  const inert = `-e= --event= -p= --pid= -t= -C= --cpu= -a --all-cpus -g --call-graph= -F= --freq= -c= -r= --repeat= -d
    -v -q -s -B -x= -I= -M= -m= -u= -D= --delay= --detailed --no-big-num --per-core --topdown --verbose --quiet`;
  const measuring = (defaultOutput?: string) =>
    program({
      stopAfter: 1,
      inert,
      options: { "-o --output=": write, "--pre --post=": shellLine },
      refine(args, call) {
        if (defaultOutput && !args.has("-o")) call.write(defaultOutput);
        runOperands(args, call);
      },
    });
  return {
    inert: "--no-pager -v",
    subcommands: {
      "stat trace": measuring(),
      record: measuring("perf.data"),
      "report annotate diff list top evlist version help buildid-list": "inspect",
      script: { inert: "-i= --input= -F= --fields= --header -f --no-inline" },
      probe: "change-machine",
    },
  };
}

/** util-linux takes the command with `-c`. On BSD it follows the log file. */
const script = (): Program =>
  program({
    stopAfter: 2,
    inert:
      "-a --append -e --return -f --flush -F -q --quiet -k -r -d --force -E= --echo= -m= -o= -t=? --timing=? -h -V",
    options: { "-c --command=": text, "-I --log-in -O --log-out -B --log-io -T --log-timing=": write },
    refine(args, call) {
      const [log, ...command] = args.operands;
      if (log || !args.has("-O")) call.write(log ?? "typescript");
      const code = args.value("-c");
      if (code) usersShellLine(code, call);
      else call.run(command.length > 0 ? command : ["sh"], { detached: true });
    },
  });

/** With no command, these start a shell that reads their input. */
function runCommandOrShell({ operands }: Pick<Arguments, "operands">, call: Call): void {
  call.run(operands.length > 0 ? operands : ["sh"]);
}

/** Sets a property of a new command, or with `-p` shows or sets that of a running process. */
const scheduler = (inert: string): Program =>
  program({
    inert,
    stopAfter: 1,
    options: { "-p --pid": flag },
    refine(args, call) {
      if (!args.has("-p")) runOperands({ operands: args.operands.slice(1) }, call);
      else if (args.operands.length > 1) call.act("change-machine");
    },
  });

const NAMESPACES = `-m -u -i -n -p -U -C -T --mount=? --uts=? --ipc=? --net=? --pid=? --user=? --cgroup=? --time=? -S=
  --setuid= -G= --setgid= -h -V`;

export const tracing: Family = {
  strace,
  "ltrace dtruss": () =>
    wrapper("-f -c -C -S -t -T -r -i -L -b -d -e= -l= -x= -s= -n= -p= -a= -A= -h -V", {
      "-o --output=": write,
      "-u=": "change-machine",
    }),
  perf,
  "bpftrace dtrace": () => only("change-machine"),
  script,
  chroot: () =>
    program({
      stopAfter: 1,
      inert: "--userspec= --groups= --skip-chdir -u= -g= -G=",
      always: "change-machine",
      refine: ({ operands }, call) => runCommandOrShell({ operands: operands.slice(1) }, call.at("/")),
    }),
  nsenter: () =>
    program({
      stopAfter: 1,
      inert: `${NAMESPACES} -a --all -t= --target= -r=? --root=? -w=? --wd=? -F --no-fork --preserve-credentials -Z`,
      always: "change-machine",
      refine: runCommandOrShell,
    }),
  unshare: () =>
    program({
      stopAfter: 1,
      help: "-h -V",
      inert: `${NAMESPACES} -f --fork -r --map-root-user -c --map-current-user --map-auto --map-user= --map-group=
        --map-users= --map-groups= --kill-child=? --mount-proc=? --propagation= --setgroups= --keep-caps`,
      options: {
        "-w --wd=": chdir,
        "-R --root=": "change-machine",
        // With a file, the namespace is mounted on it and outlives the command.
        "--mount --uts --ipc --net --pid --user --cgroup --time=?": unlessEmpty(write),
      },
      refine: runCommandOrShell,
    }),
  "systemd-run": () =>
    program({
      stopAfter: 1,
      inert: `--user --system --scope -u= --unit= -p= --property= --description= --slice= -r --remain-after-exit -t --pty
        -P --pipe -q --quiet -G --collect --wait --no-block -d --same-dir --uid= --gid= --nice= -E= --setenv= -M= -H=
        --on-active= --on-boot= --on-calendar= --on-unit-active= --timer-property= --service-type= -S --shell`,
      options: { "--working-directory=": chdir },
      always: "change-machine",
      refine: runOperands,
    }),
  "systemd-inhibit": () => wrapper("--what= --who= --why= --mode= --list --no-pager"),
  taskset: () => scheduler("-a --all-tasks -c --cpu-list -h -V"),
  chrt: () => scheduler("-a -b --batch -d -f --fifo -i --idle -o --other -r --rr -R -m --max -v --verbose -h -V"),
  numactl: () =>
    wrapper(`-H --hardware -s --show -l --localalloc -i= --interleave= -m= --membind= -N= --cpunodebind= -C=
        --physcpubind= -p= --preferred=`),
  caffeinate: () => wrapper("-d -i -m -s -u -t= -w="),
  "xvfb-run": () =>
    wrapper("-a --auto-servernum -d --auto-display -n= --server-num= -s= --server-args= -l -w= --wait= -p= -h", {
      "-e --error-file -f --auth-file=": write,
    }),
  Xvfb: () => only("run"),
};
