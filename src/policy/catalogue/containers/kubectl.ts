import {
  type Arguments,
  bareProgram,
  type Call,
  type Family,
  flag,
  generated,
  linesStream,
  loose,
  only,
  type Program,
  prefixOf,
  splitAt,
  strict,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { containerCopy, isUrl, loadUnlessUrl, runInside } from "../remote/index.ts";

export const CLUSTER_OPTIONS = `-n= --namespace= --context= --kubeconfig= --cluster= --user= -s= --server= --token= --as=
  --as-group= --as-uid= --request-timeout= --certificate-authority= --client-certificate= --client-key= --cache-dir=
  --tls-server-name= --insecure-skip-tls-verify --warnings-as-errors -v= --v= -A --all-namespaces`;

function mayNameSecrets(operand: Value, index: number): boolean {
  const name = textOf(operand);
  if (name === undefined) return prefixOf(operand).includes("/") ? /^secret/i.test(prefixOf(operand)) : index === 0;
  if (index > 0 && !name.includes("/")) return false;
  return name.split(",").some((kind) => /^secrets?(?:[./]|$)/i.test(kind));
}

/** A template that names only a secret's type and metadata prints no values. Annotations may repeat them. */
function printsValues(format: Value): boolean {
  const name = textOf(format);
  if (name === "name" || name === "wide") return false;
  if (name === undefined || !/^(?:jsonpath|custom-columns)=/.test(name)) return true;
  const rest = name.replace(
    /range \.items\[\*\]|(?:\.items\[[*\d]+\])?\.(?:type|metadata\.(?:name(?:space)?|creationTimestamp|labels))\b/g,
    "_",
  );
  return /[.@$*[]|\{\s*\}/.test(rest);
}

const get = (): Program =>
  loose({
    inert:
      "-l= --selector= --field-selector= --sort-by= -L= --label-columns= --chunk-size= --subresource= -k= --kustomize=",
    options: { "-o --output --template=": text, "--raw=": text, "-f --filename=": loadUnlessUrl },
    refine(args, call) {
      const raw = args.value("--raw");
      const secrets = raw
        ? (textOf(raw)?.includes("/secrets") ?? true)
        : args.operands.some(mayNameSecrets) && args.values("-o").some(printsValues);
      call.act(secrets ? "show-secrets" : "fetch");
      if (textOf(args.value("-o")) === "name") call.print(linesStream([generated("[a-z]+([a-z0-9./-])")]));
    },
  });

/** Only a command that `lists` has the option `--list`. */
const change = (lists = false): Program =>
  loose({
    inert: `-p= --patch= -l= --selector= -o= --output= --from-literal= --image= -k= --kustomize= --field-manager= --type=
      --field-selector= --template= -c= --containers= -e= --env= --labels= --annotations= --overrides= --name= --prefix=
      --resource-version= --pod-selector= --schedule= --description=`,
    options: {
      "-f --filename --patch-file=": loadUnlessUrl,
      "--from-file --from-env-file --key --cert=": text,
      "--dry-run=?": flag,
      "--local": flag,
      "--list": flag,
      "--help": flag,
    },
    refine(args, call) {
      if (args.isOn("--help")) return;
      const rehearsal = args.isOn("--dry-run", "--local") || (lists && args.isOn("--list"));
      call.act(rehearsal ? "fetch" : "change-remote");
      for (const source of args.values("--from-file")) {
        call.read(splitAt(source, "=")?.[1] ?? source, { use: rehearsal ? "show" : "send" });
      }
    },
  });

function execInPod(args: Arguments, call: Call): void {
  runInside(args.operands.slice(args.beforeDashes ?? 1), "change-remote", call);
}

const kustomizeBuild = (): Program =>
  loose({
    options: {
      "-o --output=": writeTree,
      "--helm-command=": bareProgram,
      "--enable-alpha-plugins --enable-exec": "run",
    },
    refine({ operands }, call) {
      if (operands.some(isUrl)) call.act("fetch");
    },
  });

const kubectl = (): Program => ({
  inert: `${CLUSTER_OPTIONS} -l= --selector= --profile= --match-server-version --disable-compression --username= --password=`,
  options: { "--profile-output --log-file=": write, "-o --output=": text },
  commands: {
    get: get(),
    "cluster-info dump": loose({ options: { "--output-directory=": writeTree }, always: "fetch" }),
    [`describe|logs|top|explain|events|diff|wait|api-resources|api-versions|cluster-info|status|projects|tree,
        rollout status|history, auth can-i|whoami, apply view-last-applied, adm top, project $, alpha events, argo rollouts get|list|status`]:
      "fetch",
    "config view": loose({
      options: { "--raw --flatten": flag },
      refine: (args, call) => call.act(args.has("--raw") ? "show-credential" : "inspect"),
    }),
    "config current-context|get-contexts|get-clusters|get-users, config|rollout|auth|set|certificate|plugin|ctx|ns $, plugin list, options|convert, krew list|search|info":
      "inspect",
    "config|krew|login|logout|project|ctx|ns": "change-machine",
    whoami: loose({
      options: { "-t --show-token": flag },
      refine: (args, call) => call.act(args.has("-t") ? "show-credential" : "fetch"),
    }),
    "create token": "show-credential",
    "view-secret|extract": "show-secrets",
    kustomize: kustomizeBuild(),
    "port-forward|proxy": "run",
    exec: loose({ inert: "-c= --container= --pod-running-timeout= -f= --filename=", refine: execInPod }),
    rsh: loose({ inert: "-c= --container= --shell=", stopAfter: 1, refine: execInPod }),
    "cp|rsync": containerCopy("change-remote", "-c= --container= --retries="),
    "label|annotate, set env": change(true),
    "apply|create|delete|replace|patch|set|scale|autoscale|expose|run|taint|drain|cordon|uncordon|rollout, auth reconcile":
      change(),
  },
  otherSubcommand: "change-remote",
});

export const kubernetes: Family = {
  "kubectl oc kubecolor": kubectl,
  kustomize: () => ({
    commands: {
      build: kustomizeBuild(),
      "edit|create|init": only((call) => call.write("kustomization.yaml", { mode: "edit" })),
    },
    otherSubcommand: "unknown-program",
  }),
  "kubectx kubens": () =>
    strict(
      "-c --current",
      loose({ refine: ({ operands }, call) => call.act(operands.length > 0 ? "change-machine" : "inspect") }),
    ),
  k9s: () => ({ commands: { info: "inspect" }, otherSubcommand: "change-remote", always: "change-remote" }),
  "k3s k0s microk8s": () =>
    strict("--wait-ready --format=", {
      commands: {
        kubectl: { parse: (argv, call) => void call.run(["kubectl", ...argv]) },
        "config|kubeconfig": "show-credential",
        "status|check-config": "inspect",
      },
      otherSubcommand: "change-machine",
    }),
  stern: () => only("fetch"),
  "kubeconform kubeval kube-linter kube-score": () =>
    strict(
      `-strict -summary -verbose -ignore-missing-schemas -kubernetes-version= -schema-location= -skip= -output=
        --strict --summary --ignore-missing-schemas --kubernetes-version= --format= --output-format= --config=`,
      loose({ options: { "--output-file=": write }, always: "verify" }),
    ),
};
