import { display, textOf } from "../../../effects/index.ts";
import { callEach, callForEach } from "../blocks.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import {
  type Data,
  derived,
  derivedList,
  joined,
  NOTHING,
  single,
  someOf,
  tainted,
  textsOf,
  valuesOf,
} from "../data.ts";
import { newJob } from "../jobs.ts";
import type { Cmdlet } from "../library.ts";
import { filePath } from "../paths.ts";
import { runCode, runScriptFile } from "../scripts.ts";
import { type Cmdlets, does, LOOKS, like } from "./cmdlet.ts";
import { eachPath } from "./targets.ts";

/** Runs what `-ScriptBlock` or `-FilePath` gives. */
function runGiven(use: CmdletCall, dotted = false): Data {
  const { shell, input } = use;
  const list = use.get("ArgumentList") ?? NOTHING;
  const args =
    list.count === "exact"
      ? list.items.map((item) => ({ data: single(item) }))
      : [{ data: list, uncertain: list.count === "any" }];
  const blocks = joined([use.get("InitializationScript") ?? NOTHING, use.get("ScriptBlock") ?? NOTHING]);
  const scripts = use.values("FilePath").map((path) => runScriptFile(path, { args, input }, shell).output);
  return joined([callEach(blocks, { args, input, dotted }, shell), ...scripts]);
}

const REMOTE = ["ComputerName", "Session", "HostName", "ConnectionUri", "VMName", "VMId", "ContainerId"];

function invokeCommand(use: CmdletCall): Data {
  const { call, shell, rest } = use;
  // With two positional arguments, the first is the computer.
  if (!use.has(...REMOTE) && rest.length === 0) return runGiven(use, use.isOn("NoNewScope"));
  const code = rest.at(-1) ?? use.get("ScriptBlock") ?? derived();
  for (const item of code.items) if (item.kind === "block") shell.blocks.set(item.block, undefined);
  const names = [...display(textsOf(code)[0] ?? "").matchAll(/\$using:(\w+)/gi)].map(([, name = ""]) =>
    name.toLowerCase(),
  );
  const sent = [
    use.get("ArgumentList"),
    use.input,
    ...names.flatMap((name) => shell.state.scopes.map((scope) => scope.get(name))),
  ];
  if (sent.flatMap(valuesOf).some(({ origin }) => origin?.secret)) call.act("send-secret", "a secret");
  call.elsewhere("Invoke-Command on another computer", "change-remote", (remote) => {
    for (const text of textsOf(code)) remote.interpret("powershell", text);
  });
  return tainted(derivedList(), { download: true });
}

const startsJob = (parameters: string): Cmdlet => ({
  parameters: `FilePath= Name= InitializationScript= InputObject= ${parameters}`,
  secrets: "passes",
  run(use) {
    const { shell } = use;
    const start = () => {
      const folders = use.values("WorkingDirectory").map((folder) => shell.files.absolute(filePath(folder, shell)));
      if (folders.length > 0) shell.change({ places: folders });
      return runGiven(use);
    };
    const output = shell.apart(start);
    shell.jobOutputs.push(someOf(output));
    return newJob(output);
  },
});

function importModule(use: CmdletCall): Data {
  for (const name of valuesOf(use.get("Name") ?? use.piped)) {
    const text = textOf(name) ?? display(name);
    if (/\.psm?1$/i.test(text)) runScriptFile(name, { dotted: true }, use.shell);
    // An installed module is taken to be what its name says, as an installed program is.
    else if (name.kind !== "known" || /[\\/]|\.(?:psd1|dll)$/i.test(text)) use.call.runFile(filePath(name, use.shell));
  }
  return NOTHING;
}

export const code = (): Cmdlets => ({
  "Invoke-Expression iex": {
    parameters: "Command=0",
    secrets: "passes",
    run: (use) => ({
      output: runCode(use.get("Command") ?? use.piped ?? NOTHING, "Invoke-Expression", use.shell).output,
    }),
  },
  "Invoke-Command icm": {
    parameters: `ScriptBlock|Command=0 FilePath|PSPath= ArgumentList|Args= InputObject= NoNewScope ComputerName|Cn= Session=
      HostName= ConnectionUri|URI|CU= VMName= VMId|VMGuid= ContainerId= Credential= Port= UseSSL UserName=
      KeyFilePath|IdentityFilePath= AsJob Authentication= ThrottleLimit=`,
    secrets: "passes",
    run: invokeCommand,
  },
  "Measure-Command": {
    parameters: "Expression=0 InputObject=",
    secrets: "passes",
    run(use) {
      const expression = use.get("Expression") ?? NOTHING;
      if (use.input) callForEach(expression, use.input, use.shell);
      else callEach(expression, { dotted: true }, use.shell);
      return derived();
    },
  },
  "Start-Job sajb": startsJob("ScriptBlock|Command=0 ArgumentList|Args= WorkingDirectory= Credential="),
  "Start-ThreadJob": startsJob("ScriptBlock=0 ArgumentList= ThrottleLimit="),
  "Receive-Job rcjb": { open: true, run: ({ shell }) => derivedList(...shell.jobOutputs) },
  "Get-Job gjb Wait-Job wjb": { open: true, secrets: "hides", run: () => someOf(newJob()) },
  "Stop-Job spjb Remove-Job rjb": { ...does("stop-job"), secrets: "hides" },
  "Invoke-History ihy r": {
    open: true,
    run({ call }) {
      call.act("unreadable", "Invoke-History runs an earlier command again");
      return NOTHING;
    },
  },
  "Enter-PSSession etsn New-PSSession nsn": does("change-remote"),
  "Import-Module ipmo": {
    parameters: `Name=0 Force Global PassThru DisableNameChecking NoClobber|NoOverwrite Scope= MinimumVersion|Version=
      MaximumVersion= RequiredVersion= Function= Cmdlet= SkipEditionCheck UseWindowsPowerShell|UseWinPS`,
    secrets: "passes",
    run: importModule,
  },
  "Add-Type": {
    parameters: "TypeDefinition=0 AssemblyName|AN= Path= LiteralPath|PSPath|LP= OutputAssembly|OA=",
    open: true,
    run(use) {
      const { call, shell } = use;
      for (const path of [...use.values("Path"), ...use.values("LiteralPath")]) call.runFile(filePath(path, shell));
      for (const path of use.values("OutputAssembly")) call.write(filePath(path, shell));
      for (const source of use.values("TypeDefinition")) call.code(source);
      if (use.has("TypeDefinition") || !use.has("AssemblyName", "Path", "LiteralPath"))
        call.act("run", "code that Add-Type compiles");
      return NOTHING;
    },
  },
  "Invoke-Pester": {
    parameters: "Path|Script=0 OutputFile= CodeCoverageOutputFile= Output= CI Configuration=",
    open: true,
    run(use) {
      const { call, shell } = use;
      const paths = use.values("Path").map((path) => filePath(path, shell, "search"));
      for (const path of paths) if (!call.isLocal(path)) call.runFile(path);
      for (const file of [...use.values("OutputFile"), ...use.values("CodeCoverageOutputFile")])
        call.write(filePath(file, shell));
      if (use.isOn("CI")) call.write("testResults.xml");
      // It reports failed tests without failing itself, so its status proves nothing.
      call.act("verify");
      return derivedList();
    },
  },
  "Invoke-ScriptAnalyzer": {
    parameters: "Path=0 Fix Recurse",
    open: true,
    run(use) {
      if (!use.isOn("Fix")) use.call.act("verify");
      else
        eachPath(use.get("Path") ?? derived(), use, ({ path }) =>
          use.call.write(path, { recursive: true, mode: "edit" }),
        );
      return derivedList();
    },
  },
  "Invoke-Build Invoke-psake": does("run"),
  "Invoke-Sqlcmd": {
    parameters: "Query=0 InputFile= ServerInstance= Database=",
    open: true,
    run(use) {
      const given = (option: string, name: string) => use.values(name).flatMap((value) => [option, value]);
      like("sqlcmd", [...given("-Q", "Query"), ...given("-i", "InputFile")], use.call);
      return LOOKS.run(use);
    },
  },
});
