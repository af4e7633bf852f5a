import {
  type Call,
  type Family,
  flag,
  generated,
  isOneOf,
  lineStream,
  linesStream,
  loose,
  NUMBER,
  only,
  type Program,
  program,
  read,
  runOperands,
  shellLine,
  splitAt,
  strict,
  textOf,
  type Value,
  write,
} from "../core/index.ts";
import { changesUnless, showsOrSets, verbs } from "./shapes.ts";

/** A user, host or system name: it holds no slash, and starts with neither a dash nor a dot. */
const printName = (call: Call): void => call.print(lineStream(generated("[a-zA-Z0-9_]*([a-zA-Z0-9_.-])")));
const printNumber = (call: Call): void => call.print(lineStream(NUMBER));

const NUMERIC_SYSCTL = /^hw\.(?:\w{0,12}cpu\w{0,4}|memsize|pagesize)$/;

const sysctl = (): Program =>
  program({
    inert: `-a -A -X --all --deprecated -b --binary -e --ignore -N --names -r= --pattern= -q --quiet -o -x -d -h -i -V`,
    options: { "-w --write -p --load -f --system": "change-machine", "-n --values": flag },
    refine(args, call) {
      const sets = (operand: Value) => operand.kind === "unknown" || splitAt(operand, "=") !== undefined;
      if (args.operands.some(sets)) call.act("change-machine");
      else if (args.has("-n") && args.operands.length === 1 && NUMERIC_SYSCTL.test(textOf(args.operands[0]) ?? "")) {
        printNumber(call);
      }
    },
  });

const nvidiaSmi = (): Program => ({
  singleDash: true,
  inert: `-L -list-gpus -B -q -query -x -xml-format -u -unit -i= -id= -d= -display= -l=? -loop=? -lms=? -loop-ms=?
      -format= -query-* -help* -h`,
  options: {
    "-f --filename=": write,
    [`-pm --persistence-mode -e --ecc-config -p --reset-ecc-errors -c --compute-mode -r --gpu-reset -pl --power-limit
        -ac --applications-clocks -rac -lgc --lock-gpu-clocks -rgc -lmc -rmc -mig -am -caa -dm -fdm --gom`]:
      "change-machine",
  },
  subcommands: {
    "dmon pmon topo": "inspect",
    nvlink: changesUnless("-s --status -c --capabilities -e --errorcounters", "-i="),
    mig: changesUnless("-lgi -lgip -lci -lcip", "-i="),
  },
  // `-l 1` leaves its number as an operand.
  otherSubcommand: {
    parse(argv, call) {
      if (!/^\d+$/.test(textOf(argv[0]) ?? "") || argv.length > 1) call.act("change-machine");
    },
  },
});

export const facts: Family = {
  "whoami logname hostid": () => only(printName),
  uname: () =>
    loose({
      options: { "-a --all -v --kernel-version -o --operating-system": flag },
      refine(args, call) {
        if (!args.has("-a")) printName(call);
      },
    }),
  arch: () =>
    program({
      singleDash: true,
      stopAfter: 1,
      inert: "-arm64 -arm64e -x86_64 -x86_64h -i386 -32 -64 -arch= -h",
      refine: (args, call) => (args.operands.length > 0 ? runOperands(args, call) : printName(call)),
    }),
  "hostname domainname dnsdomainname": () => ({
    inert: `-a --alias -A --all-fqdns -d --domain -f --fqdn --long -i --ip-address -I --all-ip-addresses -s --short
        -y --yp --nis -h -V -v`,
    options: { "-F --file=": "change-machine", "-b --boot": "change-machine" },
    operands: ["change-machine"],
    always: printName,
  }),
  id: () =>
    loose({
      options: { "-u --user -g --group": flag, "-n --name": flag },
      refine(args, call) {
        if (args.has("-u")) (args.has("-n") ? printName : printNumber)(call);
      },
    }),
  "nproc gnproc": () => only(printNumber),
  getconf: () =>
    strict(
      "-a -v=",
      loose({
        refine({ operands }, call) {
          if (/(?:_ONLN|_CONF|SIZE|_MAX|_BIT|_PAGES)$/.test(textOf(operands[0]) ?? "")) printNumber(call);
        },
      }),
    ),
  getent: () =>
    program({
      inert: "-s= --service= -i --no-idn -A --no-addrconfig",
      refine({ operands: [database] }, call) {
        if (isOneOf(database, "shadow gshadow")) call.act("show-credential", "the password hashes");
      },
    }),
  tput: () =>
    loose({
      inert: "-T=",
      refine({ operands }, call) {
        if (isOneOf(operands[0], "cols lines colors")) call.print(linesStream([NUMBER]));
      },
    }),
  "clear reset tset stty tty infocmp tabs locale cal ncal": () => only(),
  "uptime free vmstat iostat mpstat pidstat vm_stat hostinfo ipcs lsipc lslocks lsns lsmem numastat slabtop": () =>
    only(),
  "w who users groups last lastb finger pinky lslogins": () => only(),
  "hwinfo inxi": () => loose({ options: { "--output-file --export-file --log=": write } }),
  "lscpu lsusb lspci lsscsi lshw lsb_release lsmod modinfo kextstat acpi systemd-detect-virt": () => only(),
  "sw_vers system_profiler ioreg mdfind mdls getenforce sestatus aa-status runlevel systemd-cgls systemd-cgtop": () =>
    only(),
  screenfetch: () => loose({ options: { "-S=": shellLine, "-u": "change-remote" } }),
  "neofetch fastfetch glxinfo vulkaninfo clinfo rocminfo gpustat nvtop xdpyinfo fc-list fc-match": () => only(),
  sar: () =>
    strict(
      "-# -A -b -B -d -h -p -q -r -R -S -u -v -w -W -n= -P= -s= -e= -f= -i= --human",
      loose({ options: { "-o=": write } }),
    ),
  sensors: () => ({
    inert: "-A -f -u -j -v -h -c= --fahrenheit --no-adapter",
    options: { "-s --set": "change-machine" },
  }),
  dmidecode: () => ({
    inert: "-t= --type= -s= --string= -q --quiet -u --dump -H= -V -h",
    options: { "--dump-bin=": write },
  }),
  sysctl,
  "nvidia-smi": () => strict("-c= -d= -i= -m -o= -s= -p2p=", nvidiaSmi()),
  "rocm-smi": () => ({
    inert: "-a -i -t -u -P -f -c -d= --json --csv --alldevices --show*",
    options: { "--set* --reset* --gpureset -r": "change-machine" },
  }),
  dmesg: () => ({
    inert: `-f= --facility= -H --human -J --json -k --kernel -L=? --color=? -l= --level= -P --nopager -p -r --raw -S
        -s= -u --userspace -w --follow -W --follow-new -x --decode -d --show-delta -e --reltime -T --ctime -t --notime
        --time-format= --since= --until= --noescape -h -V`,
    options: {
      "-C --clear -c --read-clear -D --console-off -E --console-on -n --console-level": "change-machine",
      "-F --file=": read,
    },
  }),
  journalctl: () => ({
    inert: `--system --user -M= --machine= -m --merge -D= --directory= --file= --root= --namespace= -S= --since= -U=
        --until= -c= --cursor= --after-cursor= -b=? --boot=? -# -u= --unit= --user-unit= -t= --identifier= -p=
        --priority= --facility= -g= --grep= --case-sensitive=? -k --dmesg -o= --output= --output-fields= -n=? --lines=?
        -r --reverse --show-cursor --utc -x --catalog --no-hostname --no-full -l --full -a --all -f --follow --no-tail
        -q --quiet --no-pager -e --pager-end -N --fields -F= --field= --list-boots --disk-usage --verify --header
        --list-catalog -I --invocation= -h`,
    options: {
      "--vacuum-* --rotate --flush --sync --relinquish-var --update-catalog --setup-keys": "change-machine",
      "--cursor-file=": write,
    },
  }),
  log: () =>
    strict(
      `--predicate= --last= --start= --end= --style= --level= --process= --timeout= --color= --info --debug
        --signpost --source --no-pager`,
      verbs({ looks: "show stream stats" }),
    ),
  "hostnamectl localectl timedatectl": () =>
    verbs({
      looks: "status show timesync-status show-timesync list-timezones list-locales list-keymaps",
      inert: "-p= --property= -H= -M=",
      subcommands: { "hostname chassis icon-name deployment location": showsOrSets() },
    }),
  hwclock: () => ({
    inert: "-r --show --get -u --utc -v --verbose",
    options: { "--set -w --systohc -s --hctosys -a --adjust --systz": "change-machine" },
  }),
  ldconfig: () => changesUnless("-p --print-cache -V", "-v"),
  "locale-gen update-locale update-ca-certificates update-ca-trust update-grub update-initramfs grub-install": () =>
    only("change-machine"),
  coredumpctl: () =>
    verbs({ looks: "list info", inert: "-S= --since= -U= --until= -n= -F= -D=", options: { "-o --output=": write } }),
  chronyc: () => ({
    inert: "-n -N -c -v -a -4 -6",
    operands: [(word, call) => isOneOf(word, "tracking sources sourcestats activity") || call.act("change-machine")],
  }),
  "lpstat lpq": () => only(),
};
