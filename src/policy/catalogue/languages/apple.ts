import {
  chdir,
  type Family,
  flag,
  isOneOf,
  loose,
  only,
  type Program,
  program,
  runAfterName,
  runOperands,
  splitAt,
  strict,
  text,
  write,
  writeTree,
} from "../core/index.ts";
import {
  builder,
  compiler,
  formatter,
  linter,
  printer,
  printsToolchainPath,
  projectCode,
  runTasks,
  type TaskTable,
  testRunner,
  withUsualSubcommand,
} from "../toolchain/index.ts";

const swiftFormat = (): Program => {
  const format = printer({ inert: "-r --recursive -p --parallel --configuration=", fixes: "-i --in-place" });
  const lint = linter({
    inert: "-r --recursive -p --parallel --configuration=",
    options: { "-s --strict": flag },
    mode: (args) => (args.has("--strict") ? undefined : "preview"),
  });
  return withUsualSubcommand({ subcommands: { format, lint } }, format);
};

const swift = (): Program => ({
  help: "-version -h",
  subcommands: {
    "build run": builder({
      outputFolders: "--scratch-path= --build-path=",
      options: { "--package-path=": projectCode },
    }),
    test: testRunner({
      inert: "--filter= --skip= --parallel -c= --configuration= -v --verbose --skip-build --enable-code-coverage",
      prints: "-l --list-tests",
      outputs: "--xunit-output=",
      options: { "--package-path=": projectCode },
      mode: ({ operands }) => (isOneOf(operands[0], "list") ? "print" : undefined),
    }),
    package: {
      options: { "--package-path=": chdir },
      sharesOptions: true,
      subcommands: { "describe show-dependencies dump-package": "inspect" },
      otherSubcommand: "install",
    },
    format: swiftFormat(),
    "package-registry": "change-remote",
    sdk: { subcommands: { list: "inspect" }, otherSubcommand: "change-machine" },
  },
  otherSubcommand: { parse: ([script], call) => script && call.runFile(script) },
});

const XCODE_ACTIONS: TaskTable = [[/^(test|test-without-building|analyze)$/, "verify"]];

const xcodebuild = (): Program =>
  program({
    singleDash: true,
    inert: `-project= -workspace= -scheme= -target= -configuration= -sdk= -destination= -arch= -testPlan= -only-testing*
      -skip-testing* -quiet -json -enableCodeCoverage= -parallel-testing-enabled= -exportOptionsPlist= -xcconfig=`,
    options: {
      "-list -version -showsdks -showBuildSettings -showdestinations -showTestPlans": flag,
      "-derivedDataPath -archivePath -exportPath -resultBundlePath=": writeTree,
      "-license -runFirstLaunch -downloadPlatform -downloadAllPlatforms": "change-machine",
      "-allowProvisioningUpdates -allowProvisioningDeviceRegistration -exportNotarizedApp": "change-remote",
    },
    unlisted: "run",
    refine(args, call) {
      const actions = args.operands.filter((word) => !splitAt(word, "="));
      if (actions.length > 0) runTasks(XCODE_ACTIONS, actions, call);
      else if (!args.has("-list")) call.act("run");
    },
  });

export const appleTools: Family = {
  swift: () =>
    strict(
      `-v --verbose --type= --name= --format= --version= --branch= --revision= --skip-update --disable-sandbox -n
        --dry-run`,
      swift(),
    ),
  swiftc: () => compiler({ singleDash: true, checks: "-typecheck -parse", outputs: "-o=", help: "-version" }),
  "swift-format": swiftFormat,
  swiftformat: () =>
    formatter({
      inert: "--config= --swiftversion= --exclude= --verbose --quiet",
      checks: "--lint",
      previews: "--dryrun",
    }),
  swiftlint: () =>
    linter({
      inert: "--strict --quiet --config= --reporter= --no-cache",
      fixes: "--fix --autocorrect",
      lenient: "--lenient",
      outputs: "--output=",
      mode: ({ operands: [verb] }) =>
        isOneOf(verb, "autocorrect") ? "fix" : isOneOf(verb, "rules version") ? "print" : undefined,
    }),
  xcodebuild,
  xcrun: () =>
    program({
      singleDash: true,
      inert: "-sdk= -toolchain= -f= -find= -show-sdk-* -v -l -n -r",
      stopAfter: 1,
      refine: runOperands,
    }),
  simctl: () =>
    strict(
      `-j -v -b --json --console --console-pty --terminate-running-process --force --time= --batteryState=
        --batteryLevel= --wifiBars= --cellularBars= --dataNetwork=`,
      {
        subcommands: {
          "list listapps appinfo getenv get_app_container pbpaste help": "inspect",
          "boot shutdown create clone install uninstall terminate openurl bootstatus ui status_bar location privacy push addmedia pbcopy":
            "run",
          launch: loose({ options: { "--stdout --stderr=": write }, always: "run" }),
          io: loose({ inert: "--type= --display= --mask= --codec=", operands: [text, text, write], always: "run" }),
          // A simulator's processes are processes of this machine.
          spawn: program({
            inert: "-w -s -a= --standalone --arch=",
            stopAfter: 1,
            refine: runAfterName,
          }),
        },
        otherSubcommand: "change-machine",
      },
    ),
  "notarytool altool": () => only("change-remote"),
  java_home: () =>
    program({
      inert: "-v= --version= -a= --arch= -F --failfast -V --verbose -X --xml",
      always: (call) => printsToolchainPath(call),
    }),
  "xcode-select": () => ({
    inert: "-p --print-path -v",
    options: { "--install -r --reset -s --switch": "change-machine" },
  }),
  // A lane is code, and most lanes sign or upload a build.
  fastlane: () =>
    strict("--verbose --env= --json --scheme= --device= --devices= --clean", {
      commands: {
        "lanes|list|actions|action": "inspect",
        "test|tests|scan|lint|snapshot|screenshots|gym, ios|android|mac test|tests|lint|screenshots": "run",
      },
      otherSubcommand: "change-remote",
    }),
  pod: () =>
    strict(
      `--verbose --silent --no-* --repo-update --deployment --clean-install --allow-warnings --quick --simple --regex
        --ios --all`,
      {
        subcommands: {
          "install update init deintegrate setup": "install",
          "repo cache": { subcommands: { list: "inspect", push: "change-remote" }, otherSubcommand: "install" },
          "search outdated list env": "fetch",
          "lib spec": "run",
          trunk: "change-remote",
        },
      },
    ),
};
