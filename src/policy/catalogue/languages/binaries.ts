import {
  edit,
  type Family,
  flag,
  helper,
  load,
  loose,
  only,
  type Program,
  program,
  read,
  splitAt,
  write,
} from "../core/index.ts";
import { compiler } from "../toolchain/index.ts";
import { withCrossNames } from "./c.ts";

const objectMaker = (inert: string, outputs = ""): Program =>
  compiler({
    singleDash: true,
    inert: `-I= -g -s -r ${inert}`,
    outputs: `-o= -output= -Map= -MD= -MF= -dependency-file= -base_file= -output-def= -out-implib= -incremental-base=
        -pass-remarks-output= -lto-pass-remarks-output= -split-dwarf-output= -time-trace-file= -debugify-export=
        -thin-link-bitcode-file= -verify-di-preserve-export= ${outputs}`,
    options: { "-run=": helper },
    help: "-v -V",
  });

export const binaryTools: Family = {
  [`${withCrossNames("ld")} ld.lld ld.gold ld.bfd lld mold`]: () =>
    objectMaker(
      "-f= -m= -e= -T= -L= -L* -l= -l* -static -shared -dynamic-linker= -rpath=",
      "-opt-remarks-filename= -reproduce= -thinlto-cache-dir=",
    ),
  [`${withCrossNames("as")} llc opt`]: () => objectMaker(""),
  nasm: () => objectMaker("-f=", "-l= -Z="),
  yasm: () => objectMaker("-f= -m= -L=", "-l= -E="),
  [withCrossNames("ranlib")]: () => ({ inert: "-D -U -t", operands: [edit] }),
  [`${withCrossNames("objdump", "readelf", "nm", "size", "addr2line")} llvm-objdump llvm-nm otool dwarfdump c++filt`]:
    () => loose({ options: { "--file-output=": write }, operands: [read] }),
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
        --only-keep-debug --add-gnu-debuglink= --rename-section= --set-section-flags= --gap-fill= --pad-to=
        -v --verbose`,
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
