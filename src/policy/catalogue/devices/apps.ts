import { chdir, type Family, loose, type Program, strict, write, writeTree } from "../core/index.ts";
import { builder, linter, projectCode, runEachTask, testRunner } from "../toolchain/index.ts";

const maestro = (): Program =>
  strict("--os-version= --device-locale= --compact", {
    inert: "--device= --udid= -p= --platform= --verbose --no-ansi",
    commands: {
      test: testRunner({
        inert: "-e= --env= --format= --include-tags= --exclude-tags= --flatten-debug-output",
        runs: "-c --continuous",
        outputs: "--output=",
        outputFolders: "--debug-output= --test-output-dir=",
        // It sends the screenshots and logs to the maker's servers.
        options: { "--analyze": "change-remote" },
      }),
      "hierarchy|check-syntax|list-devices": "inspect",
      "start-device": loose({ always: "run", unless: { "--force-create": "change-machine" } }),
      studio: "run",
      // Without `--local`, a recording is rendered on the maker's servers.
      record: loose({ operands: [projectCode, write], always: "change-remote", unless: { "--local": "run" } }),
      cloud: "change-remote",
      "login|logout": "change-machine",
    },
  });

export const appTools: Family = {
  maestro,
  detox: () => ({
    subcommands: {
      test: testRunner({
        inert: "-c= --configuration= -l= --loglevel= -H --headless -r --reuse -u --cleanup -R= --retries=",
        loads: "-C= --config-path=",
        outputFolders: "-a= --artifacts-location=",
      }),
      "build start init run-server reset-lock-file": builder(),
      "build-framework-cache clean-framework-cache rebuild-framework-cache": "install",
    },
  }),
  xcodegen: () => ({
    inert: "-q --quiet -c --use-cache -n --no-env --only-plists",
    options: { "-s --spec=": projectCode, "-p --project=": writeTree, "--cache-path=": write },
    sharesOptions: true,
    always: "run",
    subcommands: {
      generate: { always: "run" },
      dump: { inert: "-t= --type=", options: { "-f --file=": write } },
      "help version": {},
    },
  }),
  tuist: () =>
    strict("--verbose -n --no-open --no-binary-cache -c= --configuration= -u --update --generate --clean", {
      options: { "-p --path=": chdir },
      commands: {
        test: testRunner(),
        graph: builder({ outputFolders: "-o= --output-path=" }),
        "generate|build|run|clean|edit": "run",
        "install|fetch": "install",
        share: "change-remote",
      },
    }),
  carthage: () =>
    strict(
      `--platform= --configuration= --use-xcframeworks --cache-builds --verbose --no-* --use-ssh --use-submodules`,
      { commands: { "bootstrap|update|build|checkout": "install", outdated: "fetch" } },
    ),
  "xcbeautify xcpretty": () => ({
    inert: `-q -c -s -t --quiet --quieter --is-ci --disable-colored-output --disable-logging --preserve-unbeautified --renderer=
      --color --no-color --simple --test --tap --no-utf`,
    options: { "-r --report=": "run", "-o --output=": write, "--report-path=": writeTree },
  }),
  xcresulttool: () =>
    strict("--path= --format= --id= --test-id= --type= --compact --legacy --hash", {
      commands: {
        "get|graph|formatDescription|compare, metadata get": "inspect",
        export: loose({ options: { "--output-path=": writeTree } }),
      },
    }),
  xctrace: () =>
    strict("--input= --toc --xpath= --verbose --time-start= --time-end= --duration=", {
      commands: { list: "inspect", export: loose({ options: { "--output=": write } }) },
    }),
  devicectl: () =>
    strict(
      `-d= -q -v -t= --device= --quiet --verbose --timeout= --pid= --console --terminate-existing --bundle-id=
        --filter= --columns=`,
      {
        options: { "-j --json-output --log-output=": write },
        commands: {
          "list, device info": "inspect",
          "device install app, device process launch|terminate": "run",
          "device uninstall|reboot, manage": "change-machine",
        },
      },
    ),
  agvtool: () =>
    strict("-terse -terse1 -all -noscm", {
      commands: {
        "what-version|vers|what-marketing-version|mvers": "inspect",
        "bump|next-version|new-version|new-marketing-version": "run",
      },
    }),
  periphery: () => ({
    subcommands: {
      scan: linter({ inert: "--project= --schemes= --targets= --format= --quiet --strict", fixes: "--auto-remove" }),
    },
  }),
  "swiftgen sourcery": () => builder({ outputFolders: "-o= --output=", loads: "-c= --config=" }),
  melos: () =>
    strict(
      "--verbose --no-select --scope= --ignore= -c= --concurrency= -l --long --json --graph --fatal-infos --set-exit-if-changed",
      {
        subcommands: {
          "bootstrap bs": "install",
          "list ls": "inspect",
          "analyze test": "verify",
          "clean format": "run",
          run: loose({ inert: "-g= --group= --scope=", refine: runEachTask }),
          publish: "change-remote",
        },
      },
    ),
};
