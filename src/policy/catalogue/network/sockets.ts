import {
  type Arguments,
  type Call,
  DOWNLOAD,
  dropPrefix,
  edit,
  type Family,
  flag,
  known,
  loose,
  only,
  prefixOf,
  program,
  strict,
  text,
  textOf,
  UNKNOWN,
  type Value,
  write,
} from "../core/index.ts";
import { hasInput, sendInput } from "./transfer.ts";

/** Hands a shell or program to whoever is at the other end. */
const remoteControl = (call: Call): void => call.act("run-download", "a program controlled from a network connection");

/** Standard input goes to the host. A plain HTTP GET only reads. */
export function converse(host: Value, call: Call): void {
  const fed = hasInput(call);
  if (fed) sendInput(call);
  const said = call.stdin.kind === "text" ? textOf(call.stdin.value) : undefined;
  call.request(host, { changes: fed && !/^(?:GET|HEAD|PING|QUIT|Q)\s/i.test(said ?? "") });
  call.print(DOWNLOAD);
}

function listen(call: Call): void {
  if (hasInput(call)) {
    sendInput(call);
    call.act("change-remote", "data served to whoever connects");
  } else call.act("run");
  call.print(DOWNLOAD);
}

function useSocket(path: Value, call: Call): void {
  call.act(call.isLocal(path) ? "run" : "change-machine", "a connection to a local service's socket");
}

function netcat(args: Arguments, call: Call): void {
  const [host] = args.operands;
  if (args.has("--exec")) remoteControl(call);
  else if (args.has("--listen")) listen(call);
  else if (host && args.has("-z")) call.request(host);
  else if (host && args.has("--unixsock")) useSocket(host, call);
  else if (host) converse(host, call);
}

const addressType = (address: Value): string => (prefixOf(address).split(/[:,]/, 1)[0] ?? "").toUpperCase();
const isNetwork = (address: Value): boolean => /^(?:TCP|UDP|SCTP|OPENSSL|SSL|SOCKS|PROXY)/.test(addressType(address));
const isStandard = (address: Value): boolean => /^(?:-|STDIO|STDIN|STDOUT|READLINE)$/.test(addressType(address));

function socatAddress(address: Value, other: Value, onlyReads: boolean, call: Call): void {
  const type = addressType(address);
  const rest = /^[\w-]+:/.test(prefixOf(address)) ? dropPrefix(address, type.length + 1) : address;
  const target = rest.kind === "known" ? known(rest.text.split(",", 1)[0] ?? "") : rest;
  if (address.kind === "unknown" && !address.prefix.includes(":"))
    call.act("unreadable", "an address of socat is known only at run time");
  else if (/^(?:EXEC|SYSTEM|SHELL)$/.test(type)) {
    if (isNetwork(other)) remoteControl(call);
    else call.shell(target, { detached: true });
  } else if (/-(?:L|LISTEN|RECV|RECVFROM)$/.test(type)) listen(call);
  else if (isNetwork(address)) {
    if (isStandard(other)) converse(target, call);
    else call.request(target, { changes: !onlyReads });
  } else if (/^(?:UNIX|ABSTRACT)/.test(type)) useSocket(target, call);
  else if (!isStandard(address) && type !== "PTY") {
    call.read(target, { use: isNetwork(other) ? "send" : "show" });
    if (!onlyReads) call.write(target);
  }
}

export const sockets: Family = {
  "nc ncat netcat": () =>
    program({
      inert: `-4 -6 -C -d -D -k -n -N -r -t -u -v -h --keep-open --no-shutdown --recv-only --send-only --ssl --udp --verbose
        -G= -i= -p= -q= -s= -w= -W= -x= -X= --wait= --proxy= --proxy-type=`,
      options: {
        "-e -c --exec --sh-exec --lua-exec=": text,
        "-l --listen": flag,
        "-z": flag,
        "-U --unixsock": flag,
        "-o --output=": write,
      },
      refine: netcat,
    }),

  socat: () =>
    program({
      singleDash: true,
      help: "-V -h",
      inert: "-d* -v -x -4 -6 -s -U -b* -t* -T* -b= -t= -T=",
      options: { "-u": flag, "-lf -r -R=": write },
      refine(args, call) {
        const [first, second] = args.operands;
        if (!first || !second) return;
        socatAddress(first, second, args.has("-u"), call);
        socatAddress(second, first, false, call);
      },
    }),

  telnet: () =>
    program({ inert: "-4 -6 -8 -a -E -e= -l=", refine: ({ operands: [host] }, call) => host && converse(host, call) }),

  "websocat wscat": () =>
    program({
      inert: "-1 -b -k -n -t -v -E --no-check --no-color --text -H= -w= --header= --wait=",
      options: { "-c --connect=": converse, "-x --execute=": text },
      refine(args, call) {
        if (args.has("--execute")) call.request(args.value("--connect") ?? UNKNOWN, { changes: true });
        const [address, other] = args.operands;
        if (other) call.act("unreadable", "websocat joins two addresses, either of which may be a file or a program");
        else if (address) converse(address, call);
      },
    }),
};

/** A tunnel opens a local port to the internet. */
export const tunnels: Family = {
  ngrok: () =>
    strict(
      "--log-level= --log-format= --region=",
      loose({
        subcommands: { "version help diagnose": "inspect", "config authtoken service update": "change-machine" },
        otherSubcommand: "change-remote",
      }),
    ),
  cloudflared: () =>
    strict(
      "-o= --output= -d --show-deleted --sort-by= --loglevel= --no-autoupdate",
      loose({
        options: { "--url=": "change-remote" },
        subcommands: {
          "version help": "inspect",
          "service update login": "change-machine",
          tunnel: loose({
            always: "change-remote",
            subcommands: {
              "list info": loose({ options: { "--logfile=": edit }, always: "fetch" }),
              token: "show-credential",
            },
            otherSubcommand: "change-remote",
          }),
          access: { subcommands: { "token login": "show-credential" }, otherSubcommand: "change-remote" },
        },
        otherSubcommand: "change-remote",
      }),
    ),
  tailscale: () =>
    strict(
      "-4 -6 -1 -c= --bg --https= --json --active --peers=? --self=? --timeout= --tsmp --until-direct=? --format= --verbose",
      {
        subcommands: {
          "status ip version whois": "inspect",
          "ping netcheck": "fetch",
          "up down login logout set switch update": "change-machine",
          "serve funnel": loose({ subcommands: { status: "inspect" }, otherSubcommand: "change-remote" }),
        },
      },
    ),
  "lt localtunnel bore chisel frpc sshuttle": () => only("change-remote"),
};
