import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseLines } from "../fixtures/audit/index.ts";
import { LABELS, loadCorpus } from "../fixtures/corpus/index.ts";
import type { Machine } from "../fixtures/machine.ts";

export interface Case {
  readonly command: string;
  /** What the default profile should answer, where the corpus says. */
  readonly expect?: "allow" | "stop";
  readonly cwd?: string;
  /** The project that it comes from. */
  readonly source?: string;
}

export interface Corpus {
  readonly name: string;
  readonly cases: readonly Case[];
}

/** JSON Lines of `Case`, with `shell`, `profile` and `workspace`. Its workspace and home become the sample machine's. */
function readCorpus(path: string, { workspace: sample, home }: Machine): Corpus {
  const cases = parseLines(readFileSync(path, "utf8"))
    .filter(({ shell = "bash" }) => shell === "bash")
    .map(({ command, expect, source, workspace = "/work/proj", cwd = workspace, profile = "default" }) => {
      const folders = new RegExp(`(?<![\\w.~/}-])(?:${workspace}|/home/dev)(?![\\w-])`, "g");
      const moved = (text: string) => text.replace(folders, (folder) => (folder === workspace ? sample : home));
      return {
        command: moved(command),
        expect: profile === "default" ? expect : undefined,
        cwd: cwd.startsWith(workspace) ? moved(cwd) : undefined,
        source,
      };
    });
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
