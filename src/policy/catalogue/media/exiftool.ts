import {
  basename,
  type Call,
  concat,
  dirname,
  dropPrefix,
  edit,
  isOneOf,
  joinPath,
  prefixOf,
  read,
  readTree,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { withExtension } from "./shapes.ts";

const EXIFTOOL_VALUE_OPTIONS =
  /^--?(?:d|dateformat|c|coordformat|x|exclude|ext\+?|extension\+?|charset|lang|api|sep|separator|i|ignore|fileorder\d?|userparam|echo\d?|csvdelim|listitem|wext|tagoutext|password|wm|writemode|globaltimeshift)$/;

/** `${TAG;CODE}` in a format or a tag's source, and a filter given with `-api`, are Perl. */
const PERL_CODE = /\$\{[^}]*;|^filterw?\^?=/i;
/** The parts of a condition that only compares tags: names, plain strings and patterns, numbers and operators. */
const COMPARISON =
  /\$[\w:#-]+|'[^'\\]*'|"[^"\\{[]*"|[=!]~\s*\/(?:[^/\\{[]|\[[\w-]*\]|\\.)*\/i?|\b(?:eq|ne|[lg][te]|and|or|not|defined)\b|[\d\s.()!=]|[<>]=?(?=\s*[\d$])|&&|\|\|/g;

const HARMLESS_VALUES = "-use=mwg -config= -srcfile=@";

/** Each part between two `-execute` is a command of its own, with the arguments after `-common_args` added. */
export function exiftool(argv: readonly Value[], call: Call): void {
  if (argv.some((word) => PERL_CODE.test(textOf(word) ?? ""))) call.act("unreadable", "exiftool is given Perl code");
  const commonAt = argv.findIndex((word) => /^-common_args$/i.test(prefixOf(word)));
  const commands: Value[][] = [[]];
  for (const word of commonAt < 0 ? argv : argv.slice(0, commonAt)) {
    if (/^-execute\d*$/i.test(prefixOf(word))) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  for (const own of commands) oneCommand(commonAt < 0 ? own : [...own, ...argv.slice(commonAt + 1)], call);
}

/** `-TAG` shows a tag. `-TAG=value` and `-TAG<source` write one, and the tags FileName and Directory move the file. */
function oneCommand(argv: readonly Value[], call: Call): void {
  const files: Value[] = [];
  const places: (readonly [tag: string, place: Value])[] = [];
  let writes = false;
  let copies = false;
  let sidecar: string | undefined;
  for (let index = 0; index < argv.length; index++) {
    const word = argv[index] as Value;
    const option = prefixOf(word).toLowerCase();
    const destination = /^-(?:filename|directory|hardlink|symlink)([=<])/.exec(option);
    if (!option.startsWith("-") || option === "-") files.push(word);
    else if (EXIFTOOL_VALUE_OPTIONS.test(option)) index++;
    else if (/^-(?:p-?|printformat|file\d+|efile\d*!?)$/.test(option)) {
      const file = argv[++index];
      if (file && option.startsWith("-e")) write(file, call);
      else if (file && call.exists(file)) read(file, call);
    } else if (/^-(?:@|config|if\d?|stay_open|use|srcfile)$/.test(option)) {
      // These take more arguments, other files or Perl code. A plain comparison of tags is none of them.
      const value = textOf(argv[++index]) ?? "?";
      const isPlain = option.startsWith("-if")
        ? value.replace(COMPARISON, "") === ""
        : isOneOf(`${option}=${value.toLowerCase()}`, HARMLESS_VALUES);
      if (!isPlain) call.act("unreadable", `exiftool ${option} gives it code or arguments that are not read`);
    } else if (/^-(?:o|out|(?:w|textout|tagout)[+!]{0,2})$/.test(option)) {
      copies ||= option.startsWith("-o");
      const target = argv[++index];
      if (target && (copies || /[%/]/.test(prefixOf(target)))) write(target, call);
      else sidecar = textOf(target)?.replace(/^\.?/, ".") ?? ".txt";
    } else if (/^-(?:tagsfromfile|geotag)$/.test(option)) {
      writes = true;
      const source = argv[++index];
      if (source) read(source, call);
    } else if (/[=<>]|^-(?:delete|restore)_original/.test(option)) writes = true;
    const imported = /^-(?:[\w:#-]+\+?<|(?:csv|j|json)\+?)=/.exec(option)?.[0];
    if (imported) read(dropPrefix(word, imported.length), call);
    if (destination?.[1] === "=") places.push([option, dropPrefix(word, destination[0].length)]);
    else if (destination) writeDatedNames(argv, call);
  }
  const keepsOriginal = places.length === 0 && !argv.some((word) => /^-\w+_original/i.test(prefixOf(word)));
  for (const file of files) {
    const isFolder = call.isDirectory(file);
    const inPlace = writes && !copies;
    if (inPlace) (isFolder ? writeTree : edit)(file, call);
    else (isFolder ? readTree : read)(file, call);
    if (inPlace && keepsOriginal && !isFolder) call.write(concat(file, "_original"), { mode: "create" });
    if (sidecar) (isFolder ? writeTree : write)(isFolder ? file : withExtension(file, sidecar), call);
    for (const [tag, place] of places) {
      if (isFolder || copies || /^-\w+link/.test(tag)) write(place, call);
      else call.copy(file, tag.startsWith("-directory") ? joinPath(place, basename(file)) : place, { move: true });
    }
  }
}

/** A name taken from a date tag follows the `-d` format, which may hold folders. */
function writeDatedNames(argv: readonly Value[], call: Call): void {
  const format = argv.find((_word, index) => /^-(?:d|dateformat)$/i.test(textOf(argv[index - 1]) ?? ""));
  if (format && textOf(format)?.includes("/") !== false) writeTree(dirname(format), call);
}
