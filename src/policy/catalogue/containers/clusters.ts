import { type Family, flag, writeTree } from "../core/index.ts";
import { byVerb, commands, loose, unlessGiven } from "../remote/index.ts";
import { CLUSTER_OPTIONS } from "./kubectl.ts";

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
        "create|install": unlessGiven("--export", "change-remote", "inspect"),
        uninstall: unlessGiven("--dry-run", "change-remote"),
      },
      otherwise: "change-remote",
    }),
  argocd: () =>
    commands({
      inert: "--server= --grpc-web --insecure --core --plaintext --auth-token= --config= --port-forward",
      commands: {
        "app manifests|resources, context $, account can-i": "fetch",
        "app sync": unlessGiven("--dry-run", "change-remote"),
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
        "create cluster|nodegroup": unlessGiven("--dry-run", "change-remote"),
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
};
