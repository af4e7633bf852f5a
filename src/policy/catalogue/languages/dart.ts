import { causes, type Family, isOneOf, only, type Program, program, text } from "../core/index.ts";
import { builder, formatter, linter, printer, publisher, scaffold, testRunner } from "../toolchain/index.ts";

const pub = (): Program =>
  program({
    subcommands: {
      "get add remove upgrade downgrade cache": only("install"),
      "deps outdated": only("fetch"),
      run: only("run"),
      "publish lish": publisher("-n --dry-run"),
      global: program({ subcommands: { list: only(), run: only("run") }, otherSubcommand: only("change-machine") }),
      "token login logout": only("change-machine"),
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
    options: { "-o --output=": text, "--set-exit-if-changed": text },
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
  dart: () =>
    program({
      inert: "--enable-asserts -v",
      subcommands: {
        ...sharedCommands(),
        fix: printer({ inert: "-n --dry-run --code=", fixes: "--apply" }),
        "info help": only(),
      },
      otherSubcommand: ([script], call) => script && call.runFile(script),
    }),
  flutter: () =>
    program({
      inert: "-v --verbose -d= --device-id= --suppress-analytics --no-version-check",
      subcommands: {
        ...sharedCommands(),
        packages: pub(),
        "devices logs help": only(),
        "doctor emulators": program({
          options: { "--android-licenses --create --launch": causes("change-machine") },
          unlisted: "inert",
        }),
        "channel config": program({
          inert: "--list",
          unlisted: (call) => call.act("change-machine"),
          operands: [causes("change-machine")],
        }),
        precache: only("install"),
        "upgrade downgrade install": only("change-machine"),
      },
    }),
};
