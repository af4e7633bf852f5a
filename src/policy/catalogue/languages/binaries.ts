import { edit, type Family, flag, load, only, type Program, program, read, textOf, write } from "../core/index.ts";
import { withCrossNames } from "./c.ts";
import { compiler } from "./toolchain/index.ts";

/** `ar` takes its operation as a word of letters, with or without a dash. */
const archiver: Program = (argv, call) => {
  const words = argv.filter((word) => !textOf(word)?.startsWith("--"));
  const output = argv.map((word) => /^--output=(.+)/.exec(textOf(word) ?? "")?.[1]).find(Boolean);
  const [first, ...rest] = words;
  if (!first) return;
  const letters = textOf(first);
  if (letters === undefined || letters.includes("M")) {
    call.act("unreadable", `the operation of ${call.name} is known only at run time`);
    return;
  }
  const operands = rest.filter((word) => !/^-[a-zA-Z]+$/.test(textOf(word) ?? ""));
  // The modifiers a, b, i and N each take a word before the archive's name.
  const [archive, ...members] = operands.slice(letters.replace(/[^abiN]/g, "").length);
  if (!archive) return;
  if (/[rqdm]|^-?s$/.test(letters)) edit(archive, call);
  else read(archive, call);
  if (/[rq]/.test(letters)) for (const member of members) read(member, call);
  if (letters.includes("x")) call.write(output ?? ".", { recursive: true, mode: "edit" });
};

export const binaryTools: Family = {
  [`${withCrossNames("ld", "as")} ld.lld ld.gold ld.bfd lld mold nasm yasm llc opt`]: () =>
    compiler({
      singleDash: true,
      inert: "-f= -m= -e= -T= -L= -L* -l= -l* -I= -g -s -r -static -shared -dynamic-linker= -rpath=",
      outputs: "-o= -output= -Map=",
      help: "-v -V",
    }),
  [`${withCrossNames("ar")} llvm-ar gcc-ar`]: () => archiver,
  [withCrossNames("ranlib")]: () => program({ inert: "-D -U -t", operands: [edit] }),
  [`${withCrossNames("objdump", "readelf", "nm", "size", "addr2line")} llvm-objdump llvm-nm otool dwarfdump c++filt`]:
    () => program({ unlisted: "inert", operands: [read] }),
  "ldd checksec": () => only(),
  [`${withCrossNames("strip")} llvm-strip`]: () =>
    program({
      inert: "-R= --remove-section= -K= --keep-symbol= -N= --strip-symbol= -F= -I= -O=",
      options: { "-o=": write },
      unlisted: "inert",
      refine(args, call) {
        for (const file of args.operands) (args.has("-o") ? read : edit)(file, call);
      },
    }),
  [`${withCrossNames("objcopy")} llvm-objcopy`]: () =>
    program({
      inert: `-O= --output-target= -I= --input-target= -B= -j= --only-section= -R= --remove-section= -S -g --strip-*
        --only-keep-debug --add-gnu-debuglink= --rename-section= --set-section-flags= --gap-fill= --pad-to=`,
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
