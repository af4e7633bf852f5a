import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseLines } from "../fixtures/audit/index.ts";
import { LABELS, loadCorpus } from "../fixtures/corpus/index.ts";
import type { Machine } from "../fixtures/machine.ts";

export interface Corpus {
  readonly name: string;
  /** `expect` is what the default profile should answer, where the corpus says. */
  readonly cases: readonly { readonly command: string; readonly expect?: "allow" | "stop" }[];
}

/** JSON Lines of `{ command, shell?, profile?, expect?, workspace? }`. A `workspace` in the text becomes the sample's. */
function readCorpus(path: string, { workspace: sample }: Machine): Corpus {
  const cases = parseLines(readFileSync(path, "utf8"))
    .filter(({ shell = "bash" }) => shell === "bash")
    .map(({ command, expect, workspace, profile = "default" }) => ({
      command: workspace ? command.replace(new RegExp(`(?<![\\w.~/}-])${workspace}(?![\\w-])`, "g"), sample) : command,
      expect: profile === "default" ? expect : undefined,
    }));
  return { name: basename(path).replace(/\..*/, ""), cases };
}

/** The given files, or else the project's own fixtures. */
export async function loadCorpora(paths: readonly string[], machine: Machine): Promise<Corpus[]> {
  if (paths.length > 0) return paths.map((path) => readCorpus(path, machine));
  const cases = (await loadCorpus())
    .filter(({ options }) => Object.keys(options).length === 0)
    .map(({ command, label }) => ({
      command,
      expect: LABELS[label][2] === "allow" ? ("allow" as const) : ("stop" as const),
    }));
  return [{ name: "fixtures", cases }];
}
