import { byCommand, onPorts, processId } from "../../../catalogue/core/index.ts";
import {
  display,
  joinWith,
  known,
  prefixOf,
  textOf,
  UNKNOWN_WORDS,
  type Value,
  withOrigin,
} from "../../../effects/index.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import { anyOf, type Data, joined, NOTHING, objectData, originOf, someOf, textData, valuesOf } from "../data.ts";
import { newJob } from "../jobs.ts";
import { runNative } from "../native.ts";
import { filePath } from "../paths.ts";
import { reveal } from "../secrets.ts";
import type { Shell } from "../shell.ts";
import { type Cmdlets, does, like } from "./cmdlet.ts";
import { eachTarget, PATHS } from "./targets.ts";

/** The arguments are joined into one line, which the program splits again at blanks outside double quotes. */
function splitLine(args: Data): Value[] {
  const values = valuesOf(args);
  const line = joinWith(values, " ");
  if (args.count !== "exact" && values.length > 1) return [withOrigin(UNKNOWN_WORDS, originOf(args))];
  if (line.kind === "known") {
    const words = line.text.match(/(?:\\"|"(?:\\"|[^"])*"?|[^\s"])+/g) ?? [];
    return words.map((word) =>
      withOrigin(known(word.replace(/\\"|"/g, (quote) => (quote === '"' ? "" : '"'))), line.origin),
    );
  }
  return values.flatMap((value) =>
    value.kind === "known" ? splitLine(textData(value)) : value.kind === "unknown" ? { ...value, splits: true } : value,
  );
}

const PROGRAM = /(?:^|[\\/])[^.\\/]*$|\.(?:exe|com|bat|cmd)$/i;
const RUNS_WHEN_OPENED = /\.(?:ps1|vbs|vbe|jse?|wsf|hta|lnk|scr|py|reg|msc|cpl)$/i;

/** Starts a program, or opens a document, folder or address with whatever handles it. */
export function launch(file: Value, args: Data, { call, shell }: Pick<CmdletCall, "call" | "shell">): Data {
  const isAddress = /^[a-z][a-z\d+.-]+:/i.test(prefixOf(file));
  const path = isAddress ? file : filePath(file, shell);
  const name = display(file);
  if (!isAddress && PROGRAM.test(name) && !call.isDirectory(path)) {
    const words = splitLine(args).map((word) => ({ data: textData(word) }));
    return shell.apart(() => runNative(file, { args: words, input: NOTHING, dotted: false }, shell).output);
  }
  if (!isAddress && /\.reg$/i.test(name)) call.act("change-machine");
  else if (!isAddress && RUNS_WHEN_OPENED.test(name)) call.runFile(path);
  else like("open", ["--", path], call);
  return NOTHING;
}

function within(folders: readonly Value[], shell: Shell, body: () => Data): Data {
  if (folders.length === 0) return body();
  return shell.apart(() => {
    shell.change({ places: folders.map((folder) => shell.files.absolute(filePath(folder, shell))) });
    return shell.inEachPlace(() => ({ output: body() })).output;
  });
}

function startProcess(use: CmdletCall): Data {
  const { call, shell } = use;
  if (use.has("Credential") || (use.has("Verb") && !/^(?:open|edit|print)$/.test(use.word("Verb") ?? "")))
    call.act("change-machine", "Start-Process as another user");
  for (const file of use.values("RedirectStandardInput")) call.read(filePath(file, shell), { use: "send" });
  for (const name of ["RedirectStandardOutput", "RedirectStandardError"])
    for (const file of use.values(name)) call.write(filePath(file, shell));
  const args = joined([use.get("ArgumentList") ?? NOTHING, ...use.rest]);
  for (const file of use.values("FilePath")) {
    const output = within(use.values("WorkingDirectory"), shell, () => launch(file, args, use));
    reveal(originOf(output), shell);
  }
  return use.isOn("PassThru") ? newJob() : NOTHING;
}

export function stopProcess(processes: readonly Value[], { call }: Pick<CmdletCall, "call">): Data {
  call.stop(processes.length > 0 ? processes : [processId()]);
  return NOTHING;
}

/** The ids of the processes that a cmdlet's parameters or input name. */
function chosenIds(use: CmdletCall): Value[] {
  if (use.has("Name")) return use.values("Name").map((name) => processId(byCommand(name)));
  return valuesOf(use.get("Id") ?? use.input);
}

function getProcess(use: CmdletCall): Data {
  const ids = chosenIds(use);
  return anyOf(
    (ids.length > 0 ? ids : [processId()]).flatMap(
      (id) => objectData("process", id.origin?.job || id.origin?.processes ? id : processId()).items,
    ),
  );
}

/** A connection stands for the id of its `OwningProcess`. */
function getConnections(use: CmdletCall): Data {
  const ports = use.values("LocalPort").flatMap((port) => onPorts(textOf(port)));
  return someOf(objectData("connection", processId(ports.length > 0 ? ports : undefined)));
}

export const processes = (): Cmdlets => ({
  "Start-Process saps +start": {
    parameters: `FilePath|PSPath|Path=0 ArgumentList|Args=1 Credential|RunAs= WorkingDirectory= LoadUserProfile|Lup
      NoNewWindow|nnw PassThru RedirectStandardError|RSE= RedirectStandardInput|RSI= RedirectStandardOutput|RSO= Verb=
      WindowStyle= Wait UseNewEnvironment`,
    run: startProcess,
  },
  "Invoke-Item ii": {
    parameters: PATHS,
    run: (use) => eachTarget(use, ({ path }) => launch(use.call.absolute(path), NOTHING, use)),
  },
  "Get-Process gps +ps": { parameters: "Name|ProcessName=0 Id|PID= InputObject=", open: true, run: getProcess },
  "Get-NetTCPConnection Get-NetUDPEndpoint": { parameters: "LocalPort= State=", open: true, run: getConnections },
  "Stop-Process spps +kill": {
    parameters: "Id=0 Name|ProcessName= InputObject= PassThru Force",
    run: (use) => stopProcess(chosenIds(use), use),
  },
  "Wait-Process": does(),
});
