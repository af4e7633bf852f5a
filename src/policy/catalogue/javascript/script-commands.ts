import { type Arguments, type Call, flag, textOf, type Value } from "../core/index.ts";
import { isCheckName, isReleaseName, unprovenIf } from "../toolchain/index.ts";
import { isProjectProgram, runInstalled } from "./binaries.ts";
import { findManifest, scriptOf } from "./manifest.ts";
import { runScript, type ScriptRun, withoutDashes } from "./scripts.ts";
import { inPackages, runInPackages, type Selection, selectPackages } from "./workspaces.ts";

/** Options that all the package managers accept before a script's name. */
export const SCRIPT_OPTIONS = { "-h -v --help --version": flag, "--if-present": flag };

/** Which packages run a script, and how. */
export interface Launch extends Omit<ScriptRun, "extra"> {
  /** Undefined for the nearest package. */
  readonly selection?: Selection;
  /** The manager may print its help or version instead. */
  readonly mayOnlyPrint?: boolean;
}

export const launchOf = (args: Arguments, selection?: Selection): Launch => ({
  selection,
  mayOnlyPrint: args.has("--help"),
  optional: args.isOn("--if-present"),
});

/** Runs `NAME ARGUMENT...` as a script. */
export function runIn(launch: Launch, [name, ...rest]: readonly Value[], call: Call): void {
  if (!name) return;
  const run = { ...launch, extra: withoutDashes(rest) };
  unprovenIf(launch.mayOnlyPrint, call, () => {
    if (launch.selection) runInPackages(launch.selection, name, call, run);
    else runScript(name, call, run);
  });
}

/** `yarn NAME`: the script of that name if there is one, otherwise an installed program. */
export function runScriptOrProgram(launch: Launch, words: readonly Value[], call: Call): void {
  const [name, { selection }] = [textOf(words[0]), launch];
  if (name === undefined) {
    runIn(launch, words, call);
    return;
  }
  const manifests = selection ? selectPackages(selection, call) : [findManifest(call)];
  const isScript = manifests.some((manifest) => scriptOf(manifest, name) !== undefined);
  const isBare = selection !== undefined && words.length === 1;
  const soundsLikeScript = (isBare || isCheckName(name) || isReleaseName(name)) && !/^(?:tsc|\w+lint)$/.test(name);
  if (isScript || (soundsLikeScript && !isProjectProgram(name, call))) runIn(launch, words, call);
  else {
    const runProgram = (inner: Call) => runInstalled(name, withoutDashes(words.slice(1)), inner);
    unprovenIf(launch.mayOnlyPrint, call, () => inPackages(selection, call, runProgram));
  }
}
