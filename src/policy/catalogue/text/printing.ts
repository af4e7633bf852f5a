import {
  type Family,
  flag,
  lineStream,
  linesStream,
  lineWithFields,
  load,
  loose,
  NUMBER,
  oneLineOf,
  type Program,
  program,
  read,
  someLinesOf,
  text,
  textOf,
  type Value,
  writeTree,
} from "../core/index.ts";
import { reader, readsOnlyStdin } from "./input.ts";

const cat = (): Program =>
  loose({
    options: {
      "-A -b -e -E -n -t -T -v --show-all --number-nonblank --show-ends --number --show-tabs --show-nonprinting": flag,
    },
    operands: [read],
    refine(args, call) {
      const [first, second] = args.operands;
      if (args.has("-n") || second) return;
      call.print(first && !readsOnlyStdin([first]) ? { kind: "file", path: call.absolute(first) } : call.stdin);
    },
  });

const tee = (): Program =>
  loose({
    options: { "-a --append": flag },
    refine(args, call) {
      for (const path of args.operands) call.save(path, call.stdin, { append: args.has("-a") });
      call.print(call.stdin);
    },
  });

/** The old spelling of `tail -n +2`. */
const isOffset = (word: Value): boolean => /^\+\d+$/.test(textOf(word) ?? "");

const headOrTail = (): Program =>
  loose({
    inert: "-s= --sleep-interval= --pid= --max-unchanged-stats=",
    options: { "-c -b --bytes=": flag, "-#": flag, "-n --lines=": flag },
    refine(args, call) {
      const files = args.operands.filter((operand) => !isOffset(operand));
      for (const file of files) read(file, call);
      const [count, other] = [...args.values("-#"), ...args.values("-n")];
      const takesOne = textOf(count) === "1" && !other && args.operands.length === 0;
      if (readsOnlyStdin(files) && !args.has("-c")) call.print((takesOne ? oneLineOf : someLinesOf)(call.stdin));
    },
  });

const wc = (): Program =>
  loose({
    options: {
      "-l -w -c -m -L --lines --words --bytes --chars --max-line-length": flag,
      // A name that cannot be opened comes back in the error message.
      "--files0-from=": read,
    },
    operands: [load],
    refine(args, call) {
      const printsOneNumber = args.operands.length === 0 && args.given.length === 1 && args.has("-l");
      call.print(printsOneNumber ? lineStream(NUMBER) : linesStream([lineWithFields(" ", NUMBER)]));
    },
  });

export const printing: Family = {
  "cat gcat": cat,
  "tee gtee": tee,
  "head tail ghead gtail": headOrTail,
  "wc gwc": wc,
  sponge: () =>
    program({
      options: { "-a": flag },
      refine(args, call) {
        const [path] = args.operands;
        if (path) call.save(path, call.stdin, { append: args.has("-a") });
        else call.print(call.stdin);
      },
    }),
  pv: () =>
    program({
      inert: `-p -t -e -I -r -a -b -T -n -q -W -f -c -l -0 -S -C -E --progress --timer --eta --rate --average-rate
        --bytes --numeric --quiet --wait --force --cursor --line-mode --null --stop-at-size -s= --size= -i= --interval=
        -w= --width= -H= --height= -N= --name= -L= --rate-limit= -B= --buffer-size= -F= --format= -D= -d= --watchfd=`,
      options: { "-o --output -P --pidfile=": (path, call) => call.write(path) },
      operands: [read],
      refine({ operands }, call) {
        if (readsOnlyStdin(operands)) call.print(call.stdin);
      },
    }),
  nl: () => reader("-b= -d= -f= -h= -i= -l= -n= -s= -v= -w="),
  "rev col colrm ul": () => reader(),
  "fold fmt": () => reader("-# -w= --width= -g= --goal= -p= --prefix="),
  "expand unexpand": () =>
    loose({
      inert: "-# -t= --tabs=",
      operands: [read],
      refine({ operands }, call) {
        // The expand that comes with Windows unpacks archives into its last operand.
        const target = operands.slice(1).at(-1);
        if (call.platform === "win32" && call.name !== "unexpand" && target) writeTree(target, call);
      },
    }),
  pr: () => reader("-# -h= --header= -l= --length= -o= --indent= -w= --width= -W= -D= -N= -e=? -i=? -n=? -s=? -S=?"),
  column: () =>
    reader(`-c= --output-width= -s= --separator= -o= --output-separator= -N= --table-columns= -R= --table-right=
      -H= -O= -T= -W= -E= -l=`),
  look: () => loose({ inert: "-t=", operands: [text, read] }),
};
