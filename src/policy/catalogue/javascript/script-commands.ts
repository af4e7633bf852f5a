import { type Call, textOf, type Value } from "../core/index.ts";
import { isProjectProgram, runInstalled } from "./binaries.ts";
import { findManifest, scriptOf } from "./manifest.ts";
import { isCheckName, isReleaseName, runScript, withoutDashes } from "./scripts.ts";
import { inPackages, runInPackages, type Selection, selectPackages } from "./workspaces.ts";

/** Runs `NAME ARGUMENT...` as a script of the selected packages, or of the nearest one. */
export function runIn(selection: Selection | undefined, [name, ...rest]: readonly Value[], call: Call): void {
  if (!name) return;
  const run = { extra: withoutDashes(rest) };
  if (selection) runInPackages(selection, name, call, run);
  else runScript(name, call, run);
}

/** `yarn NAME`: the script of that name if there is one, otherwise an installed program. */
export function runScriptOrProgram(selection: Selection | undefined, words: readonly Value[], call: Call): void {
  const name = textOf(words[0]);
  if (name === undefined) {
    runIn(selection, words, call);
    return;
  }
  const manifests = selection ? selectPackages(selection, call) : [findManifest(call)];
  const isScript = manifests.some((manifest) => scriptOf(manifest, name) !== undefined);
  const isBare = selection !== undefined && words.length === 1;
  const soundsLikeScript = (isBare || isCheckName(name) || isReleaseName(name)) && !/^(?:tsc|\w+lint)$/.test(name);
  if (isScript || (soundsLikeScript && !isProjectProgram(name, call))) runIn(selection, words, call);
  else inPackages(selection, call, (inner) => runInstalled(name, withoutDashes(words.slice(1)), inner));
}
