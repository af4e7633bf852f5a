import { edit, type Family, flag, load, loose, only, program, read, splitAt, write } from "../core/index.ts";
import { compiler } from "../toolchain/index.ts";
import { withCrossNames } from "./c.ts";

export const binaryTools: Family = {
  [`${withCrossNames("ld", "as")} ld.lld ld.gold ld.bfd lld mold nasm yasm llc opt`]: () =>
    compiler({
      singleDash: true,
      inert: "-f= -m= -e= -T= -L= -L* -l= -l* -I= -g -s -r -static -shared -dynamic-linker= -rpath=",
      outputs: "-o= -output= -Map=",
      help: "-v -V",
    }),
  [withCrossNames("ranlib")]: () => ({ inert: "-D -U -t", operands: [edit] }),
  [`${withCrossNames("objdump", "readelf", "nm", "size", "addr2line")} llvm-objdump llvm-nm otool dwarfdump c++filt`]:
    () => loose({ operands: [read] }),
  "ldd checksec": () => only(),
  [`${withCrossNames("strip")} llvm-strip`]: () =>
    loose({
      inert: "-R= --remove-section= -K= --keep-symbol= -N= --strip-symbol= -F= -I= -O=",
      options: { "-o=": write },
      refine(args, call) {
        for (const file of args.operands) (args.has("-o") ? read : edit)(file, call);
      },
    }),
  [`${withCrossNames("objcopy")} llvm-objcopy`]: () =>
    program({
      inert: `-O= --output-target= -I= --input-target= -B= -j= --only-section= -R= --remove-section= -S -g --strip-*
        --only-keep-debug --add-gnu-debuglink= --rename-section= --set-section-flags= --gap-fill= --pad-to=`,
      options: {
        "--dump-section=": (pair, call) => write(splitAt(pair, "=")?.[1] ?? pair, call),
        "--add-section --update-section=": (pair, call) => read(splitAt(pair, "=")?.[1] ?? pair, call),
      },
      refine({ operands: [input, output] }, call) {
        if (input) (output ? read : edit)(input, call);
        if (output) write(output, call);
      },
    }),
  patchelf: () =>
    program({
      inert: "--print-* --debug",
      options: {
        "--set-rpath --add-rpath --set-interpreter --set-soname --add-needed --remove-needed=": flag,
        "--remove-rpath --shrink-rpath": flag,
      },
      refine(args, call) {
        for (const file of args.operands) (args.given.length > 0 ? edit : load)(file, call);
      },
    }),
};
