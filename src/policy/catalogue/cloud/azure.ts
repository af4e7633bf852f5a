import {
  does,
  type Family,
  flag,
  known,
  type Program,
  send,
  sendTree,
  text,
  textOf,
  write,
  writeTree,
} from "../core/index.ts";
import { commands, loose, unlessDryRun } from "./commands.ts";
import { transferObjects } from "./transfer.ts";
import { byVerb } from "./verbs.ts";

const az = (): Program =>
  commands({
    inert: "--subscription= -o= --output= --query= --debug --verbose --only-show-errors",
    commands: {
      "account get-access-token, acr credential show, ad sp create-for-rbac, ad sp|app credential reset":
        "show-credential",
      "acr login": unlessDryRun("-t --expose-token", "change-machine", "show-credential"),
      [`keyvault secret show|download|backup, * keys list, * * keys list, * list-keys|list-connection-strings,
        * credential|admin-key|query-key show|list, storage account show-connection-string, storage * generate-sas,
        webapp|functionapp config appsettings|connection-string list, containerapp secret show, staticwebapp secrets|appsettings list,
        webapp|functionapp deployment list-publishing-profiles|list-publishing-credentials, * * authorization-rule keys list`]:
        "show-secrets",
      "login|logout|upgrade|configure, account set|clear, config set|unset, extension add|remove|update, aks get-credentials|install-cli, bicep install|upgrade":
        "change-machine",
      "find, bicep version": "inspect",
      "bicep lint": "verify",
      "bicep build|decompile|format|build-params": loose({
        options: { "--outfile --outdir=": writeTree },
        always: does("run"),
      }),
      "storage blob|file download": loose({ options: { "-f --file --dest=": write }, always: does("fetch") }),
      "storage blob|file download-batch": loose({ options: { "-d --destination=": writeTree }, always: does("fetch") }),
      "storage blob|file upload|upload-batch|sync, keyvault secret set": loose({
        options: { "-f --file=": send, "-s --source=": sendTree },
        always: does("change-remote"),
      }),
      "deployment * create": unlessDryRun("-w --what-if", "change-remote"),
      "group export": "fetch",
      rest: loose({
        options: { "-m --method=": text, "--output-file=": write },
        refine: (args, call) =>
          call.act(
            /^(?:get|head|options)$/i.test(textOf(args.value("-m") ?? known("get")) ?? "") ? "fetch" : "change-remote",
          ),
      }),
    },
    otherwise: byVerb(1),
  });

export const azure: Family = {
  az,
  azd: () =>
    commands({
      inert: "-e= --environment= --no-prompt --debug",
      commands: {
        "auth token": "show-credential",
        "env get-values|get-value": "show-secrets",
        "show, * list|show": "fetch",
        "init|package|restore, env new|select|set": "run",
        provision: unlessDryRun("--preview", "change-remote", "run"),
        "auth|config": "change-machine",
      },
      otherwise: "change-remote",
    }),
  azcopy: () =>
    commands({
      commands: {
        "list|ls|env": "fetch",
        "copy|cp|sync": loose({
          inert: "--include-pattern= --exclude-pattern= --include-path= --exclude-path= --log-level=",
          options: { "--delete-destination=": flag },
          refine: (args, call) =>
            transferObjects(args.operands, { recursive: true, prune: args.has("--delete-destination") }, call),
        }),
      },
      otherwise: "change-remote",
    }),
};
