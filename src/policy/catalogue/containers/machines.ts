import { type Family, type Program, text, write } from "../core/index.ts";
import { commands, loose, runInside, shellInside, sshCommand } from "../remote/index.ts";

/** `ssh -c CODE` or `ssh -- CODE` into a local virtual machine. */
const sshIntoMachine = (): Program =>
  loose({
    inert: "-n= --node=",
    options: { "-c --command=": text },
    refine: (args, call) => shellInside(sshCommand(args, args.value("-c")), "change-machine", call),
  });

export const machines: Family = {
  minikube: () =>
    commands({
      inert: "-p= --profile= --alsologtostderr -v=",
      commands: {
        "status|ip|docker-env|podman-env|ssh-key|update-check, * list|ls, config view|get": "inspect",
        logs: loose({ options: { "--file=": write } }),
        "service|dashboard": "run",
        ssh: sshIntoMachine(),
        kubectl: loose({ stopAfter: 1, refine: ({ operands }, call) => call.run(["kubectl", ...operands]) }),
      },
      otherwise: "change-machine",
    }),
  "colima limactl multipass": () =>
    commands({
      inert: "-p= --profile=",
      commands: { "status|list|ls|info|find": "inspect" },
      otherwise: "change-machine",
    }),
  vagrant: () =>
    commands({
      inert: "--debug --machine-readable --no-color",
      commands: {
        "status|global-status|ssh-config|port|list-commands, box|plugin|snapshot list, box outdated": "inspect",
        validate: "verify",
        init: loose({ always: (call) => call.write("Vagrantfile", { mode: "create" }) }),
        ssh: sshIntoMachine(),
        "push|cloud": "change-remote",
      },
      otherwise: "change-machine",
    }),
  virsh: () =>
    commands({
      inert: "-c= --connect= -r --readonly -q --quiet",
      commands: {
        [`list|dominfo|domstate|domstats|domiflist|domifaddr|domblklist|dumpxml|nodeinfo|capabilities|net-list|net-info|net-dumpxml,
          net-dhcp-leases|pool-list|pool-info|vol-list|vol-info|snapshot-list|snapshot-info`]: "inspect",
      },
      otherwise: "change-machine",
    }),
  "lxc incus": () =>
    commands({
      inert: "--project= --debug -q --quiet",
      commands: {
        "list|ls|info, image|network|profile|storage|config|remote|project|cluster list|ls|show|info|get": "inspect",
        exec: loose({
          inert: "--env= --cwd= --user= --group= --mode=",
          refine: ({ operands }, call) => runInside(operands.slice(1), "change-machine", call),
        }),
      },
      otherwise: "change-machine",
    }),
  "VBoxManage vboxmanage": () =>
    commands({
      inert: "-q --nologo",
      commands: { "list|showvminfo|showmediuminfo": "inspect" },
      otherwise: "change-machine",
    }),
};
