import { type Family, loose, only, type Program, strict, text, write } from "../core/index.ts";
import { runInside, shellInside, sshCommand } from "../remote/index.ts";

/** `ssh -c CODE` or `ssh -- CODE` into a local virtual machine. */
const sshIntoMachine = (): Program =>
  loose({
    inert: "-n= --node=",
    options: { "-c --command=": text },
    refine: (args, call) => shellInside(sshCommand(args, args.value("-c")), "change-machine", call),
  });

export const machines: Family = {
  minikube: () => ({
    inert: "-p= --profile= --alsologtostderr -v=",
    commands: {
      "status|ip|docker-env|podman-env|ssh-key|update-check, * list|ls, config view|get": "inspect",
      logs: loose({ options: { "--file=": write } }),
      "service|dashboard": "run",
      ssh: sshIntoMachine(),
      kubectl: loose({ stopAfter: 1, refine: ({ operands }, call) => call.run(["kubectl", ...operands]) }),
    },
    otherSubcommand: "change-machine",
  }),
  "colima limactl multipass": () =>
    strict("-j -q --json --quiet --all --format=", {
      inert: "-p= --profile=",
      commands: { "status|list|ls|info|find": "inspect" },
      otherSubcommand: "change-machine",
    }),
  vagrant: () =>
    strict("--prune --host= --global --guest= -i --box-info", {
      inert: "--debug --machine-readable --no-color",
      commands: {
        "status|global-status|ssh-config|port|list-commands, box|plugin|snapshot list, box outdated": "inspect",
        validate: "verify",
        init: only((call) => call.write("Vagrantfile", { mode: "create" })),
        ssh: sshIntoMachine(),
        "push|cloud": "change-remote",
      },
      otherSubcommand: "change-machine",
    }),
  virsh: () =>
    strict("--all --inactive --name --uuid --title --details --source= --tree --autostart --state-*", {
      inert: "-c= --connect= -r --readonly -q --quiet",
      commands: {
        [`list|dominfo|domstate|domstats|domiflist|domifaddr|domblklist|dumpxml|nodeinfo|capabilities|net-list|net-info|net-dumpxml,
          net-dhcp-leases|pool-list|pool-info|vol-list|vol-info|snapshot-list|snapshot-info`]: "inspect",
      },
      otherSubcommand: "change-machine",
    }),
  "lxc incus": () => ({
    inert: "--project= --debug -q --quiet",
    commands: {
      "list|ls|info, image|network|profile|storage|config|remote|project|cluster list|ls|show|info|get": "inspect",
      exec: loose({
        inert: "--env= --cwd= --user= --group= --mode=",
        refine: ({ operands }, call) => runInside(operands.slice(1), "change-machine", call),
      }),
    },
    otherSubcommand: "change-machine",
  }),
  "VBoxManage vboxmanage": () =>
    strict("-l -s --long --sorted --details --machinereadable", {
      inert: "-q --nologo",
      commands: { "list|showvminfo|showmediuminfo": "inspect" },
      otherSubcommand: "change-machine",
    }),
};
