import { secretsSought } from "../../../catalogue/core/index.ts";
import { basename, type ReadUse, UNKNOWN_STREAM, type Value } from "../../../effects/index.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import {
  anyOf,
  BOOLEAN,
  type Data,
  derived,
  derivedList,
  isTrue,
  joined,
  NOTHING,
  newTable,
  oneOf,
  someOf,
  textData,
  toStream,
} from "../data.ts";
import type { Cmdlet } from "../library.ts";
import { writeNamedVariable } from "../variables.ts";
import type { Cmdlets } from "./cmdlet.ts";
import { changeOther, eachPath, eachTarget, FILTERS, filtered, PATHS, readOther } from "./targets.ts";

/** Reads each file that the cmdlet is given, and hands on what `output` makes of its absolute path. */
function readFiles(use: CmdletCall, how: ReadUse, output: (path: Value) => Data): Data {
  return eachTarget(use, (target) => {
    if (target.provider !== "file") return readOther(target, use);
    const paths = filtered(target.path, use);
    for (const path of paths) use.call.read(path, { use: how });
    return joined(paths.map((path) => output(use.call.absolute(path))));
  });
}

function getContent(use: CmdletCall): Data {
  const isWhole = !use.has("TotalCount", "Tail", "Stream", "Delimiter");
  return readFiles(use, "show", (path) => ({
    ...(use.isOn("Raw") ? derived() : derivedList()),
    source: isWhole ? { kind: "file", path } : undefined,
  }));
}

/** Piped files are searched, and anything else that is piped is itself the text. */
function search(use: CmdletCall): Data {
  const isQuiet = isTrue(use.get("Quiet"));
  const matchIn = (path: Value) => {
    const table = newTable([
      ["Path", textData(path)],
      ["Filename", textData(basename(path))],
      [undefined, derived()],
    ]);
    return anyOf([table]);
  };
  const seeks = secretsSought(use.isOn("NotMatch") ? [] : use.values("Pattern"), !use.isOn("CaseSensitive"));
  const { input = NOTHING } = use;
  const files = anyOf(input.items.filter(({ kind }) => kind === "path"));
  const inFile = ({ path }: { readonly path: Value }) =>
    joined(
      filtered(path, use).map((file) => {
        use.call.read(file, { use: isQuiet ? "load" : "show", seeks });
        return matchIn(use.call.absolute(file));
      }),
    );
  const matches = use.has("Path", "LiteralPath") ? eachTarget(use, inFile) : eachPath(files, use, inFile);
  if (isQuiet) return BOOLEAN;
  return someOf(
    joined([matches, files.items.length < input.items.length || matches.items.length === 0 ? derivedList() : NOTHING]),
  );
}

const imports = (parameters = PATHS): Cmdlet => ({
  parameters,
  open: true,
  run: (use) => joined([readFiles(use, "show", () => NOTHING), derivedList()]),
});

/** Formats what is piped to it, unless it is given a path. */
const parses = (parameters: string): Cmdlet => ({
  parameters,
  open: true,
  run(use) {
    const readsFiles = use.has("Path", "LiteralPath") || use.piped?.items.some(({ kind }) => kind === "path");
    return joined([readsFiles ? readFiles(use, "show", () => NOTHING) : NOTHING, derivedList()]);
  },
});

function save(use: CmdletCall, data: Data | undefined, append: boolean): void {
  eachTarget(use, (target) => {
    if (target.provider !== "file") changeOther(target, data ?? derived(), use);
    else
      for (const path of filtered(target.path, use))
        use.call.save(path, data ? toStream(data) : UNKNOWN_STREAM, { append });
  });
}

const setsContent = (append: boolean): Cmdlet => ({
  parameters: `${PATHS} Value=1 PassThru ${FILTERS} Force Credential= NoNewline Encoding= AsByteStream Stream=`,
  run(use) {
    const data = use.get("Value") ?? use.piped ?? NOTHING;
    // Without line breaks between them, the pieces could spell anything.
    save(use, use.isOn("NoNewline") && data.items.length > 1 ? derived(data) : data, append);
    return use.isOn("PassThru") ? data : NOTHING;
  },
});

const exports = (parameters: string): Cmdlet => ({
  parameters: `${PATHS} Force NoClobber|NoOverwrite ${parameters}`,
  run(use) {
    save(use, derived(use.input), use.isOn("Append"));
    return NOTHING;
  },
});

export const content = (): Cmdlets => ({
  "Get-Content gc type +cat": {
    parameters: `${PATHS} ${FILTERS} ReadCount= TotalCount|First|Head= Tail|Last= Force Credential= Delimiter= Wait Raw
      Encoding= AsByteStream Stream=`,
    run(use) {
      for (const extra of use.rest) eachPath(extra, use, ({ path }) => use.call.read(path));
      return getContent(use);
    },
  },
  "Select-String sls": {
    parameters: `Pattern=0 Path=1 LiteralPath|PSPath|LP=1 InputObject= Culture= Raw SimpleMatch CaseSensitive Quiet List
      NoEmphasis Include= Exclude= NotMatch AllMatches Encoding= Context=`,
    run(use) {
      for (const extra of use.rest) eachPath(extra, use, ({ path }) => use.call.read(path));
      return search(use);
    },
  },
  "Get-FileHash": {
    parameters: `${PATHS} Algorithm=1 InputStream=`,
    secrets: "hides",
    run: (use) => oneOf([readFiles(use, "load", () => derived()), derived()]),
  },
  "Import-Csv ipcsv": imports(`${PATHS} Delimiter=1 Header= Encoding=`),
  "Import-Clixml Import-PowerShellDataFile": imports(),
  "Format-Hex fhx": parses(`${PATHS} Encoding= Count= Offset=`),
  "Select-Xml": parses("XPath=0 Path=1 LiteralPath|PSPath|LP=1 Xml|Node= Content= Namespace="),
  "Test-Json": parses("Json=0 Path= LiteralPath|PSPath|LP= Schema= SchemaFile="),
  "Set-Content +sc": setsContent(false),
  "Add-Content +ac": setsContent(true),
  "Set-Item si": {
    ...setsContent(false),
    secrets: "hides",
    parameters: `${PATHS} Value=1 PassThru ${FILTERS} Force Credential=`,
  },
  "Clear-Content clc Clear-Item cli": {
    parameters: `${PATHS} ${FILTERS} Force Credential=`,
    run(use) {
      save(use, NOTHING, false);
      return NOTHING;
    },
  },
  "Out-File": {
    parameters: `FilePath|Path=0 LiteralPath|PSPath|LP=0 Encoding=1 Append Force NoClobber|NoOverwrite Width= NoNewline
      InputObject=`,
    run(use) {
      const { input = NOTHING } = use;
      if (use.has("FilePath", "LiteralPath"))
        save(use, use.isOn("NoNewline") && input.items.length > 1 ? derived(input) : input, isTrue(use.get("Append")));
      return NOTHING;
    },
  },
  "Tee-Object +tee": {
    parameters: "FilePath|Path=0 LiteralPath|PSPath|LP=0 InputObject= Append Encoding= Variable=",
    run(use) {
      const { input = NOTHING } = use;
      if (use.has("FilePath", "LiteralPath")) save(use, input, isTrue(use.get("Append")));
      for (const name of use.values("Variable")) writeNamedVariable(name, input, use.shell);
      return input;
    },
  },
  "Export-Csv epcsv":
    exports(`InputObject= Encoding= Append Delimiter=1 UseCulture IncludeTypeInformation|ITI NoTypeInformation|NTI
    QuoteFields|QF= UseQuotes|UQ= NoHeader`),
  "Export-Clixml": exports("InputObject= Encoding= Depth="),
  "Export-Alias epal": exports("Name=1 As= Append"),
  "Start-Transcript": {
    parameters: `${PATHS} OutputDirectory= Append Force NoClobber|NoOverwrite IncludeInvocationHeader UseMinimalHeader`,
    run(use) {
      const folder = use.get("OutputDirectory") ?? textData("~");
      if (use.has("Path", "LiteralPath")) save(use, undefined, use.isOn("Append"));
      else eachPath(folder, use, ({ path }) => use.call.write(path, { mode: "create" }));
      return derived();
    },
  },
});
