import {
  type Call,
  concat,
  display,
  dropPrefix,
  edit,
  excludingPaths,
  type Family,
  flag,
  generated,
  isDash,
  isOneOf,
  joinPath,
  known,
  load,
  loose,
  NUMBER,
  type Program,
  prefixOf,
  program,
  read,
  shellCode,
  textOf,
  UNKNOWN,
  type Value,
  write,
} from "../core/index.ts";
import { listedPaths } from "../text/input.ts";
import { archiveIn, extractInto, fillArchive, pack } from "./extraction.ts";

const STDIN = known("-");

/** The patterns after zip's `-x` and `-i` run up to the next option. Each is given an option of its own. */
function withPatternLists(options: Program): Program {
  return {
    ...options,
    parse(argv, call, usual) {
      let list: Value | undefined;
      const spelled = argv.flatMap((word) => {
        if (!prefixOf(word).startsWith("-")) return list ? [list, word] : [word];
        list = /^(?:-[xi]|--(?:ex|in)clude)$/.test(textOf(word) ?? "") ? word : undefined;
        return list ? [] : [word];
      });
      usual(spelled, call);
    },
  };
}

/** Archivers add their extension to a name that has none. */
const withExtension = (name: Value, extension: string): Value =>
  name.kind === "known" && !isDash(name) && !/\.\w+$|^\/dev\//.test(name.text) ? concat(name, extension) : name;

const zip = (): Program =>
  program({
    help: "-h -h2 -v -L",
    inert: `-# -A -c -D -e -g -j -J -k -l -ll -o -q -v -X -y -z -db -dc -dd -dg -nw -ws --quiet
      --verbose --grow --junk-paths --symlinks --encrypt --no-dir-entries --no-extra
      -n= -P= --password= -s= -t= -tt= -Z= --compression-method=`,
    options: {
      "-x --exclude=": flag,
      "-i --include=": flag,
      "-r --recurse-paths": flag,
      "-R --recurse-patterns": flag,
      "-m --move": flag,
      "-d --delete": flag,
      "-@ --names-stdin": flag,
      "-sf --show-files": flag,
      "-T --test": flag,
      "-u -f -F -FF -FS --update --freshen --filesync": flag,
      "-O --out --output-file=": (name, call) => write(withExtension(name, ".zip"), call),
      "-lf --logfile-path=": (name, call) => write(textOf(name)?.endsWith(".log") ? name : concat(name, ".log"), call),
      "-b --temp-path=": (folder, call) => call.write(joinPath(folder, generated("zi*")), { mode: "create" }),
      "-TT --unzip-command=": shellCode,
    },
    refine(args, call) {
      const [name, ...named] = args.operands;
      if (!name) return;
      const archive = withExtension(name, ".zip");
      const onlyTests = args.has("-T") && args.given.length === 1 && named.length === 0;
      (onlyTests || args.has("-sf", "-O") ? load : edit)(archive, call);
      if (args.has("-d", "-sf")) return;
      const paths = args.has("-R") ? [known(".")] : [...named, ...(args.has("-@") ? listedPaths(STDIN, call) : [])];
      const files = paths.filter((path) => !isDash(path));
      const isListed = args.has("-i", "-R") || args.values("-x").some((pattern) => prefixOf(pattern).startsWith("@"));
      const how = {
        recursive: args.has("-r", "-R"),
        removes: args.has("-m"),
        into: isDash(archive) ? undefined : call.absolute(archive),
        filter: !isListed && excludingPaths(args.values("-x")),
      };
      fillArchive(archive, pack(files, how, call), call);
    },
  });

const unzip = (): Program =>
  program({
    help: "-h -hh",
    inert: "-1 -2 -a -b -B -C -D -f -K -L -M -n -q -u -U -V -X -P= -O= -I=",
    options: {
      "-W": flag,
      "-d=": flag,
      "-x=": flag,
      "-o": flag,
      "-l -t -v -z -Z": flag,
      "-p -c": flag,
      "-j": flag,
      "-:": flag,
    },
    refine(args, call) {
      const [archive, ...members] = args.operands;
      if (!archive) return;
      (args.has("-p") ? read : load)(archive, call);
      if (args.has("-p")) call.printMembers(archiveIn(archive, call), members, args.values("-x"));
      if (args.has("-l", "-p")) return;
      // Without `-o` it asks about each file, and takes its answers from standard input.
      const overwrites = args.has("-o") || call.stdin.kind !== "terminal";
      const strips = args.has("-j") ? Number.POSITIVE_INFINITY : 0;
      const unpacks = { archive: archiveIn(archive, call), strips, keepExisting: !overwrites };
      // A pattern is tried against the whole name, where a star also matches a slash.
      const patterns = args.has("-j", "-W") ? [] : args.values("-x").map(display);
      const excludes = patterns.map((pattern) => (/^\*[^/]*$/.test(pattern) ? pattern : `/${pattern}`));
      const folder = args.has("-:") ? UNKNOWN : (args.value("-d") ?? ".");
      extractInto(folder, args.has("-j") ? [] : members, call, unpacks, excludes);
    },
  });

const expandLists = (words: readonly Value[], call: Call): Value[] =>
  words.flatMap((word) => (prefixOf(word).startsWith("@") ? listedPaths(dropPrefix(word, 1), call) : [word]));

/** `-ir!name` adds a name, and `-i@list` a list of them. */
const includedBy = (value: Value): Value => dropPrefix(value, /^(?:r[-0]?)?!?/.exec(prefixOf(value))?.[0].length ?? 0);

/** 7-Zip and RAR share their commands: a letter, the archive, then the files. */
const letterArchiver = (): Program =>
  program({
    inert: "-y -r* -p* -t* -m* -b* -a* -s* -e* -hp* -o+ -o- -or -kb -c-",
    options: { "-x*": flag, "-o*": flag, "-so": flag, "-sdel -df": flag, "-spf*": flag, "-i*": flag, "-v*": flag },
    refine(args, call) {
      const [command, archive, ...rest] = args.operands;
      if (!command || !archive) return;
      const letter = textOf(command)?.toLowerCase() ?? "";
      const files = expandLists([...rest, ...args.values("-i*").map(includedBy)], call);
      if (/^(?:[ltvhib]|l[bt]|v[bt])$/.test(letter)) load(archive, call);
      else if (letter === "p" || (/^[xe]$/.test(letter) && args.has("-so"))) {
        read(archive, call);
        call.printMembers(archiveIn(archive, call), files);
      } else if (/^[xe]$/.test(letter)) {
        load(archive, call);
        const strips = letter === "e" ? Number.POSITIVE_INFINITY : 0;
        const directory = args.value("-o*") ?? (call.name.includes("rar") ? files.at(-1) : undefined) ?? ".";
        extractInto(args.has("-spf*") ? UNKNOWN : directory, [], call, { archive: archiveIn(archive, call), strips });
      } else if (/^(?:[aumfd]|rn)$/.test(letter)) {
        const named = withExtension(archive, call.name.includes("rar") ? ".rar" : ".7z");
        if (!args.has("-so")) edit(args.has("-v*") ? concat(named, ".", NUMBER) : named, call);
        const removes = letter === "m" || args.has("-sdel");
        const filter = excludingPaths(args.values("-x*").map(includedBy));
        const how = { recursive: true, removes, filter, into: call.absolute(named) };
        const packed = /^[aumf]$/.test(letter) ? pack(files.length > 0 ? files : [known(".")], how, call) : [];
        if (!args.has("-v*")) fillArchive(args.has("-so") ? undefined : named, packed, call);
      } else call.act(letter === "" ? "unreadable" : "unknown-program", `${call.name} ${letter}`);
    },
  });

const cpio = (): Program =>
  program({
    inert: `-0 -a -A -B -c -d -f -l -L -m -n -u -v -V --null --append --make-directories --link --dereference --quiet
      --preserve-modification-time --reset-access-time --unconditional --verbose --sparse --no-absolute-filenames
      --no-preserve-owner -C= -H= --format= -R= --owner= --block-size=`,
    options: {
      "-o --create": flag,
      "-i --extract": flag,
      "-p --pass-through": flag,
      "-t --list --to-stdout": flag,
      "-F -I -O --file=": flag,
      "-D --directory=": flag,
    },
    refine(args, call) {
      const there = call.at(args.value("-D") ?? ".");
      for (const archive of args.values("-F")) (args.has("-o") ? write : read)(archive, call);
      if (args.has("-o", "-p")) pack(listedPaths(STDIN, call), { recursive: false }, there);
      if (args.has("-p")) extractInto(args.operands[0] ?? ".", [], there);
      else if (args.has("-i") && !args.has("-t"))
        extractInto(".", [], there, { archive: archiveIn(args.value("-F"), call) });
    },
  });

function ar(argv: readonly Value[], call: Call): void {
  const isValue = (index: number) => isOneOf(argv[index - 1], "--output --target --plugin --record-libdeps");
  const words = argv.filter((word, index) => !prefixOf(word).startsWith("--") && !isValue(index));
  // The letters of the operation may be spread over several words.
  const end = Math.max(
    1,
    words.findIndex((word) => !prefixOf(word).startsWith("-")),
  );
  const letters = words
    .slice(0, end)
    .map((word) => textOf(word) ?? "?")
    .join("");
  const [archive, ...members] = words.slice(
    end + (/[abi]/.test(letters) ? 1 : 0) + (letters.match(/[Nl]/g)?.length ?? 0),
  );
  if (/[?M@]/.test(letters)) call.act("unreadable", "ar takes its operation from a file or a run-time value");
  for (const word of argv) if (prefixOf(word).startsWith("--plugin")) call.act("unknown-option", "ar --plugin");
  if (!archive) return;
  (letters.includes("p") ? read : /[tx]/.test(letters) ? load : edit)(archive, call);
  if (/[rq]/.test(letters)) pack(members, { recursive: false }, call);
  if (!letters.includes("x")) return;
  const output = argv.find((word) => prefixOf(word).startsWith("--output"));
  extractInto(
    !output ? "." : prefixOf(output).includes("=") ? dropPrefix(output, "--output=".length) : UNKNOWN,
    [],
    call,
  );
}

export const archives: Family = {
  zip: () => withPatternLists(zip()),
  unzip: () => withPatternLists(unzip()),
  "zipinfo lsar": () => loose({ operands: [load, flag] }),
  "7z 7za 7zr 7zz rar unrar": letterArchiver,
  unar: () =>
    program({
      singleDash: true,
      inert: "-f -r -s -d -D -q -force-overwrite -force-directory -no-directory -quiet -p= -password= -e= -encoding=",
      options: { "-o -output-directory=": flag },
      operands: [load, flag],
      refine: (args, call) => extractInto(args.value("-o") ?? ".", [], call),
    }),
  cpio: cpio,
  "ar llvm-ar gcc-ar": () => ({ parse: ar }),
};
