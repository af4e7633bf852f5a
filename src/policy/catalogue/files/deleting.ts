import {
  type Call,
  dirname,
  display,
  type Family,
  flag,
  isDash,
  load,
  loose,
  only,
  remove,
  textOf,
  UNKNOWN,
  type Value,
} from "../core/index.ts";

const MAX_PARENTS = 32;

/** The folders that a path spells out, nearest first. One that holds the workspace is never empty. */
function parentsIn(path: Value, call: Call): Value[] {
  const parents: Value[] = [];
  for (let parent = dirname(path); parent.kind !== "unknown"; parent = dirname(parent)) {
    const name = display(parent);
    const holdsWorkspace = `${call.workspace}/`.startsWith(`${display(call.realPath(parent))}/`);
    if (name === "/" || /(?:^|\/)\.\.?$/.test(name) || holdsWorkspace || name === display(call.temp())) break;
    if (parents.push(parent) > MAX_PARENTS) return [UNKNOWN];
  }
  return parents;
}

export const deleting: Family = {
  "rm grm srm": () =>
    loose({
      options: { "-r -R --recursive": flag },
      refine(args, call) {
        for (const path of args.operands) call.delete(path, { recursive: args.has("-r") });
      },
    }),
  "rmdir grmdir": () =>
    loose({
      options: { "-p --parents": flag },
      operands: [(path, call) => call.delete(path, { keeps: true })],
      refine(args, call) {
        if (!args.has("-p")) return;
        for (const path of args.operands) for (const parent of parentsIn(path, call)) call.delete(parent);
      },
    }),
  "unlink gunlink": () => loose({ operands: [remove] }),
  "shred gshred": () =>
    loose({
      inert: "-n= --iterations= -s= --size=",
      options: { "-u": flag, "--remove=?": flag, "--random-source=": load },
      refine(args, call) {
        for (const path of args.operands.filter((operand) => !isDash(operand))) {
          call.write(path, { discards: true });
          if (args.has("-u", "--remove")) call.delete(path);
        }
      },
    }),
  "trash trash-put rmtrash gvfs-trash": () =>
    loose({
      inert: "--trash-dir=",
      operands: [(path, call) => call.delete(path, { recursive: true, keeps: true })],
      refine({ operands: [first] }, call) {
        // One of the programs called `trash` has subcommands.
        if (call.name === "trash" && textOf(first) === "empty" && !call.exists("empty")) call.act("change-machine");
      },
    }),
  "trash-list": () => only(),
  "trash-empty trash-rm": () => only((call) => call.delete(call.home(".local/share/Trash"), { recursive: true })),
};
