import {
  basename,
  type Call,
  concat,
  dirname,
  dropPrefix,
  edit,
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
  /^--?(?:d|dateformat|c|p|x|ext\+?|extension|charset|lang|api|sep|i|fileorder\d?|userparam|echo\d?)$/;

/** `-TAG` shows a tag. `-TAG=value` and `-TAG<source` write one, and the tags FileName and Directory move the file. */
export function exiftool(argv: readonly Value[], call: Call): void {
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
    else if (/^-(?:@|config|if\d?|stay_open)$/.test(option)) {
      // These take more arguments or Perl code. A plain comparison of tags is neither.
      const value = textOf(argv[++index]) ?? "(";
      if (!option.startsWith("-if") || /[`(;{]|\b(?:system|exec|unlink|qx|open|eval|do|require)\b/.test(value)) {
        call.act("unreadable", `exiftool ${option} gives it code or arguments that are not read`);
      }
    } else if (/^-(?:o|out|w[+!]{0,2}|textout|tagout)$/.test(option)) {
      copies ||= option.startsWith("-o");
      const target = argv[++index];
      if (target && (copies || /[%/]/.test(prefixOf(target)))) write(target, call);
      else sidecar = textOf(target)?.replace(/^\.?/, ".") ?? ".txt";
    } else if (/^-(?:tagsfromfile|geotag)$/.test(option)) {
      writes = true;
      const source = argv[++index];
      if (source) read(source, call);
    } else if (/[=<>]|^-(?:delete|restore)_original/.test(option)) writes = true;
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
