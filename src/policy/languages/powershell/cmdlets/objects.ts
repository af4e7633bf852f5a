import { NUMBER } from "../../../effects/index.ts";
import { callEach, callForEach } from "../blocks.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import {
  type Data,
  derived,
  derivedList,
  joined,
  NOTHING,
  newTable,
  objectData,
  onlyText,
  SOME_NUMBER,
  setEntry,
  single,
  someOf,
  toStream,
} from "../data.ts";
import { construct, formattedDate, memberOf, property } from "../dotnet/index.ts";
import type { Cmdlet } from "../library.ts";
import { type Cmdlets, does, LOOKS } from "./cmdlet.ts";
import { passing } from "./filters.ts";

const holdsCode = (data: Data | undefined): data is Data =>
  data?.items.some(({ kind, value }) => kind === "block" || value.kind === "unknown") ?? false;

function forEachObject(use: CmdletCall): Data {
  const { shell, input = NOTHING } = use;
  const first = use.get("Process") ?? use.get("MemberName");
  if (first && !holdsCode(first))
    return memberOf(input, onlyText(first), use.get("ArgumentList")?.items.map(single) ?? use.rest, shell);
  const once = (code: Data | undefined) => (code ? callEach(code, { dotted: true }, shell) : NOTHING);
  const blocks = [first, ...use.rest, use.get("RemainingScripts")].flatMap((data) =>
    data?.count === "exact" ? data.items.map(single) : (data ?? []),
  );
  // Of several blocks, the first is `-Begin` and the last of three is `-End`, unless those are named.
  const begin = use.get("Begin") ?? (blocks.length > 1 ? blocks.shift() : undefined);
  const end = use.get("End") ?? (blocks.length > 1 ? blocks.pop() : undefined);
  const parallel = use.get("Parallel");
  const started = once(begin);
  const each = parallel
    ? shell.apart(() => callForEach(parallel, input, shell))
    : callForEach(joined(blocks), input, shell);
  return joined([started, each, once(end)]);
}

function whereObject(use: CmdletCall): Data {
  const { input = NOTHING } = use;
  const test = use.get("FilterScript");
  if (holdsCode(test)) callForEach(test, input, use.shell);
  return passing(input, use);
}

function selectObject(use: CmdletCall): Data {
  const { input = NOTHING } = use;
  if (use.has("ExpandProperty")) return someOf(property(input, onlyText(use.get("ExpandProperty")), use.shell));
  const isCalculated = use.get("Property")?.items.some(({ kind, value }) => kind !== "text" || value.kind !== "known");
  return isCalculated ? derivedList() : someOf(input);
}

function addMember(use: CmdletCall): Data {
  const { input = NOTHING } = use;
  for (const item of input.items) if (item.kind === "table") setEntry(item, undefined, derived(...use.rest));
  // A member that is added to a file can hide its own `FullName`.
  if (input.items.some(({ kind }) => kind === "path") && use.isOn("Force"))
    use.call.act("unreadable", "Add-Member replaces a property of a file");
  return use.isOn("PassThru") ? input : NOTHING;
}

const reorders: Cmdlet = { parameters: "InputObject=", open: true, run: ({ input }) => someOf(input) };
const formats: Cmdlet = { open: true, run: () => derived() };

export const objects = (): Cmdlets => ({
  "ForEach-Object foreach %": {
    parameters: `Process=0 Begin= End= RemainingScripts= MemberName= ArgumentList|Args= Parallel= ThrottleLimit=
      TimeoutSeconds= AsJob UseNewRunspace InputObject=`,
    secrets: "passes",
    run: forEachObject,
  },
  "Where-Object where ?": {
    parameters: "FilterScript=0 Value=1 InputObject= EQ|IEQ Like|ILike In|IIn Match|IMatch",
    open: true,
    secrets: "passes",
    run: whereObject,
  },
  "Select-Object select": {
    parameters: "Property=0 InputObject= ExcludeProperty= ExpandProperty= Unique First= Last= Skip= SkipLast= Index=",
    open: true,
    run: selectObject,
  },
  "Sort-Object +sort Get-Unique gu": reorders,
  "Get-Random": {
    parameters: "InputObject=",
    open: true,
    run: ({ input, rest }) => (input || rest[0]?.isArray ? someOf(input ?? rest[0]) : SOME_NUMBER),
  },
  "Measure-Object measure": {
    parameters: "Maximum Minimum AllStats",
    open: true,
    secrets: "hides",
    run: (use) =>
      use.has("Maximum", "Minimum", "AllStats")
        ? derived(use.input)
        : single(
            newTable(["Count", "Sum", "Average", "Lines", "Words", "Characters"].map((key) => [key, SOME_NUMBER])),
          ),
  },
  "Write-Output echo +write": {
    parameters: "InputObject=0 NoEnumerate",
    open: true,
    secrets: "passes",
    run: (use) => joined([use.input ?? NOTHING, ...use.rest]),
  },
  "Out-String": {
    parameters: "InputObject= Stream",
    open: true,
    run: (use) => (use.isOn("Stream") ? derivedList() : { ...derived(), source: use.input && toStream(use.input) }),
  },
  "Out-Null": { open: true, secrets: "hides", run: () => NOTHING },
  [`Write-Host Write-Error Write-Warning Write-Verbose Write-Debug Write-Information Write-Progress Out-Host oh
    Out-Default Out-GridView +ogv Clear-Host cls +clear`]: does(),
  [`Format-Table ft Format-List fl Format-Wide fw Format-Custom fc Group-Object group Compare-Object +compare +diff
    Get-Member gm ConvertFrom-Csv ConvertTo-Csv ConvertTo-Html ConvertFrom-StringData`]: LOOKS,
  [`ConvertFrom-Json ConvertTo-Json ConvertTo-Xml Join-String ConvertTo-SecureString ConvertFrom-SecureString
    New-TimeSpan`]: formats,
  "Add-Member": { parameters: "InputObject= PassThru Force", open: true, run: addMember },
  "New-Object": {
    parameters: "TypeName=0 ArgumentList|Args=1 Property= Strict ComObject=",
    run(use) {
      const args = use.get("ArgumentList");
      const made = construct(
        onlyText(use.get("TypeName") ?? use.get("ComObject")),
        args?.count === "exact" ? args.items.map(single) : args ? [args] : [],
        use.shell,
      );
      return use.get("Property") ?? made;
    },
  },
  "Get-Date": {
    parameters: "Format= UFormat=",
    open: true,
    run: (use) =>
      use.has("Format", "UFormat") ? formattedDate(use.get("Format") ?? use.get("UFormat")) : objectData("datetime"),
  },
  "New-Guid": { open: true, run: () => objectData("guid", NUMBER) },
});
