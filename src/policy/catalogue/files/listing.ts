import {
  ANY_NAME,
  type Call,
  countedLines,
  type Family,
  flag,
  generated,
  lineStream,
  linesStream,
  lineWithFields,
  load,
  loose,
  NUMBER,
  only,
  type Program,
  program,
  read,
  textOf,
  type Value,
  VISIBLE_NAME,
  write,
} from "../core/index.ts";
import { isSpelledAsDirectory } from "./targets.ts";

/** ls prints a file as it was named, and the entries of a folder without the folder. */
function namesListed(operand: Value, entry: Value, call: Call): Value[] {
  if (isSpelledAsDirectory(operand) || call.isDirectory(operand)) return [entry];
  return operand.kind === "known" || call.isLocal(".") ? [operand] : [operand, entry];
}

const matchesSomething = (word: Value, call: Call): boolean =>
  word.kind === "glob" && word.several === true && !word.optional && call.matches(word.pattern).length > 0;

const ls = (): Program =>
  loose({
    inert: `-I= --ignore= --hide= -w= --width= --tabsize= --block-size= --sort= --time= --time-style=
      --indicator-style=`,
    options: {
      "-d --directory": flag,
      "-A --almost-all": flag,
      // These print more than one bare name on each line. `-a` adds `..`.
      "-l -g -o -n -s -i -a -f -R -m -C -x -Q -Z --all --recursive --size --inode --full-time": flag,
      "--format --quoting-style=": flag,
    },
    refine(args, call) {
      if (args.has("-l", "--format")) return;
      const entry = args.has("-A") ? ANY_NAME : VISIBLE_NAME;
      const [pattern, other] = args.operands;
      if (args.has("-d") && pattern && !other && matchesSomething(pattern, call))
        call.print(countedLines(pattern, "some"));
      else if (args.has("-d")) {
        if (args.operands.length > 0) call.print(linesStream(args.operands));
      } else if (args.operands.length === 0) call.print(linesStream([entry]));
      else call.print(linesStream(args.operands.flatMap((operand) => namesListed(operand, entry, call))));
    },
  });

const tree = (): Program =>
  program({
    inert: `-a -d -l -f -x -q -N -Q -p -u -g -s -h -D -F -v -t -c -U -r -i -A -S -n -C -X -J -L= -P= -I= -H= -T=
      --gitignore --gitfile= --ignore-case --matchdirs --metafirst --prune --info --infofile= --noreport --charset=
      --filelimit= --si --du --timefmt= --inodes --device --dirsfirst --filesfirst --sort= --nolinks
      --fflinks --condense --hyperlink --opt-toggle`,
    options: { "-o=": write, "-R": flag, "--fromfile --fromtabfile": flag },
    refine(args, call) {
      if (args.has("--fromfile")) for (const list of args.operands) if (textOf(list) !== ".") call.read(list);
      // With -R, tree writes a page into each folder.
      if (!args.has("-R")) return;
      for (const root of args.operands.length > 0 ? args.operands : ["."])
        call.write(root, { recursive: true, mode: "edit" });
    },
  });

const stat = (): Program =>
  loose({
    options: { "-c --format --printf=": flag, "-f=": flag },
    refine(args, call) {
      const format = textOf(args.value("-c") ?? args.value("-f"));
      if (/^%(?:[sabhiugXYZWzmc]|Lp)$/.test(format ?? "")) call.print(lineStream(NUMBER));
    },
  });

const du = (): Program =>
  loose({
    always: (call) => call.print(linesStream([lineWithFields("\t", NUMBER)])),
    options: { "-h --human-readable --si": flag, "--files0-from=": read },
    refine(args, call) {
      if (args.has("-h")) call.print(linesStream([lineWithFields("\t", generated("+([0-9.,A-Za-z])"))]));
    },
  });

export const listing: Family = {
  "ls gls": ls,
  "dir vdir eza exa lsd colorls": () => only(),
  tree: tree,
  "stat gstat": stat,
  du: du,
  // GNU's `du` on a Mac, and elsewhere a disk browser that can write a log and a report.
  gdu: () => ({ ...du(), options: { ...du().options, "-o --output-file -l --log-file=": write } }),
  "df gdf duf dust": () => only(),
  ncdu: () => ({
    inert: "-0 -1 -2 -e -q -r -x -L --si --color= --exclude= --exclude-caches --exclude-kernfs --one-file-system",
    options: { "-o -O=": write, "-f -X --exclude-from=": load },
  }),
  file: () =>
    loose({
      inert: "-e= --exclude= -F= --separator= -P= --parameter=",
      options: {
        // Their lines come back in the output.
        "-f --files-from -m --magic-file=": read,
        "-C --compile": (call) => call.write(generated("*.mgc")),
      },
    }),
  "readlink greadlink": () =>
    loose({
      options: { "-f -e -m --canonicalize --canonicalize-existing --canonicalize-missing": flag },
      refine(args, call) {
        if (args.has("-f")) call.run(["realpath", "--", ...args.operands]);
      },
    }),
  "locate mlocate plocate glocate": () => only(),
  "lsattr getfacl getfattr namei pathchk filefrag": () => only(),
  sync: () => only(),
};
