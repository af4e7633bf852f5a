import {
  excludingPaths,
  type Family,
  flag,
  helper,
  isDash,
  load,
  loose,
  type Program,
  read,
  readUnpaired,
  write,
} from "../core/index.ts";
import { reader } from "./input.ts";

const DIFF_VALUES = `-C= -U= -W= --width= -F= --show-function-line= -L= --label= --tabsize= -S=
  --starting-file= -I= --ignore-matching-lines= -D= --ifdef= --line-format= --old-line-format= --new-line-format=
  --unchanged-line-format= --old-group-format= --new-group-format= --changed-group-format= --unchanged-group-format=`;

const diff = (): Program =>
  loose({
    inert: DIFF_VALUES,
    options: {
      "-q --brief": flag,
      "-X --exclude-from=": load,
      "--from-file --to-file=": flag,
      "-r --recursive": flag,
      "-N --new-file": flag,
      "-x --exclude=": flag,
    },
    refine(args, call) {
      for (const path of [...args.operands, ...args.values("--from-file")].filter((operand) => !isDash(operand))) {
        call.read(path, { recursive: args.has("-r") || call.isDirectory(path), use: args.has("-q") ? "load" : "show" });
      }
      if (args.has("-N") && !args.has("-q")) readUnpaired(args.operands, excludingPaths(args.values("-x")), call);
    },
  });

const cmp = (): Program =>
  loose({
    inert: "-i= --ignore-initial= -n= --bytes=",
    options: { "-l -b --verbose --print-bytes": flag },
    refine(args, call) {
      for (const file of args.operands.slice(0, 2)) (args.has("-l") ? read : load)(file, call);
    },
  });

export const comparing: Family = {
  "diff gdiff colordiff": diff,
  cmp: cmp,
  "sdiff diff3": () => ({
    inert: `-3 -a -A -b -B -d -e -E -H -i -l -m -s -t -T -W -x -X -Z --merge --text --ignore-case --left-column
        --suppress-common-lines --ignore-all-space --strip-trailing-cr -w= --width= -I= -L= --label=`,
    options: { "-o --output=": write, "--diff-program=": helper },
    operands: [read],
  }),
  "wdiff dwdiff icdiff difft diff-so-fancy interdiff lsdiff": () => reader("--color= --display= --context= --width="),
  filterdiff: () => reader("-i= -x= -p= --include= --exclude= --strip="),
  diffstat: () => ({ inert: "-b -c -C -k -l -m -q -s -t -u -p= -w= -f=", options: { "-o=": write }, operands: [read] }),
};
