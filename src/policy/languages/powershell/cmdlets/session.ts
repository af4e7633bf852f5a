import { concat, textOf } from "../../../effects/index.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import { type Data, derived, derivedList, isTrue, joined, mapItems, NOTHING, objectData } from "../data.ts";
import type { Cmdlet } from "../library.ts";
import { readVariable, writeNamedVariable } from "../variables.ts";
import { type Cmdlets, does, LOOKS } from "./cmdlet.ts";

/** A variable that is read-only, or is made so, keeps a value that later assignments seem to replace. */
function setVariable(use: CmdletCall): Data {
  const data = use.get("Value") ?? use.piped ?? NOTHING;
  if (use.has("Option")) use.call.act("unreadable", "a variable that is made read-only ignores later assignments");
  const isSure =
    !use.has("Force", "Scope", "WhatIf", "Include", "Exclude", "Append") && use.call.name === "Set-Variable";
  for (const name of use.values("Name")) writeNamedVariable(name, data, use.shell, { isSure });
  return NOTHING;
}

const clearsVariable: Cmdlet = {
  parameters: "Name=0 Include= Exclude= Force Scope=",
  secrets: "passes",
  run(use) {
    for (const name of use.values("Name")) writeNamedVariable(name, NOTHING, use.shell, { isSure: false });
    return NOTHING;
  },
};

function getVariable(use: CmdletCall): Data {
  const { shell } = use;
  const names = use.values("Name").map(textOf);
  if (names.length === 0 || use.has("Scope") || names.some((name) => name === undefined || /[*?[]/.test(name)))
    return derivedList(...shell.state.scopes.flatMap((scope) => [...scope.values()]));
  const values = names.map((name) => readVariable(name ?? "", shell));
  return isTrue(use.get("ValueOnly"))
    ? joined(values)
    : mapItems(joined(values), ({ value }) => objectData("psvariable", value));
}

export const session = (): Cmdlets => ({
  "Set-Variable sv set New-Variable nv": {
    parameters: "Name=0 Value=1 Description= Option= Force Visibility= PassThru Scope=",
    secrets: "passes",
    run: setVariable,
  },
  "Remove-Variable rv Clear-Variable clv": clearsVariable,
  "Get-Variable gv": { parameters: "Name=0 ValueOnly Scope=", open: true, run: getVariable },
  "Set-Alias sal New-Alias nal": {
    parameters: "Name=0 Value=1 Description= Option= PassThru Scope= Force",
    secrets: "passes",
    run(use) {
      // Many built-in aliases cannot be replaced, so the old meaning still counts.
      for (const name of use.values("Name"))
        writeNamedVariable(concat("alias:", name), use.get("Value") ?? derived(), use.shell, { isSure: false });
      return NOTHING;
    },
  },
  "Set-ExecutionPolicy": {
    parameters: "ExecutionPolicy=0 Scope=1 Force",
    run(use) {
      if (use.word("Scope") !== "process") use.call.act("change-machine");
      return NOTHING;
    },
  },
  [`Get-Command gcm Get-Help +man Get-Alias gal Get-Module gmo Get-History ghy h history Get-Host Get-Culture
    Get-UICulture Get-Error gerr Get-Verb Get-ExecutionPolicy Get-PSCallStack gcs Get-InstalledModule Get-PSRepository
    Get-Clipboard +gcb Read-Host Get-Credential`]: LOOKS,
  [`Start-Sleep +sleep Set-StrictMode Set-PSDebug Remove-Module rmo Export-ModuleMember Remove-Alias Clear-History clhy
    Stop-Transcript`]: does(),
  help: LOOKS,
  "Set-Clipboard +scb": does("run"),
});
