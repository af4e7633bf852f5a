import {
  type Arguments,
  type Call,
  codeFile,
  concat,
  DOWNLOAD,
  dropPrefix,
  edit,
  type Family,
  flag,
  joinWith,
  known,
  loose,
  only,
  type Program,
  prefixOf,
  program,
  type Role,
  runOperands,
  text,
  textOf,
  textStream,
  wrapper,
} from "../core/index.ts";
import { hasInput, sendInput } from "./transfer.ts";

export const jumpHosts: Role = (hosts, call) => {
  for (const host of textOf(hosts)?.split(",") ?? [hosts]) call.contact(host);
};

/** `-o Name=value`, of which a few run a local command or write a file. */
export const sshOption: Role = (option, call) => {
  const [start, name] = /^\s*(\w+)[\s=]+/.exec(prefixOf(option)) ?? [];
  if (start === undefined || name === undefined) {
    if (option.kind !== "known") call.act("unreadable", "an option of ssh is known only at run time");
    return;
  }
  const value = dropPrefix(option, start.length);
  if (textOf(value) === "none") return;
  if (/^(?:Proxy|Local|KnownHosts)Command$/i.test(name)) call.shell(value, { detached: true });
  else if (/^(?:PKCS11|SecurityKey)Provider$/i.test(name)) call.runFile(value);
  else if (/^HostName$/i.test(name)) call.contact(value);
  else if (/^ProxyJump$/i.test(name)) jumpHosts(value, call);
  else if (/^Remote(?:Command|Forward)$/i.test(name)) call.act("change-remote");
};

/** A config file can name commands to run. The user's own is trusted, as it is when none is named. */
export const sshConfig: Role = (path, call) => {
  if (!call.isLocal(path)) return;
  for (const line of (call.fileText(path) ?? "").split("\n")) sshOption(known(line), call);
};

const startShell = (remote: Call) => remote.run(["sh"]);

function connect(args: Arguments, call: Call): void {
  const [destination, ...command] = args.operands;
  if (!destination || args.has("-G")) return;
  call.contact(destination);
  if (args.has("-R")) call.act("change-remote", "a port opened on the remote host");
  call.print(DOWNLOAD);
  const fed = hasInput(call) && !args.has("-n");
  if (fed) sendInput(call);
  if (command.length > 0) {
    call.elsewhere(destination, "change-remote", (remote) => remote.shell(joinWith(command, " ")));
  } else if (args.has("-N", "-W")) call.act("run", "a port forwarded through ssh");
  else if (fed) call.elsewhere(destination, "change-remote", startShell);
  else if (args.has("-T", "-n", "-O")) call.request(destination);
  else call.elsewhere(concat("an interactive session on ", destination), "change-remote", startShell);
}

export function changesHost({ operands: [destination] }: Arguments, call: Call): void {
  if (destination) call.contact(destination);
  call.act("change-remote");
}

const ssh = (): Program =>
  program({
    inert:
      "-4 -6 -A -a -C -f -g -K -k -M -q -s -t -V -v -X -x -Y -y -B= -b= -c= -D= -e= -i= -L= -l= -m= -p= -Q= -S= -w=",
    options: {
      "-o=": sshOption,
      "-F=": sshConfig,
      "-J=": jumpHosts,
      "-E=": edit,
      "-I=": codeFile,
      "-G": flag,
      "-N": flag,
      "-n": flag,
      "-T": flag,
      "-O=": text,
      "-R=": text,
      "-W=": text,
    },
    // Options may also stand between the destination and the command.
    stopAfter: 2,
    refine: connect,
  });

function keygen(args: Arguments, call: Call): void {
  const file = args.value("-f");
  if (args.has("-l")) return;
  if (args.has("-R")) {
    call.write(file ?? call.home(".ssh/known_hosts"), { mode: "edit" });
    return;
  }
  if (args.has("-s", "-Y")) {
    if (args.has("-s") && args.has("-Y")) return;
    for (const signed of args.operands) call.write(concat(signed, args.has("-Y") ? ".sig" : "-cert.pub"));
    return;
  }
  if (args.has("-A")) {
    call.act("change-machine");
    return;
  }
  const key = file ?? call.home(`.ssh/id_${textOf(args.value("-t")) ?? "ed25519"}`);
  if (args.has("-i")) {
    call.read(key);
    return;
  }
  call.write(key, { mode: args.has("-p") ? "edit" : "replace" });
  if (!args.has("-p")) call.write(concat(key, ".pub"));
}

export const secureShell: Family = {
  ssh,

  autossh: () => ({ parse: (argv, call) => call.run(["ssh", ...(textOf(argv[0]) === "-M" ? argv.slice(2) : argv)]) }),

  mosh: () => loose({ inert: "-p= --port= --ssh= --server=", refine: changesHost }),

  sshpass: () => wrapper("-e -v -d= -f= -p= -P="),

  "ssh-keygen": () =>
    program({
      inert: "-q -o -v -h -U -a= -b= -C= -E= -I= -m= -n= -N= -O= -P= -V= -z= -Z=",
      options: {
        "-f=": text,
        "-t=": text,
        // These print a fingerprint, a public key or a known host.
        "-l -y -e -B -L -F -Q": flag,
        "-R -H": flag,
        "-p -c": flag,
        "-i": flag,
        "-A": flag,
        "-s=": text,
        "-Y=": text,
      },
      refine: keygen,
    }),

  "ssh-add": () =>
    loose({
      options: { "-l -L -T": flag },
      refine(args, call) {
        if (!args.has("-l")) call.act("change-machine", "the keys that the ssh agent holds");
      },
    }),

  "ssh-agent": () =>
    program({
      inert: "-c -s -d -D -a= -t=",
      options: { "-k": "change-machine" },
      stopAfter: 1,
      refine(args, call) {
        if (args.operands.length > 0) {
          runOperands(args, call);
          return;
        }
        call.act("run");
        // What `eval "$(ssh-agent)"` runs.
        call.print(textStream("export SSH_AUTH_SOCK SSH_AGENT_PID\n"));
      },
    }),

  "ssh-copy-id": () =>
    loose({
      inert: "-p= -F= -t=",
      options: { "-n": flag, "-o=": sshOption },
      refine(args, call) {
        for (const destination of args.operands.slice(-1)) call.contact(destination);
        call.act(args.has("-n") ? "fetch" : "change-remote");
      },
    }),

  sshfs: () => only("change-machine"),
};
