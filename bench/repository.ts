import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { build } from "tsup";
import { Scratch } from "../fixtures/repository/scratch.ts";
import { figure, median, millisecondsOf, printTable } from "./measure.ts";

const ROUNDS = 9;
const FOLDER = "packages/part17/src/feature7";

/** 100,000 files in 1,000 folders, packed. One folder has 100 changed files, and 10 others have a new one. */
export function fill(scratch: Scratch): void {
  const folderOf = (n: number) => `packages/part${Math.floor(n / 20)}/src/feature${n % 20}`;
  const filesIn = (folder: string, text: string) =>
    Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`${folder}/module-${n}.ts`, `${text} ${n}\n`]));
  for (let n = 0; n < 1000; n++) scratch.write(filesIn(folderOf(n), `// ${n % 7}`));
  scratch.commit({ ".gitignore": "node_modules/\n*.log\n" });
  scratch.git("gc", "-q");
  scratch.write(filesIn(FOLDER, "// changed"));
  for (let n = 0; n < 1000; n += 100) scratch.write({ [`${folderOf(n)}/notes.md`]: "new\n" });
  scratch.git("status");
}

export async function repository(): Promise<void> {
  const scratch = new Scratch();
  try {
    const entry = { probe: join(import.meta.dirname, "repository-probe.ts") };
    await build({
      config: false,
      entry,
      outDir: scratch.top,
      format: "cjs",
      minify: true,
      silent: true,
      outExtension: () => ({ js: ".cjs" }),
    });
    fill(scratch);
    const probe = (path: string, expected: number): { time: number; spent: number } => {
      const { stdout, stderr } = spawnSync(process.execPath, [join(scratch.top, "probe.cjs"), scratch.path(path)], {
        cwd: scratch.root,
        env: scratch.env,
      });
      const result = JSON.parse(`${stdout}` || "{}");
      // Giving up would be quick too.
      if (result.found !== expected) throw new Error(`Expected ${expected} only copies: ${stdout}${stderr}`);
      return result;
    };
    const states = {
      "Version 2": () => {},
      "Version 4": () => scratch.git("update-index", "--index-version", "4"),
      "Version 4, 100 files staged": () => scratch.git("add", FOLDER),
    };
    const rows = Object.entries(states).map(([name, prepare]) => {
      prepare();
      const rounds = Array.from({ length: ROUNDS }, () => ({
        folder: probe(FOLDER, 100),
        tree: probe(".", 110),
        status: millisecondsOf(() => scratch.git("status", "--porcelain")),
      }));
      const of = (pick: (round: (typeof rounds)[number]) => number) => figure(median(rounds.map(pick)));
      const folder = [of(({ folder }) => folder.time), of(({ folder }) => folder.spent)];
      const tree = [of(({ tree }) => tree.time), of(({ tree }) => tree.spent)];
      return [name, ...folder, ...tree, of(({ status }) => status), of(({ tree, status }) => tree.time / status)];
    });
    printTable(
      "Only copies among 100,000 files, in a cold process",
      [
        "Index",
        "100 files, ms",
        "Budget spent",
        "Whole tree, ms",
        "Budget spent",
        "git status, ms",
        "Whole tree ÷ git",
      ],
      rows,
    );
  } finally {
    scratch.remove();
  }
}
