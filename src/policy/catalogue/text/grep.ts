import {
  excluding,
  type Family,
  flag,
  holding,
  known,
  lineTest,
  load,
  loose,
  type Program,
  secretsSought,
  textOf,
} from "../core/index.ts";
import { archiveIn } from "../files/extraction.ts";
import { reportSearch, type Search } from "./search.ts";

const grep = (unpacks: boolean): Program =>
  loose({
    inert: `-m= --max-count= -D= --devices= --binary-files= --include-dir= --group-separator=
      --color=? --colour=?`,
    options: {
      "-e --regexp=": flag,
      "-f --file=": load,
      "--exclude-from=": load,
      "--include=": flag,
      "--exclude=": flag,
      "--exclude-dir=": flag,
      "-r -R --recursive --dereference-recursive": flag,
      "-d --directories=": flag,
      "-q --quiet --silent": flag,
      "-l --files-with-matches": flag,
      "-L --files-without-match": flag,
      "-c --count": flag,
      "-i -y --ignore-case": flag,
      "-n --line-number": flag,
      "-H --with-filename": flag,
      "-h --no-filename": flag,
      "-o --only-matching": flag,
      "-b --byte-offset": flag,
      "-v --invert-match": flag,
      "-z --null-data": flag,
      "-E --extended-regexp -P --perl-regexp": flag,
      "-F --fixed-strings": flag,
      "-w --word-regexp -x --line-regexp": flag,
      "-# -T --initial-tab": flag,
      "-A -B -C --after-context --before-context --context --label=": flag,
    },
    refine(args, call) {
      const directories = args.value("-d");
      const recursive =
        args.has("-r") || call.name === "rgrep" || (!!directories && "recurse".startsWith(textOf(directories) ?? ""));
      const operands = args.operands.slice(args.has("-e", "-f") ? 0 : 1);
      // If --exclude comes first, files that match no pattern are searched too.
      const firstFilter = args.given.find(({ names }) => /^--(?:include|exclude)$/.test(names[0] ?? ""));
      const output = (): Search["output"] => {
        if (args.has("-q")) return "nothing";
        if (args.has("-l", "-L")) return "names";
        if (args.has("-c")) return "counts";
        return args.has("-A", "-T") ? "other" : args.has("-o") ? "matches" : "lines";
      };
      const written = args.has("-f") ? [] : args.has("-e") ? args.values("-e") : args.operands.slice(0, 1);
      const patterns = args.has("-v", "-z", "-L") ? [] : written;
      const keeps = () => {
        const letter = /[ef](?=grep)/.exec(call.name)?.[0];
        const syntax = args.has("-F") || letter === "f" ? "fixed" : args.has("-E") || letter ? "extended" : "basic";
        // Fewer lines match a whole word, so more are left when those are dropped.
        const isUnsure = args.has("-z") || (args.has("-v") && args.has("-w"));
        return isUnsure
          ? undefined
          : lineTest(written, { syntax, ignoresCase: args.has("-i"), inverts: args.has("-v") });
      };
      const among = excluding({}, args.values("--exclude"), args.values("--exclude-dir"));
      const seeks = !args.has("-f") && secretsSought(patterns, args.has("-i"), among);
      if (unpacks && seeks && !args.has("-q", "-l", "-L", "-c")) {
        // After its archive, zipgrep takes the names of members.
        const archives = call.name === "zipgrep" ? operands.slice(0, 1) : operands;
        for (const archive of archives) call.printMembers(archiveIn(archive, call), operands.slice(archives.length));
      }
      reportSearch(call, {
        paths: operands.length === 0 && recursive ? [known(".")] : operands,
        recursive,
        names: firstFilter?.names[0] === "--include" ? args.values("--include") : [],
        output: output(),
        numbers: Number(args.has("-n")) + Number(args.has("-b")),
        patterns,
        keeps,
        filter: args.has("-l") ? holding(patterns, {}, args.values("--exclude", "--exclude-dir")) : undefined,
        seeks,
        withNames: args.has("-H") ? true : args.has("-h") ? false : undefined,
      });
    },
  });

export const greps: Family = {
  "grep egrep fgrep rgrep ggrep": () => grep(false),
  "zgrep zegrep zfgrep bzgrep bzegrep xzgrep xzegrep lzgrep zstdgrep zipgrep": () => grep(true),
};
