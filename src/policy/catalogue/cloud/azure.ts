import {
  dropPrefix,
  type Family,
  flag,
  known,
  loose,
  type Program,
  prefixOf,
  program,
  send,
  strict,
  text,
  textOf,
  write,
  writeTree,
} from "../core/index.ts";
import { byLastWord, sendNamed, transferObjects } from "../remote/index.ts";

function az(): Program {
  const table = program({
    inert: "--subscription= -o= --output= --query= --debug --verbose --only-show-errors",
    commands: {
      "account get-access-token, acr credential show, ad sp create-for-rbac, ad sp|app credential reset":
        "show-credential",
      "acr login": loose({ always: "change-machine", unless: { "-t --expose-token": "show-credential" } }),
      "ad app|sp credential list, acr task credential list, keyvault key list|show, * * federated-credential list":
        "fetch",
      [`keyvault secret show|download|backup, * keys|key list, * * keys|key list, * * * keys|key list,
        * credential|admin-key|query-key show|list, storage * generate-sas, * * connection-string|shared-key show,
        webapp|functionapp|logicapp config appsettings|connection-string list, containerapp secret show,
        staticwebapp secrets|appsettings list`]: "show-secrets",
      "containerapp secret list": loose({ always: "fetch", unless: { "--show-values": "show-secrets" } }),
      // These print a template, with no password in it.
      "sql|mysql|postgres|mariadb * show-connection-string": "fetch",
      configure: loose({ always: "change-machine", unless: { "-l --list-defaults": "inspect" } }),
      "devops configure": loose({ always: "change-machine", unless: { "-l --list": "inspect" } }),
      // Getting a message hides it from other readers. The others take a name that may look like a verb.
      "storage message get, acr build|run|pack": "change-remote",
      "login|logout|upgrade|interactive, account set|clear, config set|unset|param-persist, extension add|remove|update, aks get-credentials|install-cli, bicep install|upgrade":
        "change-machine",
      "find, config get, * $": "inspect",
      "bicep lint": "verify",
      "bicep build|decompile|format|build-params": loose({
        options: { "--outfile --outdir=": writeTree, "--stdout": flag },
        refine: (args, call) => call.act(args.has("--stdout") ? "inspect" : "run"),
      }),
      "storage blob query": loose({ options: { "--result-file=": write }, always: "fetch" }),
      "storage blob|file download": loose({ options: { "-f --file --dest=": write }, always: "fetch" }),
      "storage blob|file download-batch": loose({ options: { "-d --destination=": writeTree }, always: "fetch" }),
      "storage blob|file upload|upload-batch|sync, keyvault secret set": loose({
        options: {
          "-f --file=": send,
          "-s --source=": flag,
          "--pattern --include-pattern --exclude-pattern --exclude-path=": flag,
        },
        always: "change-remote",
        refine(args, call) {
          const seeks = args.has("--pattern") ? undefined : {};
          for (const folder of args.values("-s")) call.read(folder, { use: "send", recursive: true, seeks });
        },
      }),
      "deployment * create": loose({ always: "change-remote", unless: { "-w --what-if": "fetch" } }),
      [`group export, deployment * export, network watcher test-connectivity|test-ip-flow, storage message peek,
        storage blob|file url, policy state summarize, ml job stream`]: "fetch",
      rest: loose({
        options: { "-m --method=": text, "--output-file=": write },
        refine: (args, call) =>
          call.act(
            /^(?:get|head|options)$/i.test(textOf(args.value("-m") ?? known("get")) ?? "") ? "fetch" : "change-remote",
          ),
      }),
    },
    otherSubcommand: byLastWord,
  });
  return {
    ...table,
    parse(argv, call, usual) {
      // Any value may be given as `@path`, which sends that file.
      for (const word of argv) {
        const start = /^(?:[\w-]+=)?@(?!-$)/.exec(prefixOf(word))?.[0];
        if (start) sendNamed(dropPrefix(word, start.length), call);
      }
      usual(argv, call);
    },
  };
}

export const azure: Family = {
  az,
  azd: () =>
    strict("-t= -o= --template= --output= --all --location= --subscription=", {
      inert: "-e= --environment= --no-prompt --debug",
      commands: {
        "auth token": "show-credential",
        "env get-values|get-value": "show-secrets",
        "show, * list|show": "fetch",
        "init|package|restore, env new|select|set": "run",
        provision: loose({ always: "change-remote", unless: { "--preview": "run" } }),
        "auth|config": "change-machine",
      },
      otherSubcommand: "change-remote",
    }),
  azcopy: () =>
    strict(
      `--recursive=? --machine-readable --running-tally --properties= --output-type= --dry-run --overwrite=?
        --from-to=`,
      {
        commands: {
          "list|ls|env": "fetch",
          "copy|cp|sync": loose({
            inert: "--log-level=",
            options: {
              "--delete-destination=": flag,
              "--include-pattern --exclude-pattern --include-path --exclude-path --include-regex --exclude-regex=":
                flag,
            },
            refine: (args, call) =>
              transferObjects(
                args.operands,
                {
                  recursive: true,
                  prune: args.has("--delete-destination"),
                  filter: args.has("--include-pattern") ? undefined : {},
                },
                call,
              ),
          }),
        },
        otherSubcommand: "change-remote",
      },
    ),
};
