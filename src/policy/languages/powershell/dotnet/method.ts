import type { Call } from "../../../catalogue/index.ts";
import { ANY_NAME, joinPath, NUMBER, patternOf, under, type Value } from "../../../effects/index.ts";
import { anyOf, type Data, derived, NOTHING, onlyText, pathItem, textData, valuesOf } from "../data.ts";
import { filePath, slashed } from "../paths.ts";
import type { Shell } from "../shell.ts";
import { unitePlaces } from "../state.ts";

/** One call of a .NET method. An instance method has its object as the first argument. */
export interface MethodCall {
  readonly args: readonly Data[];
  readonly call: Call;
  readonly shell: Shell;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a method that only reports effects has no result
export type Method = (use: MethodCall) => Data | void;

/** Keys list lower-case names. */
export type Methods = Readonly<Record<string, Method>>;

/** .NET has a working directory of its own, which a host may or may not keep in step with PowerShell's. */
export function pathsAt({ args, call, shell }: MethodCall, index: number): readonly Value[] {
  const folders = unitePlaces([shell.processDirectory], shell.state.places);
  const paths = valuesOf(args[index]).map((value) => filePath(value, shell));
  return unitePlaces(
    [],
    paths.flatMap((path) => folders.map((folder) => call.at(folder).absolute(path))),
  );
}

/** `GetFiles(folder, pattern, option)` and its kin. */
export function listFolder(use: MethodCall): Data {
  const [, pattern, option] = use.args;
  const names = pattern ? valuesOf(pattern).map((name) => slashed(name, "search")) : [ANY_NAME];
  const below = (folder: Value, name: Value) =>
    option && name.kind !== "unknown" ? under(folder, patternOf(name)) : joinPath(folder, name);
  return anyOf(pathsAt(use, 0).flatMap((folder) => names.map((name) => pathItem(below(folder, name)))));
}

/** A date or a number in a format without separators is a name made at run time. */
export const formattedDate = (format: Data = NOTHING): Data =>
  /^(?![dDfFgGr]$)[\w %:-]+$/.test(onlyText(format) ?? "") ? textData(NUMBER) : derived(format);
