import {
  type Arguments,
  type Call,
  dirname,
  known,
  loose,
  type Program,
  prefixOf,
  program,
  type Value,
} from "../../catalogue/core/index.ts";
import { entryOf, fileOf, filesIn, isFolder, landing, mayBeFolder } from "../../catalogue/windows/file-names.ts";

const filesOf = ({ operands }: Arguments, call: Call): Value[] => operands.map((word) => fileOf(word, call));

/** A wildcard, or several sources, go into a folder if there is one, and are otherwise joined into one file. */
function transfer(sources: readonly Value[], target: Value, move: boolean, call: Call): void {
  for (const source of sources) {
    // `move` makes no folder, so files that are on disk land on one name.
    const isGlob = source.kind === "glob" && !(move && target.kind === "known" && call.matches(source.pattern)[0]);
    const isInto = isFolder(target, call) || (isGlob && mayBeFolder(target, call));
    call.copy(source, isInto ? landing(source, target) : target, { move });
  }
}

/** In `copy a+b c` the plus signs join the sources. */
const withoutPluses = (word: Value): Value[] =>
  word.kind === "known"
    ? word.text
        .split("+")
        .filter(Boolean)
        .map((text) => ({ ...word, text }))
    : [word];

const copy = (): Program =>
  program({
    switches: "/a /b /d /v /n /y /-y /z /l",
    refine({ operands }, call) {
      const last = operands.at(-1);
      const hasTarget =
        operands.length > 1 &&
        !/\+$/.test(prefixOf(operands.at(-2) ?? known(""))) &&
        !prefixOf(last ?? known("")).startsWith("+");
      const sources = (hasTarget ? operands.slice(0, -1) : operands)
        .flatMap(withoutPluses)
        .map((word) => fileOf(word, call));
      const [first] = sources;
      if (!first) return;
      const files = sources.flatMap((source) => (isFolder(source, call) ? filesIn(source, false, call) : source));
      // Without a target, joined files are added to the first.
      transfer(files, hasTarget && last ? fileOf(last, call) : sources.length > 1 ? first : known("."), false, call);
    },
  });

const showing = (switches: string, firstFile = 0): Program =>
  loose({
    switches,
    refine(args, call) {
      for (const file of filesOf(args, call).slice(firstFile)) call.read(file);
      for (const output of args.values("/o", "/output")) call.write(fileOf(output, call));
    },
  });

/** The commands that work on files: cmd's own, and the Windows programs that share a name with a POSIX one. */
export const fileCommands = (): Readonly<Record<string, Program>> => ({
  "del erase": program({
    switches: "/p /f /s /q /a /ar /ah /as /aa /ai /al /a-r /a-h /a-s /a-a /a-i /a-l",
    refine(args, call) {
      for (const file of filesOf(args, call).flatMap((path) => filesIn(path, args.has("/s"), call))) call.delete(file);
    },
  }),
  "rd rmdir": program({
    switches: "/s /q",
    refine(args, call) {
      // It removes a junction or a link, and not what that leads to.
      for (const folder of filesOf(args, call)) call.delete(entryOf(folder), { recursive: args.has("/s") });
    },
  }),
  "md mkdir": {
    parse(argv, call) {
      for (const folder of argv) call.makeDirectory(fileOf(folder, call), { isBare: true });
    },
  },
  copy: copy(),
  move: program({
    switches: "/y /-y",
    refine(args, call) {
      const files = filesOf(args, call);
      const target = files.length > 1 ? files.pop() : undefined;
      transfer(files.map(entryOf), target ?? known("."), true, call);
    },
  }),
  "ren rename": {
    parse(argv, call) {
      const [source, name] = argv.map((word) => fileOf(word, call));
      if (source && name)
        call.copy(source, name.kind === "unknown" ? name : landing(name, dirname(source)), { move: true });
    },
  },
  mklink: program({
    switches: "/d /h /j",
    refine(args, call) {
      const [link, target] = filesOf(args, call);
      // The target of a junction or a hard link starts at the working directory, not at the link.
      if (link && target) call.symlink(args.has("/h", "/j") ? call.absolute(target) : target, link);
    },
  }),
  "type more": showing(""),
  find: showing("/v /c /n /i /off /offline", 1),
  sort: showing("/r /o= /output= /t= /temporary= /l= /locale= /m= /memory= /rec="),
  "dir tree where timeout choice": { parse() {} },
});
