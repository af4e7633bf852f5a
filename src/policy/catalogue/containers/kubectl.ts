import { commands, isOn, loose, unlessDryRun } from "../cloud/commands.ts";
import { isUrl, loadUnlessUrl } from "../cloud/transfer.ts";
import {
  type Arguments,
  type Call,
  causes,
  does,
  type Family,
  flag,
  generated,
  helper,
  linesStream,
  type Program,
  prefixOf,
  splitAt,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { containerCopy, runInside } from "./inside.ts";

export const CLUSTER_OPTIONS = `-n= --namespace= --context= --kubeconfig= --cluster= --user= -s= --server= --token= --as=
  --as-group= --as-uid= --request-timeout= --certificate-authority= --client-certificate= --client-key= --cache-dir=
  --tls-server-name= --insecure-skip-tls-verify --warnings-as-errors -v= --v= -A --all-namespaces`;

function mayNameSecrets(operand: Value, index: number): boolean {
  const name = textOf(operand);
  if (name === undefined) return prefixOf(operand).includes("/") ? /^secret/i.test(prefixOf(operand)) : index === 0;
  if (index > 0 && !name.includes("/")) return false;
  return name.split(",").some((kind) => /^secrets?(?:[./]|$)/i.test(kind));
}

/** A template that names only metadata prints no values. */
function printsValues(format: Value): boolean {
  const name = textOf(format);
  if (name === "name" || name === "wide") return false;
  if (name === undefined || !/^(?:jsonpath|custom-columns)=/.test(name)) return true;
  return !name.includes(".metadata.name") || /\.data|\[['"]|annotations|\.\.|\.\*|@|\{\.?\}/.test(name);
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

const change = (): Program =>
  loose({
    inert: "-p= --patch= -l= --selector= -o= --output= --from-literal= --image= -k= --kustomize=",
    options: {
      "-f --filename --patch-file=": loadUnlessUrl,
      "--from-file --from-env-file --key --cert=": text,
      "--dry-run=?": flag,
      "--local --list": flag,
    },
    refine(args, call) {
      const rehearsal = isOn(args.value("--dry-run")) || isOn(args.value("--local"));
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
      "--helm-command=": helper,
      "--enable-alpha-plugins --enable-exec": causes("run"),
    },
    refine({ operands }, call) {
      if (operands.some(isUrl)) call.act("fetch");
    },
  });

const kubectl = (): Program =>
  commands({
    inert: CLUSTER_OPTIONS,
    commands: {
      get: get(),
      "cluster-info dump": loose({ options: { "--output-directory=": writeTree }, always: does("fetch") }),
      [`describe|logs|top|explain|events|diff|wait|api-resources|api-versions|cluster-info|status|projects|tree,
        rollout status|history, auth can-i|whoami, apply view-last-applied, adm top, project $`]: "fetch",
      "config view": loose({
        options: { "--raw --flatten": flag },
        refine: (args, call) => call.act(args.has("--raw") ? "show-credential" : "inspect"),
      }),
      "config current-context|get-contexts|get-clusters|get-users, config $, plugin list, options, krew list|search|info":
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
      "apply|create|delete|replace|patch|set|label|annotate|scale|autoscale|expose|run|taint|drain|cordon|uncordon|rollout":
        change(),
    },
    otherwise: "change-remote",
  });

function helm(): Program {
  const rendering = { "-f --values=": loadUnlessUrl, "--post-renderer=": helper };
  const values = "--set= --set-string= --set-json= --set-literal= --version= --description= --timeout=";
  return commands({
    inert: `-n= --namespace= --kube-context= --kubeconfig= --debug --kube-apiserver= --kube-token= --registry-config=
      --repository-config= --repository-cache=`,
    commands: {
      "list|ls|status|history|hist|get|search|show|inspect|diff": "fetch",
      "env|verify, repo|plugin|dependency|dep list|ls": "inspect",
      "lint|unittest": "verify",
      template: loose({ inert: values, options: { ...rendering, "--output-dir=": writeTree } }),
      "install|upgrade": loose({
        inert: values,
        options: { ...rendering, "--dry-run=?": flag },
        refine: (args, call) => call.act(isOn(args.value("--dry-run")) ? "fetch" : "change-remote"),
      }),
      "uninstall|delete|del|un|rollback": unlessDryRun("--dry-run", "change-remote"),
      create: loose({ inert: "-p= --starter=", operands: [writeTree] }),
      "package|pull|fetch": loose({ options: { "-d --destination --untardir=": writeTree }, always: does("run") }),
      "dependency|dep|dependencies, repo add|update|up": "install",
      "repo index": loose({ inert: "--url= --merge=", operands: [writeTree] }),
      "repo|plugin|registry": "change-machine",
    },
    otherwise: "change-remote",
  });
}

export const kubernetes: Family = {
  "kubectl oc kubecolor": kubectl,
  helm,
  helmfile: () =>
    commands({
      inert: "-e= --environment= -f= --file= -l= --selector= -n= --namespace= --kube-context= --debug -q --quiet",
      commands: { "list|status|diff": "fetch", "template|build": "run", lint: "verify", "deps|repos": "install" },
      otherwise: "change-remote",
    }),
  kustomize: () =>
    commands({
      commands: {
        build: kustomizeBuild(),
        "edit|create|init": loose({ always: (call) => call.write("kustomization.yaml", { mode: "edit" }) }),
      },
      otherwise: "unknown-program",
    }),
  "kubectx kubens": () =>
    loose({ refine: ({ operands }, call) => call.act(operands.length > 0 ? "change-machine" : "inspect") }),
  stern: () => loose({ always: does("fetch") }),
  "kubeconform kubeval kube-linter kube-score": () =>
    loose({ options: { "--output-file=": write }, always: does("verify") }),
};
