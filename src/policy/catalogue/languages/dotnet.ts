import {
  type Arguments,
  type Call,
  codeFile,
  type Family,
  isOneOf,
  known,
  loose,
  only,
  type Program,
  prefixOf,
  program,
  shellLine,
  strict,
  text,
  textOf,
  type Value,
  writeTree,
} from "../core/index.ts";
import { builder, editsHome, formatter, newFolder, projectCode, testRunner, upkeep } from "../toolchain/index.ts";

const BUILD_OPTIONS = `-c= --configuration= -f= --framework= -r= --runtime= -v= --verbosity= --no-* --nologo -p:* --arch=
  --property:* --os= --self-contained --tl=?`;

const entityFramework = (): Program => ({
  inert: "-p= --project= -s= --startup-project= -c= --context= --no-build -v --verbose",
  subcommands: {
    database: "change-remote",
    "migrations dbcontext": {
      subcommands: {
        "list info has-pending-model-changes": "fetch",
        remove: loose({ options: { "-f --force": "change-remote" }, always: "run" }),
      },
      otherSubcommand: builder({ outputFolders: "-o= --output= --output-dir=" }),
    },
  },
});

const tools = (): Program => ({
  subcommands: {
    "list search": "inspect",
    "install update uninstall restore": loose({
      options: { "-g --global": "change-machine", "--tool-path=": writeTree },
      always: "install",
    }),
    run: "run",
    exec: "run-package",
  },
});

function changeProject({ operands }: Arguments, call: Call): void {
  for (const word of operands) if (/\.(?:\w\wproj|slnx?)$/.test(textOf(word) ?? "")) upkeep(word, call);
  call.act("install");
}

const MSBUILD_OUTPUT =
  /^(?:--?|\/)(?:(?:p|property):(?:.*;)?(?:OutDir|OutputPath|PublishDir|BaseOutputPath)|(?:flp|fileloggerparameters)\d?:(?:.*;)?LogFile)=([^;]+)/i;
const MSBUILD_COMMAND = /^(?:--?|\/)(?:p|property):(?:.*;)?(?:Pre|Post)BuildEvent=([^;]+)/i;
const MSBUILD_DEPLOYS = /^(?:--?|\/)(?:p|property):.*\bDeployOnBuild=true/i;

/** `dotnet` hands these switches on to MSBuild. */
function msbuildSwitch(word: Value, call: Call): void {
  const output = MSBUILD_OUTPUT.exec(textOf(word) ?? "")?.[1];
  const command = MSBUILD_COMMAND.exec(textOf(word) ?? "")?.[1];
  if (output) writeTree(known(output), call);
  if (command) shellLine(known(command), call);
  if (MSBUILD_DEPLOYS.test(prefixOf(word))) call.act("change-remote");
}

function dotnet(): Program {
  const changesProject = loose({ refine: changeProject });
  const commands = program({
    inert: "--info --list-sdks --list-runtimes -d --diagnostics",
    help: "-h",
    subcommands: {
      "build publish pack clean msbuild": builder({
        inert: BUILD_OPTIONS,
        outputFolders: "-o= --output= --artifacts-path=",
        operand: (project, call) => {
          // MSBuild's own switches, such as /p:Name=Value, look like paths.
          if (!/^\/\w+(:|$)/.test(textOf(project) ?? "")) projectCode(project, call);
        },
      }),
      "run watch": loose({ options: { "--project=": projectCode }, always: "run" }),
      "build-server": "run",
      "sln solution": loose({
        refine(args, call) {
          if (!args.operands.some((word) => isOneOf(word, "list"))) changeProject(args, call);
        },
      }),
      "test vstest": testRunner({
        inert: `${BUILD_OPTIONS} --filter= -l= --logger= -s= --settings= --blame* --project= --solution=`,
        prints: "-t --list-tests",
        runs: "--collect= --collect:*",
        outputFolders: "--results-directory= -o= --output=",
      }),
      format: formatter({
        inert: "--no-restore -v= --verbosity= --severity= --diagnostics= --include= --exclude=",
        checks: "--verify-no-changes --check",
        outputFolders: "--report=",
      }),
      "restore add remove": changesProject,
      "package reference": { subcommands: { "list search": "inspect" }, otherSubcommand: changesProject },
      "list help sdk": "inspect",
      new: {
        subcommands: { "list search details": "inspect", "install uninstall update": "change-machine" },
        otherSubcommand: builder({ options: { "-o --output=": newFolder } }),
        inert: "-l --list",
      },
      tool: tools(),
      workload: { subcommands: { "list search": "inspect" }, otherSubcommand: "change-machine" },
      "dev-certs": "change-machine",
      nuget: {
        subcommands: {
          "push delete": "change-remote",
          "list why verify": "inspect",
          locals: { inert: "-l --list", options: { "-c --clear": "install" } },
          "add remove update enable disable": only(editsHome(".nuget/NuGet/NuGet.Config")),
        },
      },
      "user-secrets": {
        subcommands: { list: "show-secrets", init: "run" },
        otherSubcommand: only(editsHome(".microsoft/usersecrets")),
      },
      ef: entityFramework(),
    },
  });
  return {
    ...commands,
    parse(argv, call, usual) {
      const [first] = argv;
      for (const word of argv) msbuildSwitch(word, call);
      if (first && /\.(dll|cs)$/.test(textOf(first) ?? "")) call.runFile(first);
      else usual(argv, call);
    },
  };
}

/** MSBuild's switches start with `-` or `/`, in any case. */
const msbuild = (): Program => ({
  parse(argv, call) {
    if (argv.length === 1 && /^(?:--?|\/)(?:ver|version|h|help|\?)$/i.test(textOf(argv[0]) ?? "")) return;
    for (const word of argv) {
      msbuildSwitch(word, call);
      if (!/^-|^\/\w+(?::|$)/.test(prefixOf(word))) projectCode(word, call);
    }
    call.act("run");
  },
});

export const dotnetTools: Family = {
  "msbuild MSBuild xbuild": msbuild,
  dotnet: () =>
    strict(
      `-c= -f= -p= -r= -s= -v= -n= -p:* --project= --configuration= --framework= --runtime= --launch-profile= --urls=
        --environment= --verbosity= --version= --source= --prerelease --no-* --nologo --locked-mode --force
        --interactive --outdated --vulnerable --deprecated --include-transitive --format= -g --global --local --json --in-root
        --solution-folder= --property:*`,
      dotnet(),
    ),
  "dotnet-ef": () =>
    strict("--json --no-connect --no-color --configuration= --framework= --prefix-output", entityFramework()),
  mono: () => ({ inert: "--debug=? --verbose", stopAfter: 1, operands: [codeFile, text] }),
  dnx: () => only("run-package"),
};
