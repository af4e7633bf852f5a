import {
  type Call,
  edit,
  type Family,
  flag,
  load,
  loose,
  only,
  type Program,
  read,
  shellLine,
  strict,
  textOf,
  type Value,
  wrapper,
  write,
} from "../core/index.ts";
import { installsHooks } from "../vcs/repository.ts";
import { hashicorpServer } from "./infrastructure.ts";

/** `pass NAME` shows an entry, so every word that is not a subcommand does. */
const passwordStore = (): Program => ({
  inert: "-c=? --clip=? -q=? --qrcode=? -o --password -y --yes",
  commands: {
    // For a name that is an entry and not a folder, `ls` shows it too.
    "ls|list $, git status|log|remote $": "inspect",
    // gopass shows the entry if only one matches.
    "find|search": only((call) => call.act(call.name === "pass" ? "inspect" : "show-credential")),
    "init|insert|add|rm|remove|delete|mv|rename|cp|copy|sync|setup, git pull|push": only("change-machine"),
  },
  otherSubcommand: only("show-credential"),
});

function runSops(mode: string | undefined, files: readonly Value[], inPlace: boolean, call: Call): void {
  if (mode === "filestatus") for (const file of files) load(file, call);
  else if (mode === "encrypt") for (const file of files) (inPlace ? edit : load)(file, call);
  else if (/^(?:updatekeys|rotate|set|unset)$/.test(mode ?? "")) for (const file of files.slice(0, 1)) edit(file, call);
  else if (mode === "exec-env" && files[1]) shellLine(files[1], call);
  else call.act(mode === "publish" ? "change-remote" : "show-secrets");
}

const SOPS_MODE = /^(?:encrypt|decrypt|edit|filestatus|updatekeys|rotate|set|unset|exec-env|exec-file|publish)$/;

export const secretManagers: Family = {
  "vault bao": () => ({
    commands: {
      "print token, token create|lookup, login, operator init|generate-root": "show-credential",
      "read|unwrap, kv get": only("show-secrets"),
      "write|patch|delete": only("change-remote"),
      "status|list|path-help, * list, policy read, kv metadata get, token capabilities, operator members": "fetch",
      "server|agent": hashicorpServer(),
    },
    otherSubcommand: only("change-remote"),
  }),
  op: () =>
    strict("--vault= --categories= --tags= --long --favorite --include-archive --group= --user= --me", {
      inert: "--account= --format= --session= --cache --no-color --debug",
      commands: {
        "read|inject|signin, item|document get, item share, connect token create, service-account create":
          "show-credential",
        run: wrapper("--env-file= --no-masking"),
        "whoami, * list|ls, vault|user|group|account get": "fetch",
        "signout|update|plugin|account": "change-machine",
      },
      otherSubcommand: "change-remote",
    }),
  "bw rbw lpass": () =>
    strict(
      `-u -l -n -s -p --uppercase --lowercase --number --special --passphrase --length= --words= --separator=
        --search= --organizationid=`,
      {
        inert: "--session= --raw --pretty --nointeraction --quiet --response",
        commands: {
          // `lpass generate NAME LENGTH` stores the new password in the vault.
          generate: loose({ refine: (_args, call) => call.act(call.name === "bw" ? "inspect" : "change-remote") }),
          "status|encode, list folders|collections|organizations": "inspect",
          "get|list|show|export|unlock|login|code|serve": "show-credential",
          "lock|logout|config|sync": "change-machine",
        },
        otherSubcommand: "change-remote",
      },
    ),
  "pass gopass": () => strict("-f --flat", passwordStore()),
  sops: () =>
    loose({
      inert:
        "--age= -a= --pgp= -p= --kms= -k= --gcp-kms= --azure-kv= --config= --input-type= --output-type= --extract= --encrypted-regex=",
      help: "-v -h",
      options: { "-e --encrypt": flag, "-d --decrypt": flag, "-i --in-place": flag, "--output=": write },
      refine(args, call) {
        const first = textOf(args.operands[0]) ?? "";
        const named = SOPS_MODE.test(first);
        const mode = named ? first : args.has("-e") && !args.has("-d") ? "encrypt" : undefined;
        runSops(mode, args.operands.slice(named ? 1 : 0), args.has("-i"), call);
      },
    }),
  doppler: () =>
    strict("-n= --number= --page= --plain --raw", {
      inert: "-p= --project= -c= --config= -t= --token= --scope= --json --silent --debug",
      commands: {
        run: wrapper("--preserve-env=? --no-fallback --forward-signals --watch", {
          "--command=": (code, call) => call.shell(code),
          "--fallback=": write,
        }),
        "secrets set|delete|upload, configs logs rollback": "change-remote",
        secrets: loose({ always: "show-secrets", unless: { "--only-names": "fetch" } }),
        "configure $, configure get|debug, configs tokens create": "show-credential",
        "me|activity|projects|configs|environments $, projects|configs|environments get|list|logs": "fetch",
        "login|logout|setup|configure|update": "change-machine",
      },
      otherSubcommand: "change-remote",
    }),
  infisical: () =>
    strict("--staged --no-git", {
      inert: "--domain= --silent --env= --path= --projectId= --token=",
      commands: {
        run: wrapper("-e= --watch --recursive --tags= --expand", { "-c --command=": (code, call) => call.shell(code) }),
        "secrets set|delete": "change-remote",
        "secrets|export": "show-secrets",
        "token, user get, service-token create": "show-credential",
        "scan install": { inert: "--pre-commit-hook", always: installsHooks },
        scan: loose({ unless: { "--redact": "inspect", "-v --verbose": "show-secrets" } }),
        init: "run",
      },
      otherSubcommand: "change-machine",
    }),
  "secret-tool": () => ({ commands: { "lookup|search": only("show-credential") }, otherSubcommand: "change-machine" }),
  keyring: () => ({
    inert: "-b= --keyring-backend= --list-backends --mode=",
    commands: { get: "show-credential", diagnose: "inspect" },
    otherSubcommand: "change-machine",
  }),
  security: () =>
    strict("-a -p= -c= -Z -d= -D", {
      inert: "-q -v -l",
      commands: {
        "find-generic-password|find-internet-password": loose({
          inert: "-a= -c= -C= -d= -D= -G= -j= -l= -p= -P= -r= -s= -t=",
          options: { "-w -g": flag },
          refine: (args, call) => call.act(args.has("-w") ? "show-credential" : "inspect"),
        }),
        "dump-keychain|export": only("show-credential"),
        "list-keychains|default-keychain|login-keychain": loose({
          always: "inspect",
          unless: { "-s": "change-machine" },
        }),
        "find-identity|find-certificate|verify-cert|show-keychain-info|dump-trust-settings|error": "inspect",
        cms: loose({ options: { "-i=": read, "-o=": write } }),
      },
      otherSubcommand: only("change-machine"),
    }),
};
