import { type Family, flag, isDash, load, only, program, remove, removeTree } from "../core/index.ts";

export const deleting: Family = {
  "rm grm srm": () =>
    program({
      unlisted: "inert",
      options: { "-r -R --recursive": flag },
      refine(args, call) {
        for (const path of args.operands) call.delete(path, { recursive: args.has("-r") });
      },
    }),
  "rmdir grmdir": () => program({ unlisted: "inert", operands: [remove] }),
  "unlink gunlink": () => program({ unlisted: "inert", operands: [remove] }),
  "shred gshred": () =>
    program({
      unlisted: "inert",
      inert: "-n= --iterations= -s= --size=",
      options: { "-u": flag, "--remove=?": flag, "--random-source=": load },
      refine(args, call) {
        for (const path of args.operands.filter((operand) => !isDash(operand))) {
          call.write(path);
          if (args.has("-u", "--remove")) call.delete(path);
        }
      },
    }),
  "trash trash-put rmtrash gvfs-trash": () =>
    program({ unlisted: "inert", inert: "--trash-dir=", operands: [removeTree] }),
  "trash-list": () => only(),
  "trash-empty trash-rm": () =>
    program({
      unlisted: "inert",
      always: (call) => call.delete(call.home(".local/share/Trash"), { recursive: true }),
    }),
};
