import { type Family, flag, isOneOf, loose, only, type Program, strict, text } from "../core/index.ts";
import { builder, formatter, linter, printer, scaffold, testRunner } from "../toolchain/index.ts";

const pub = (): Program => ({
  subcommands: {
    "get add remove upgrade downgrade cache": "install",
    "deps outdated": "fetch",
    run: "run",
    "publish lish": loose({ always: "change-remote", unless: { "-n --dry-run": "run" } }),
    global: { subcommands: { list: "inspect", run: "run" }, otherSubcommand: "change-machine" },
    "token login logout": "change-machine",
  },
});

const sharedCommands = (): Record<string, Program> => ({
  pub: pub(),
  test: testRunner({
    inert:
      "-n= --name= -N= --plain-name= -t= --tags= -x= -p= --platform= -j= --concurrency= -r= --reporter= --no-pub -v",
    runs: "--update-goldens --coverage=?",
    outputs: "--coverage-path=",
  }),
  analyze: linter({ inert: "--fatal-* --no-*", runs: "--watch", outputs: "--write=" }),
  format: formatter({
    inert: "-l= --line-length= --page-width= --show= --summary=",
    options: { "-o --output=": text, "--set-exit-if-changed": flag },
    mode(args) {
      if (!isOneOf(args.value("-o"), "none show json")) return undefined;
      return args.has("--set-exit-if-changed") ? "check" : "preview";
    },
  }),
  create: scaffold("-t= --template= --org= --project-name= --platforms= --description="),
  "build compile doc gen-l10n": builder({ outputFolders: "-o= --output= --output-dir=" }),
  "run clean drive attach": only("run"),
});

export const dartTools: Family = {
  dart: () => ({
    inert: "--enable-asserts -v",
    subcommands: {
      ...sharedCommands(),
      fix: printer({ inert: "-n --dry-run --code=", fixes: "--apply" }),
      "info help": "inspect",
    },
    otherSubcommand: { parse: ([script], call) => script && call.runFile(script) },
  }),
  flutter: () =>
    strict(
      `-t= --target= --debug --profile --release --flavor= --dart-define= --dart-define-from-file= --driver=
        --machine --no-* --web-port= --web-hostname= --device-timeout= --dev --offline --major-versions
        --enforce-lockfile --style= --json --delete-conflicting-outputs --ios --android --web --force`,
      {
        inert: "-v --verbose -d= --device-id= --suppress-analytics --no-version-check",
        subcommands: {
          ...sharedCommands(),
          packages: pub(),
          "devices logs help": "inspect",
          "doctor emulators": loose({ options: { "--android-licenses --create --launch": "change-machine" } }),
          "channel config": { inert: "--list", unlisted: "change-machine", operands: ["change-machine"] },
          precache: "install",
          "upgrade downgrade install": "change-machine",
        },
      },
    ),
};
