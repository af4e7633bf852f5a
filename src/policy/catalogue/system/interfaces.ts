import {
  display,
  type Family,
  flag,
  helper,
  isOneOf,
  loose,
  only,
  onPorts,
  type Program,
  processTable,
  program,
  read,
  runOperands,
  strict,
  text,
  textOf,
  write,
} from "../core/index.ts";
import { changesUnless, showsOrSets, verbs } from "./shapes.ts";

/** `ip` takes any start of a verb. A lone `s` is `set` for a link, and `show` for the other objects. */
const IP_LOOKS = "show sho sh list lis li l lst ls get ge g help save showdump identify pids xstats afstats";

const ip = (): Program =>
  program({
    singleDash: true,
    stopAfter: 1,
    inert: `-4 -6 -0 -br -brief -c=? -color=? -d -details -s -stats -statistics -j -json -p -pretty -o -oneline -r
      -resolve -h -human -f= -family= -n= -netns= -a -all -t -ts -N -V -Version`,
    options: { "-b -batch=": "change-machine" },
    refine({ operands }, call) {
      const [object, verb, ...rest] = isOneOf(operands[0], "xfrm mptcp") ? operands.slice(1) : operands;
      const name = textOf(object);
      if (object === undefined || isOneOf(object, "monitor mon help")) return;
      if (name !== undefined && (verb === undefined || isOneOf(verb, IP_LOOKS))) return;
      if (textOf(verb) === "s" && name !== undefined && !"link".startsWith(name)) return;
      call.act("change-machine");
      if (isOneOf(verb, "exec e")) runOperands({ operands: rest.slice(1) }, call);
    },
  });

const iptables = (): Program =>
  changesUnless(
    "-L --list -S --list-rules -C --check -h -V",
    "-t= --table= -n --numeric -v --verbose -x --exact --line-numbers -w --wait -4 -6 -p= -s= -d= -j= --dport= -m=",
  );

const nmcliObject = (): Program =>
  verbs({ looks: "show s status list monitor permissions connectivity", subcommands: { wifi: nmcliWifi() } });

const nmcliWifi = (): Program => verbs({ looks: "list", subcommands: { "show-password": "show-credential" } });

export const interfaces: Family = {
  // On Windows, `-o` adds the id as the last of five columns.
  netstat: () =>
    only((call) => call.print(processTable({ of: "sockets", column: call.platform === "win32" ? 5 : undefined }))),
  ss: () => ({
    inert: `-n --numeric -r --resolve -a --all -l --listening -o --options -e --extended -m --memory -p --processes -T
        -i --info -s --summary -E -Z -z -N= -4 --ipv4 -6 --ipv6 -0 -t --tcp -M -S -u --udp -d -w --raw -x --unix -f=
        --family= -H --no-header -O --oneline -A= --query= -h -V`,
    options: { "-K --kill": "change-machine", "-D --diag=": write, "-F --filter=": read },
    refine({ operands }, call) {
      const port = /^\(? ?sport (?:=|==|eq) :(\d+) ?\)?$/.exec(operands.map(display).join(" "))?.[1];
      call.print(processTable({ of: "sockets", choices: onPorts(port) }));
    },
  }),
  ip,
  "ifconfig iwconfig": () =>
    program({
      inert: "-a -s -v -l -u -d -m -L",
      refine({ operands }, call) {
        if (operands.slice(1).some((word) => !isOneOf(word, "inet inet6"))) call.act("change-machine");
      },
    }),
  route: () => verbs({ looks: "get show monitor print", inert: "-A=" }),
  arp: () => ({
    inert: "-a -n -v -e -l -i= --numeric --verbose",
    options: { "-d --delete -s --set -S -f --file": "change-machine" },
  }),
  ipconfig: () => strict("-v", verbs({ looks: "getifaddr getoption getpacket getsummary getiflist ifcount /all" })),
  ethtool: () => showsOrSets(1, "--json -i -k -S -g -a -c -l -m -P -T --driver --statistics --show-*"),
  "tc bridge": () =>
    loose({
      options: { "-b -batch=": "change-machine" },
      refine({ operands: [, verb] }, call) {
        if (verb && !isOneOf(verb, IP_LOOKS)) call.act("change-machine");
      },
    }),
  nmcli: () =>
    verbs({
      looks: "monitor",
      inert: "-f= --fields= -g= --get-values= -m= -c= -e= -w=",
      options: { "-s --show-secrets": (call) => call.act("show-credential", "saved network passwords") },
      subcommands: { "general g networking n radio r connection con c device dev d": nmcliObject() },
    }),
  "resolvectl networkctl": () =>
    verbs({
      looks: "status statistics list lldp",
      fetches: "query service",
      subcommands: { "dns domain default-route": showsOrSets(1) },
    }),
  networksetup: () => ({
    parse(argv, call) {
      if (!/^-(?:list|get|show|print|help|version)/.test(textOf(argv[0]) ?? "")) call.act("change-machine");
    },
  }),
  "ifup ifdown dhclient netplan wg-quick iptables-restore ip6tables-restore": () =>
    loose({ help: "-h", always: "change-machine" }),
  "iptables ip6tables iptables-nft iptables-legacy ebtables arptables": iptables,
  "iptables-save ip6tables-save": () => ({ inert: "-c --counters -t= --table=", options: { "-f --file=": write } }),
  nft: () =>
    program({
      inert: "-a --handle -j --json -n --numeric -s --stateless -t --terse -N -y -p -v",
      options: { "-f --file=": text, "-i --interactive": flag, "-c --check": flag },
      refine(args, call) {
        const command = args.operands.map((word) => textOf(word) ?? ";").join(" ");
        const looks = args.given.length === 0 && /^(?:$|(?:list|monitor|describe)\b[^;\n]*$)/.test(command);
        if (!looks && !args.has("-c")) call.act("change-machine");
      },
    }),
  ufw: () => verbs({ looks: "status show version", subcommands: { app: verbs({ looks: "list info" }) } }),
  "firewall-cmd": () =>
    changesUnless("--state --list-* --get-* --query-* --info-* --check-config", "--zone= --permanent -q --quiet"),
  pfctl: () => changesUnless("-s=", "-v -a= -q"),
  "fail2ban-client": () => verbs({ looks: "status get ping banned version" }),
  wg: () =>
    strict(
      "",
      verbs({
        looks: "genkey genpsk pubkey",
        subcommands: {
          showconf: "show-credential",
          show: {
            parse(argv, call) {
              const showsKeys = isOneOf(call.variable("WG_HIDE_KEYS"), "never");
              if (showsKeys || argv.some((word) => isOneOf(word, "private-key preshared-keys dump")))
                call.act("show-credential");
            },
          },
        },
      }),
    ),
  tcpdump: () => ({
    inert: "-A -D -e -l -n -p -q -S -t -U -v -x -X -h -i= -c= -s= -C= -G= -W= -Z= --interface= --list-interfaces",
    options: { "-w=": write, "-r -F=": read, "-z=": helper },
  }),
  setenforce: () => only("change-machine"),
  iw: () => ({
    parse(argv, call) {
      const [first, , ...rest] = argv;
      const command = isOneOf(first, "dev phy")
        ? rest
        : isOneOf(first, "list help event features reg")
          ? argv.slice(1)
          : argv.slice(-2);
      if (!command.every((word) => isOneOf(word, "info link station scan survey dump get channels")))
        call.act("change-machine");
    },
  }),
};
