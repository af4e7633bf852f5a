import { textOf, UNKNOWN, type Value, type WriteOptions } from "../../catalogue/core/index.ts";
import { DATA, type Datum, literalOf, plain, valuesOf } from "../script/datum.ts";
import { bounded, readFile, saveFile, type Transfer, transferFile, writeFile } from "../script/files.ts";
import type { Findings } from "../script/findings.ts";
import { expandHome, matchesOf } from "../script/paths.ts";
import { isWebAddress } from "../script/requests.ts";
import { mapText } from "../script/text.ts";
import type { Action } from "./scan.ts";

const flatten = (args: readonly Datum[]): Value[] =>
  args.flatMap((arg) => (arg.kind === "list" ? arg.items : [arg])).flatMap(valuesOf);

/** Gives the action only the arguments in this range. */
export const taking =
  (start: number, end: number | undefined, action: Action): Action =>
  (args, findings) =>
    action(args.slice(start, end), findings);

export const removes =
  (recursive: boolean): Action =>
  (args, findings) => {
    if (args.length === 0) findings.unproven();
    for (const path of flatten(args)) findings.call.delete(bounded(path, findings.call), { recursive });
  };

export const writes =
  (options: WriteOptions): Action =>
  (args, { call }) => {
    for (const path of flatten(args.length > 0 ? args : [DATA])) writeFile(plain(path), call, options);
  };

export const makesFolder: Action = ([path = DATA], { call }) => {
  for (const folder of flatten([path])) call.makeDirectory(bounded(folder, call));
};

export const saves: Action = ([path = DATA, contents = DATA], findings) => saveFile(path, contents, findings);

export const reads: Action = ([path = DATA], findings) => {
  const [value = UNKNOWN] = valuesOf(path);
  if (isWebAddress(value)) return findings.call.request(value);
  // A stream wrapper or a leading bar can do more than read.
  if (/^\||:\/\//.test(textOf(value) ?? "|")) findings.unproven();
  return readFile(path, findings.call);
};

/** With a mode such as `r`, `w+` or `ab`. */
export const opens: Action = ([path = DATA, mode = plain("r")], findings) => {
  const letters = literalOf(mode)?.split(":")[0];
  findings.trustsValues = true;
  if (letters === undefined || !/^[rwaxcbt+]+$/.test(letters)) findings.unproven();
  if (/[waxc+]/.test(letters ?? ""))
    writeFile(path, findings.call, { mode: /[wx]/.test(letters ?? "") ? "replace" : "edit" });
  else reads([path], findings);
};

export const transfers =
  (transfer: Transfer): Action =>
  ([sources = DATA, target = DATA], { call }) => {
    for (const source of flatten([sources])) transferFile(source, valuesOf(target)[0] ?? UNKNOWN, transfer, call);
  };

export const links: Action = ([target = DATA, path = DATA], { call }) =>
  call.symlink(valuesOf(target)[0] ?? UNKNOWN, valuesOf(path)[0] ?? UNKNOWN);

export const changesFolder: Action = ([path = DATA], findings) => {
  findings.call = findings.call.at(valuesOf(path)[0] ?? UNKNOWN);
};

export function kill(signal: Datum | undefined, findings: Findings): void {
  if (literalOf(signal) !== "0") findings.call.act("change-machine", "killing a process");
}

export const variable: Action = ([name], { call }) => plain(call.variable(literalOf(name) ?? "") ?? UNKNOWN);
export const matches: Action = ([pattern = DATA]) => mapText(pattern, matchesOf);
export const inHome: Action = ([path = DATA], { call }) => mapText(path, (value) => expandHome(value, call));
