import {
  type Family,
  filterProgram,
  flag,
  known,
  loose,
  type Program,
  type Role,
  read,
  textOf,
  writeTree,
} from "../core/index.ts";
import { loadUnlessUrl } from "../remote/index.ts";
import { upkeep } from "../toolchain/index.ts";

/** `key=path,key=path`: each file's text becomes a value, which the manifests show. */
const valuesFromFiles: Role = (pairs, call) => {
  const paths = textOf(pairs)
    ?.split(",")
    .map((pair) => known(pair.slice(pair.indexOf("=") + 1)));
  for (const path of paths ?? [pairs]) read(path, call);
};

function helm(): Program {
  const rendering = {
    "-f --values=": loadUnlessUrl,
    "--post-renderer=": filterProgram,
    "--set-file=": valuesFromFiles,
  };
  const values = `--set= --set-string= --set-json= --set-literal= --version= --description= --timeout= --repo= --username=
    --password= --name-template= -l= --labels= -o= --output= --ca-file= --cert-file= --key-file= --keyring= --post-renderer-args=`;
  return {
    inert: `-n= --namespace= --kube-context= --kubeconfig= --debug --kube-apiserver= --kube-token= --registry-config=
      --repository-config= --color= --colour= --burst-limit= --qps= --kube-as-user= --kube-as-group= --kube-ca-file=
      --kube-insecure-skip-tls-verify --kube-tls-server-name=`,
    options: { "--repository-cache --content-cache=": upkeep },
    commands: {
      "list|ls|status|history|hist|get|search|show|inspect|diff": "fetch",
      "env|verify, repo|plugin|registry|dependency|dep $, repo|plugin|dependency|dep list|ls": "inspect",
      "lint|unittest": "verify",
      template: loose({
        inert: values,
        options: { ...rendering, "--output-dir=": writeTree, "--dependency-update": "install" },
      }),
      "install|upgrade": loose({
        inert: values,
        options: { ...rendering, "--dry-run=?": flag },
        refine: (args, call) => call.act(args.isOn("--dry-run") ? "fetch" : "change-remote"),
      }),
      "uninstall|delete|del|un|rollback": loose({ always: "change-remote", unless: { "--dry-run": "fetch" } }),
      create: loose({ inert: "-p= --starter=", operands: [writeTree] }),
      "package|pull|fetch": loose({ options: { "-d --destination --untardir=": writeTree }, always: "run" }),
      "dependency|dep|dependencies, repo add|update|up": "install",
      "repo index": loose({ inert: "--url= --merge=", operands: [writeTree] }),
      "repo|plugin|registry": "change-machine",
    },
    otherSubcommand: "change-remote",
  };
}

export const charts: Family = {
  helm,
  helmfile: () => ({
    inert: "-e= --environment= -f= --file= -l= --selector= -n= --namespace= --kube-context= --debug -q --quiet",
    commands: {
      "list|status|diff": loose({ options: { "--show-secrets": "show-secrets" }, always: "fetch" }),
      "template|build": loose({ options: { "--output-dir --output-dir-template=": writeTree }, always: "run" }),
      lint: "verify",
      "deps|repos": "install",
    },
    otherSubcommand: "change-remote",
  }),
};
