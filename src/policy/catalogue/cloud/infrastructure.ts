import {
  type Arguments,
  chdir,
  create,
  edit,
  type Family,
  flag,
  known,
  loose,
  type Program,
  program,
  runOperands,
  type Subcommands,
  shellLine,
  strict,
  text,
  textOf,
  write,
  writeTree,
} from "../core/index.ts";
import { isWebUrl, linter } from "../toolchain/index.ts";

const SECRET_NAME = /secret|passw|token|private|credential|(?:api|access)_?key|kube_?config|connection_?string/i;

/** `fmt` rewrites its operands unless it is told only to check or list. */
const format = (): Program =>
  loose({
    singleDash: true,
    options: { "-check": flag, "-write": flag },
    refine(args, call) {
      if (args.isOn("-check")) call.act("verify");
      else if (textOf(args.value("-write")) !== "false") {
        for (const path of args.operands.length > 0 ? args.operands : [known(".")]) writeTree(path, call);
      }
    },
  });

export const hashicorpServer = (): Program =>
  loose({
    singleDash: true,
    options: { "-log-file -pid-file -dev-cluster-json=": write, "-data-dir -pprof-dump-dir=": writeTree },
    always: "run",
  });

function terraformCommands(): Subcommands {
  return {
    validate: "verify",
    "fmt|hclfmt, hcl fmt": format(),
    "init|get": loose({
      singleDash: true,
      options: { "-migrate-state -force-copy": flag },
      refine: (args, call) => call.act(args.has("-migrate-state") ? "change-remote" : "install"),
    }),
    plan: loose({
      singleDash: true,
      inert: "-var= -target=",
      options: { "-out -generate-config-out=": write },
      always: "run",
    }),
    output: loose({
      singleDash: true,
      inert: "-state=",
      options: { "-json": flag },
      // A sensitive output is printed in full when it is asked for by name, or as JSON.
      refine(args, call) {
        const names = args.operands.map((name) => textOf(name) ?? "");
        const shows = names.length > 0 ? names.some((name) => SECRET_NAME.test(name)) : args.has("-json");
        call.act(shows ? "show-secrets" : "fetch");
      },
    }),
    show: loose({ singleDash: true, always: "fetch", unless: { "-json": "show-secrets" } }),
    "providers lock": "install",
    "providers mirror": loose({ singleDash: true, inert: "-platform=", operands: [writeTree], always: "fetch" }),
    "graph|providers|modules|metadata, state list|show, workspace list|show, state|workspace $": "fetch",
    "state pull": "show-secrets",
    "state rm|mv": loose({ always: "change-remote", unless: { "-dry-run --dry-run": "fetch" } }),
    console: "run",
    "workspace select": loose({ always: "run", unless: { "-or-create --or-create": "change-remote" } }),
    "login|logout": "change-machine",
  };
}

function terragrunt(): Program {
  const inert = `--working-dir= --terragrunt-working-dir= --config= --terragrunt-config= --non-interactive --all -a
    --terragrunt-non-interactive --log-level= --terragrunt-log-level= --no-color`;
  const table = {
    ...terraformCommands(),
    "hclvalidate|validate-inputs, hcl validate": "verify",
    "info|find|list|dag|graph-dependencies": "inspect",
    "render|render-json": "run",
  } as const;
  const options = {
    "--auth-provider-cmd=": shellLine,
    "--out-dir --json-out-dir --provider-cache-dir=": writeTree,
    "--out --report-file --report-schema-file=": write,
  };
  const single = program({ inert, options, commands: table, otherSubcommand: "change-remote" });
  return { inert, commands: { "run|run-all": single }, otherSubcommand: single };
}

const pulumi = (): Program => ({
  inert: "-s= --stack= --non-interactive --color= -v= --verbose= -e --emoji",
  options: {
    "-C --cwd=": chdir,
    "--show-secrets": (call) => call.act("show-secrets"),
  },
  commands: {
    "config get, env open": "show-secrets",
    "stack export": loose({ options: { "--file=": write }, always: "fetch" }),
    "whoami|about|logs, stack|config $, stack output|history, * ls|list": "fetch",
    new: loose({
      inert: "-d= --description=",
      refine: ({ operands }, call) => call.act(operands.some(isWebUrl) ? "run-package" : "run"),
    }),
    "preview|pre|convert, stack select|unselect, config set|set-all|rm|cp": "run",
    "up|update|destroy|down|refresh|import": loose({ always: "change-remote", unless: { "--preview-only": "run" } }),
    "install, plugin install": "install",
    "login|logout|plugin": "change-machine",
  },
  otherSubcommand: "change-remote",
});

export const infrastructure: Family = {
  "terraform tofu": () => ({
    inert: "-help -version -no-color",
    options: { "-chdir --chdir=": chdir, "-show-sensitive --show-sensitive": "show-secrets" },
    commands: terraformCommands(),
    otherSubcommand: "change-remote",
  }),
  terragrunt,
  tflint: () =>
    loose({
      options: { "--chdir=": chdir, "--init": flag, "--fix": flag, "--force": flag },
      refine(args, call) {
        if (args.has("--init")) call.act("install");
        else if (args.has("--fix")) writeTree(known("."), call);
        else if (args.has("--force")) call.unproven(() => call.act("verify"));
        else call.act("verify");
      },
    }),
  "tfsec checkov cfn-lint": () =>
    linter({
      inert: `-f= --format= -e= --exclude= -m= --minimum-severity= --no-color --no-colour --concise-output -d= --directory=
        --file= --framework= -c= --check= --skip-check= --quiet --compact -o= --output= -t= --template= -i= --ignore-checks=`,
      lenient: "-s --soft-fail",
      operand: text,
      options: { "-O --out --output-file --output-file-path=": writeTree, "--update": "change-machine" },
    }),
  "terraform-docs": () =>
    strict(
      "--anchor --hide-empty --lockfile --read-comments --recursive --required --sensitive --sort --type --no-*",
      loose({
        inert: "-c= --config= --output-mode= --output-template= --show= --hide= --sort-by= --header-from= --indent=",
        options: { "--output-file=": text, "--output-check": flag },
        refine(args, call) {
          const file = args.value("--output-file");
          if (args.has("--output-check")) call.act("verify");
          else if (file) edit(file, call.at(args.operands.at(-1) ?? "."));
        },
      }),
    ),
  pulumi: () =>
    strict(
      `-j -y -f -a -i -u -d -n= -c= -m= -p= -t= --json --yes --force --all --diff --refresh=? --show-ids --show-urns
        --show-name --show-sames --show-config --suppress-outputs --expect-no-changes --skip-preview --follow --since=
        --target= --parallel= --message= --name= --config= --path --secret --plaintext --shell`,
      pulumi(),
    ),
  "cdk aws-cdk cdktf": () => ({
    inert: `--profile= --region= -c= --context= -v --verbose --no-color --ci -q --quiet -j --json -r= --role-arn= --debug
        --trace --strict --lookups --no-lookups --notices --no-notices --staging --no-staging --ignore-errors --proxy=
        --path-metadata --no-path-metadata --asset-metadata --no-asset-metadata --version-reporting --no-version-reporting
        --ca-bundle-path= --require-approval= --unstable=`,
    options: { "-a --app --build=": shellLine, "-p --plugin=": "run", "-o --output --output-path=": writeTree },
    commands: {
      // Listing and comparing stacks runs the app too.
      "synth|synthesize|diff|plan|drift|ls|list|init|get|metadata|acknowledge|ack|migrate|convert": "run",
      context: loose({ options: { "-e --reset --clear": (call) => call.write("cdk.context.json", { mode: "edit" }) } }),
      "doctor|docs|doc|notices": "inspect",
    },
    otherSubcommand: "change-remote",
  }),
  sam: () =>
    strict(
      `-t= -e= -n= -p= -u -c --template= --template-file= --event= --name= --port= --stack-name= --tail --filter=
        --start-time= --end-time= --output= --lint --use-container --cached --parallel --runtime= --app-template=
        --no-* --env-vars= --parameter-overrides= --config-env= --skip-pull-image --warm-containers=`,
      {
        inert: "--debug --info --profile= --region=",
        commands: {
          validate: "verify",
          "logs|traces|list": "fetch",
          "local generate-event": "inspect",
          "build|init|local": loose({ options: { "-b --build-dir -o --output-dir=": writeTree }, always: "run" }),
        },
        otherSubcommand: "change-remote",
      },
    ),
  "serverless sls": () =>
    strict(
      `-f= -d= -t -n= --function= --data= --tail --startTime= --filter= --format= --name= --httpPort=
        --noPrependStageInUrl`,
      {
        inert: "-s= --stage= -r= --region= -c= --config= --aws-profile= --verbose --debug",
        commands: {
          "info|logs|metrics, deploy|plugin list": "fetch",
          package: loose({ options: { "-p --package=": writeTree }, always: "run" }),
          create: loose({ inert: "--template=", options: { "-p --path=": create }, always: "run" }),
          "invoke local": loose({ inert: "-p= --path=", always: "run" }),
          "print|offline|doctor": loose({ inert: "--path=", always: "run" }),
          "plugin install|uninstall": "install",
          "login|logout|config": "change-machine",
        },
        otherSubcommand: "change-remote",
      },
    ),
  sst: () =>
    strict("--target= --dev", {
      inert: "--profile= --region= --verbose --print-logs",
      options: { "--stage=": flag },
      commands: {
        "secret|secrets list|get": "show-secrets",
        "diff|build|types|init": "run",
        "install|add": "install",
        // It works on a stage of the developer's own, unless another is named.
        dev: program({
          inert: "--mode=",
          stopAfter: 1,
          refine(args: Arguments, call) {
            call.act(args.has("--stage") || call.variable("SST_STAGE") ? "change-remote" : "run");
            runOperands(args, call);
          },
        }),
        "shell|bind": program({
          stopAfter: 1,
          refine: ({ operands }, call) => call.run(operands.length > 0 ? operands : ["sh"]),
        }),
      },
      otherSubcommand: "change-remote",
    }),
  packer: () => ({
    inert: "-machine-readable",
    commands: {
      validate: "verify",
      fmt: format(),
      "inspect, plugins installed|required": "inspect",
      "init|plugins": "install",
      "console|fix|hcl2_upgrade": loose({ singleDash: true, options: { "-output-file=": write }, always: "run" }),
    },
    otherSubcommand: "change-remote",
  }),
  nomad: () => ({
    commands: {
      "stop|run|exec": "change-remote",
      "status|plan|validate|logs, * status|list|inspect|logs|plan|validate|history|members|info": "fetch",
      "var get": "show-secrets",
      fmt: format(),
    },
    otherSubcommand: "change-remote",
  }),
  consul: () => ({
    commands: {
      "members|info|catalog|monitor, kv get|export, config list|read": "fetch",
      validate: "verify",
      agent: hashicorpServer(),
    },
    otherSubcommand: "change-remote",
  }),
  promtool: () =>
    strict(
      `--syntax-only --lint= --lint-fatal --agent --time= --start= --end= --step= --match= --extended -o= --format=`,
      {
        commands: { "check|test": "verify", query: "fetch", push: "change-remote" },
        otherSubcommand: "unknown-program",
      },
    ),
};
