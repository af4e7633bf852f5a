import { type Family, flag, loose, strict, write, writeTree } from "../core/index.ts";
import { byVerb } from "../remote/index.ts";
import { CLUSTER_OPTIONS } from "./kubectl.ts";

export const clusters: Family = {
  flux: () =>
    strict(
      `-n= --namespace= -A --all-namespaces -o= --output= -l= --selector= -w --watch -f --follow --tail= --since=
        --level= --kind= --name= --for= --all --pre --path= --status-selector= --no-header --url= --branch=
        --interval= --source= --prune=?`,
      {
        inert: `${CLUSTER_OPTIONS} --timeout= --verbose`,
        commands: {
          "export source": loose({
            options: { "--with-credentials": flag },
            refine: (args, call) => call.act(args.has("--with-credentials") ? "show-secrets" : "fetch"),
          }),
          "build artifact": loose({ options: { "-o --output=": write }, always: "inspect" }),
          "get|check|logs|events|stats|tree|trace|diff|export|build|list": "fetch",
          "create|install": loose({ always: "change-remote", unless: { "--export": "inspect" } }),
          uninstall: loose({ always: "change-remote", unless: { "--dry-run": "fetch" } }),
        },
        otherSubcommand: "change-remote",
      },
    ),
  argocd: () =>
    strict("-o= --output= --revision= --source= --prune", {
      inert: "--server= --grpc-web --insecure --core --plaintext --auth-token= --config= --port-forward",
      commands: {
        "app manifests|resources, context $, account can-i": "fetch",
        "app sync": loose({ always: "change-remote", unless: { "--dry-run": "fetch" } }),
        "account generate-token, admin initial-password, proj role create-token": "show-credential",
        "admin export": "show-secrets",
        "login|logout|relogin|context": "change-machine",
      },
      otherSubcommand: byVerb(),
    }),
  eksctl: () =>
    strict("-f= --config-file= --name= --cluster= --nodes= --node-type= --version=", {
      inert: "--region= -r= --profile= -p= --verbose= -v= --color=",
      commands: {
        "utils write-kubeconfig": "change-machine",
        "create cluster|nodegroup": loose({ always: "change-remote", unless: { "--dry-run": "fetch" } }),
      },
      otherSubcommand: byVerb(),
    }),
  "istioctl linkerd": () =>
    strict(
      `-n= --namespace= -A --all-namespaces -o= --output= -l= --selector= --proxy --pre --port= --set= -f=
        --filename=`,
      {
        inert: CLUSTER_OPTIONS,
        commands: {
          "analyze|proxy-status|ps|proxy-config|pc|verify-install|check, viz stat|top|edges": "fetch",
          "manifest generate": loose({ options: { "-o --output=": writeTree }, always: "fetch" }),
        },
        otherSubcommand: byVerb(),
      },
    ),
  velero: () =>
    strict("-n= --namespace= -A --all-namespaces -o= --output= -l= --selector= --details", {
      inert: CLUSTER_OPTIONS,
      commands: { "* get|describe|logs": "fetch" },
      otherSubcommand: byVerb(),
    }),
  "skaffold tilt": () => ({
    commands: { "diagnose|get|describe|logs|doctor": "inspect", "render|init": "run" },
    otherSubcommand: "change-remote",
  }),
  kubeadm: () =>
    strict("--kubernetes-version= -o= --output= --config=", {
      commands: {
        "token list|create": "show-credential",
        "config print, config images list, certs check-expiration, upgrade plan": "inspect",
      },
      otherSubcommand: "change-machine",
    }),
  kind: () =>
    strict("--name= --internal -A --all-clusters", {
      inert: "-q --quiet -v= --verbosity=",
      commands: {
        "get kubeconfig": "show-credential",
        get: "inspect",
        "export logs": loose({ inert: "-n= --name=", operands: [writeTree] }),
      },
      otherSubcommand: "change-machine",
    }),
  k3d: () =>
    strict("-o= --output= --no-headers", {
      inert: "--verbose --trace",
      commands: { "kubeconfig get|print|show": "show-credential", "* list|ls|get": "inspect" },
      otherSubcommand: "change-machine",
    }),
};
