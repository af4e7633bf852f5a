import {
  type Call,
  concat,
  create,
  type Family,
  flag,
  generated,
  known,
  loose,
  NUMBER,
  type Program,
  program,
  read,
  text,
  textOf,
  UNKNOWN_STREAM,
  write,
} from "../core/index.ts";

const split = (): Program =>
  program({
    inert: `-# -a= --suffix-length= -b= --bytes= -C= --line-bytes= -d --numeric-suffixes=? -x --hex-suffixes=? -e
      --elide-empty-files -l= --lines= -n= --number= -p= -t= --separator= -u --unbuffered --verbose`,
    options: { "--additional-suffix=": flag, "--filter=": flag },
    operands: [read, text],
    refine(args, call) {
      const pieces = concat(args.operands[1] ?? "x", generated("+([a-z0-9])"), args.value("--additional-suffix") ?? "");
      const filter = args.value("--filter");
      if (filter) call.shell(filter, { env: { FILE: pieces }, stdin: UNKNOWN_STREAM, detached: true });
      else call.write(pieces);
    },
  });

const csplit = (): Program =>
  program({
    inert: "-k --keep-files --suppress-matched -n= --digits= -s -q --quiet --silent -z --elide-empty-files",
    options: { "-f --prefix=": flag, "-b --suffix-format=": flag },
    operands: [read, text],
    refine(args, call) {
      const format = args.value("-b") ?? known("%d");
      const suffix = format.kind === "known" ? format.text.split(/%[\d.#'-]{0,9}[diuoxX]/) : [format];
      call.write(concat(args.value("-f") ?? "xx", suffix[0] ?? "", NUMBER, ...suffix.slice(1)));
    },
  });

export const creating: Family = {
  "mkdir gmkdir": () =>
    loose({ inert: "-m= --mode=", operands: [(path, call: Call) => call.makeDirectory(path, { isBare: true })] }),
  "touch gtouch": () => loose({ inert: "-A= -d= --date= -r= --reference= -t= --time=", operands: [create] }),
  mkfifo: () => loose({ inert: "-m= --mode=", operands: [create] }),
  mknod: () =>
    loose({
      inert: "-m= --mode=",
      operands: [create, text],
      refine({ operands }, call) {
        // Only a device has a major and a minor number.
        if (operands.length > 2) call.act("change-machine");
      },
    }),
  "truncate gtruncate": () =>
    loose({
      inert: "-r= --reference=",
      options: { "-s --size=": flag },
      refine(args, call) {
        const grows = /^[+>%]/.test(textOf(args.value("-s")) ?? "");
        for (const path of args.operands) call.write(path, { discards: !grows });
      },
    }),
  fallocate: () => loose({ inert: "-l= --length= -o= --offset=", operands: [write] }),
  mkfile: () => ({ inert: "-n -v", operands: [text, write] }),
  "split gsplit": split,
  "csplit gcsplit": csplit,
};
