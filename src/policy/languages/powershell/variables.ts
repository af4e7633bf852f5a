import { dirname, generated, joinPath, known, UNKNOWN, type Value } from "../../effects/index.ts";
import {
  BOOLEAN,
  type Data,
  derived,
  derivedList,
  FALSE,
  NOTHING,
  newTable,
  objectData,
  oneOf,
  pathItem,
  SOME_NUMBER,
  single,
  TRUE,
  textData,
  textsOf,
  UNDEFINED,
} from "./data.ts";
import { environmentVariable, setEnvironmentVariable } from "./environment.ts";
import { filePath } from "./paths.ts";
import type { Shell } from "./shell.ts";
import { lookUp } from "./state.ts";

/** Assigning to one of these fails, and the script goes on with the old value. */
const READ_ONLY =
  /^(?:\?|null|true|false|home|pid|host|error|executioncontext|shellid|is(?:coreclr|linux|macos|windows)|ps(?:culture|uiculture|edition|home|style|versiontable))$/;
const QUALIFIED = /^(?:variable:)?(?:(global|script|local|private|using):)?(.*)$/s;

function profilePath(shell: Shell): Value {
  const folder = shell.isWindows ? "Documents/PowerShell" : ".config/powershell";
  return joinPath(shell.home, `${folder}/Microsoft.PowerShell_profile.ps1`);
}

function automaticVariable(name: string, shell: Shell): Data {
  switch (name) {
    case "null":
      return NOTHING;
    case "true":
      return TRUE;
    case "false":
      return FALSE;
    case "?":
    case "iswindows":
    case "islinux":
    case "ismacos":
      return BOOLEAN;
    case "pid":
    case "lastexitcode":
      return SOME_NUMBER;
    case "home":
      return textData(shell.home);
    case "pwd":
      return oneOf(shell.state.places.map((place) => single(pathItem(place))));
    case "profile":
      return objectData("profile", profilePath(shell));
    case "pshome":
      return textData(
        generated(shell.isWindows ? "C:/Program Files/PowerShell/+([0-9])" : "/opt/microsoft/powershell/+([0-9])"),
      );
    case "executioncontext":
      return objectData("engineintrinsics");
    case "args":
    case "input":
      return derivedList();
    default:
      return UNDEFINED;
  }
}

function splitName(written: string): { readonly scope: string | undefined; readonly name: string } {
  const [, scope, name = ""] = QUALIFIED.exec(written.toLowerCase()) ?? [];
  return { scope, name: name === "psitem" ? "_" : name };
}

/** `${C:\notes.txt}` is the contents of a file. */
const isOnDrive = (name: string): boolean => name.includes(":") && !/^(?:function|alias):/.test(name);

function depthOf(scope: string | undefined, shell: Shell): number {
  return scope === "global" ? 0 : scope === "script" ? shell.scriptScope : shell.state.scopes.length - 1;
}

export function readVariable(written: string, shell: Shell): Data {
  if (/^env:/i.test(written)) return textData(environmentVariable(written.slice("env:".length), shell));
  const { scope, name } = splitName(written);
  if (isOnDrive(name)) {
    shell.files.read(filePath(known(written), shell));
    return derivedList();
  }
  const found = lookUp(shell.state.scopes.slice(0, depthOf(scope, shell) + 1), name);
  // A variable that only some ways have set keeps its automatic value on the others.
  if (!found?.items.includes(UNDEFINED.items[0] ?? pathItem(UNKNOWN))) return found ?? automaticVariable(name, shell);
  return oneOf([found, automaticVariable(name, shell)]);
}

/** Sets a name in one scope, by default the innermost. */
export function bindName(name: string, data: Data, shell: Shell, depth = shell.state.scopes.length - 1): void {
  const { scopes } = shell.state;
  shell.analysis.spend((scopes[depth]?.size ?? 0) / 32);
  shell.change({ scopes: scopes.with(depth, new Map(scopes[depth]).set(name, data)) });
}

/** Encodings and the like change nothing that matters, but a default `-Path` or `-Recurse` would. */
export function inspectDefaults(keys: readonly (string | undefined)[], shell: Shell): void {
  if (!keys.every((key) => /:(?:encoding|erroraction|usebasicparsing|width|verbose|progressaction)$/i.test(key ?? "")))
    shell.act("unreadable", "$PSDefaultParameterValues gives commands arguments that they do not show");
}

export const isDefaults = (written: string): boolean => splitName(written).name === "psdefaultparametervalues";

export function writeVariable(written: string, data: Data, shell: Shell): void {
  const { scope, name } = splitName(written);
  if (/^env:/i.test(written)) setEnvironmentVariable(known(written.slice("env:".length)), data, shell);
  else if (isOnDrive(name)) shell.files.write(filePath(known(written), shell));
  else if (isDefaults(written))
    inspectDefaults(
      data.items.flatMap((item) => (item.kind === "table" && !item.open ? [...item.entries.keys()] : [undefined])),
      shell,
    );
  else if (name === "ofs" && textsOf(data).some((text) => text.kind !== "known" || /[\\/.*]|^$/.test(text.text)))
    shell.act("unreadable", "$OFS changes what every array becomes in a string");
  else if (!READ_ONLY.test(name)) bindName(name, data, shell, depthOf(scope, shell));
}

/** Sets a variable that a cmdlet names. One that may be forced, or in another scope, stands for both values. */
export function writeNamedVariable(name: Value, data: Data, shell: Shell, { isSure = true } = {}): void {
  if (name.kind !== "known" || /[*?[]/.test(name.text)) {
    shell.act("unreadable", "the name of a variable that is set is known only at run time");
    return;
  }
  if (isSure) {
    writeVariable(name.text, data, shell);
    return;
  }
  const either = oneOf([readVariable(name.text, shell), data]);
  writeVariable(name.text, either, shell);
  for (const depth of shell.state.scopes.keys()) bindName(splitName(name.text).name, either, shell, depth);
}

/** Changes a list in place, under every name that it has. */
export function replaceEverywhere(list: Data, changed: Data, shell: Shell): void {
  for (const [depth, scope] of shell.state.scopes.entries())
    for (const [name, data] of scope) if (data.items === list.items) bindName(name, changed, shell, depth);
}

/** What a script knows about its own file. */
export function scriptVariables(path: Value): [string, Data][] {
  const file = textData(path);
  const command = single(newTable(["Path", "Definition", "Source"].map((key) => [key, file])));
  return [
    ["psscriptroot", textData(dirname(path))],
    ["pscommandpath", file],
    [
      "myinvocation",
      single(
        newTable([
          ["MyCommand", command],
          ["InvocationName", derived()],
        ]),
      ),
    ],
  ];
}
