import { commands, loose, unlessDryRun } from "../cloud/commands.ts";
import { byVerb } from "../cloud/verbs.ts";
import { type Family, flag, joinWith, type Program, text, write, writeTree } from "../core/index.ts";
import { CLUSTER_OPTIONS } from "./kubectl.ts";

/** `ssh -c CODE` or `ssh -- CODE` into a local virtual machine. */
const sshIntoMachine = (): Program =>
  loose({
    inert: "-n= --node=",
    options: { "-c --command=": text },
    refine(args, call) {
      const words = args.beforeDashes === undefined ? [] : args.operands.slice(args.beforeDashes);
      const code = args.value("-c") ?? (words.length > 0 ? joinWith(words, " ") : undefined);
      if (code) call.elsewhere(`${call.name} ssh`, "change-machine", (inner) => inner.shell(code));
      else call.act("change-machine");
    },
  });

export const clusters: Family = {
  flux: () =>
    commands({
      inert: `${CLUSTER_OPTIONS} --timeout= --verbose`,
      commands: {
        "export source": loose({
          options: { "--with-credentials": flag },
          refine: (args, call) => call.act(args.has("--with-credentials") ? "show-secrets" : "fetch"),
        }),
        "get|check|logs|events|stats|tree|trace|diff|export|build|list": "fetch",
        "create|install": unlessDryRun("--export", "change-remote", "inspect"),
        uninstall: unlessDryRun("--dry-run", "change-remote"),
      },
      otherwise: "change-remote",
    }),
  argocd: () =>
    commands({
      inert: "--server= --grpc-web --insecure --core --plaintext --auth-token= --config= --port-forward",
      commands: {
        "app manifests|resources, context $, account can-i": "fetch",
        "app sync": unlessDryRun("--dry-run", "change-remote"),
        "account generate-token, admin initial-password, proj role create-token": "show-credential",
        "admin export": "show-secrets",
        "login|logout|relogin|context": "change-machine",
      },
      otherwise: byVerb(),
    }),
  eksctl: () =>
    commands({
      inert: "--region= -r= --profile= -p= --verbose= -v= --color=",
      commands: {
        "utils write-kubeconfig": "change-machine",
        "create cluster|nodegroup": unlessDryRun("--dry-run", "change-remote"),
      },
      otherwise: byVerb(),
    }),
  "istioctl linkerd": () =>
    commands({
      inert: CLUSTER_OPTIONS,
      commands: {
        "analyze|proxy-status|ps|proxy-config|pc|verify-install|check, manifest generate, viz stat|top|edges": "fetch",
      },
      otherwise: byVerb(),
    }),
  velero: () => commands({ inert: CLUSTER_OPTIONS, commands: { "* get|describe|logs": "fetch" }, otherwise: byVerb() }),
  "skaffold tilt": () =>
    commands({
      commands: { "diagnose|get|describe|logs|doctor": "inspect", "render|init": "run" },
      otherwise: "change-remote",
    }),
  kubeadm: () =>
    commands({
      commands: {
        "token list|create": "show-credential",
        "config print, config images list, certs check-expiration, upgrade plan": "inspect",
      },
      otherwise: "change-machine",
    }),
  kind: () =>
    commands({
      inert: "-q --quiet -v= --verbosity=",
      commands: {
        "get kubeconfig": "show-credential",
        get: "inspect",
        "export logs": loose({ inert: "-n= --name=", operands: [writeTree] }),
      },
      otherwise: "change-machine",
    }),
  k3d: () =>
    commands({
      inert: "--verbose --trace",
      commands: { "kubeconfig get|print|show": "show-credential", "* list|ls|get": "inspect" },
      otherwise: "change-machine",
    }),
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
};
