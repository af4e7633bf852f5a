import {
  type Call,
  dropPrefix,
  edit,
  type Family,
  isDash,
  isOneOf,
  prefixOf,
  read,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";
import { isUrl } from "../remote/index.ts";
import { withExtension, writeNumbered } from "./shapes.ts";

/** With a dash, every other option takes a value. */
const SWITCHES = `adjoin antialias append auto-gamma auto-level auto-orient black-point-compensation clamp clip clut
  coalesce combine compare composite contrast deconstruct despeckle enhance equalize fft flatten flip flop hald-clut help
  identify ift magnify matte moments monitor monochrome mosaic negate normalize ping quiet regard-warnings render
  respect-parentheses reverse separate strip subimage-search synchronize taint transform transpose transverse trim
  unique unique-colors verbose version create-directories exit integral noop respect-parenthesis sort-pixels white-balance`;
/** With a plus, every other option takes none. */
const PLUS_WITH_VALUE = "write level level-colors noise opaque transparent profile set define sigmoidal-contrast smush";
const TWO_VALUES = "set annotate distort evaluate function morphology statistic sparse-color copy limit";
const FILE_VALUES =
  "profile mask clip-mask texture remap encipher decipher affinity cdl passphrase read read-mask write-mask";
/** A switch that is not listed must not hide one of these as its value. */
const TELLING = "-write +write -script -process -path -file -output-directory";

const GENERATED =
  /^(?:xc|canvas|label|caption|pango|gradient|radial-gradient|plasma|pattern|logo|rose|wizard|null|mpr)$/;

function valueCount(option: string): number {
  const among = (list: string) => isOneOf(option.slice(1), list);
  if (option === "+distort") return 2;
  if (option.startsWith("+")) return among(PLUS_WITH_VALUE) ? 1 : 0;
  return among(SWITCHES) || option.startsWith("--") ? 0 : among(TWO_VALUES) ? 2 : 1;
}

/** `png:out.dat` names a format and a file. */
function splitFormat(image: Value): readonly [format: string, file: Value] {
  let [format, file] = ["", image];
  for (let match = formatOf(file); match !== undefined && !isUrl(file); match = formatOf(file)) {
    [format, file] = [match.toLowerCase(), dropPrefix(file, match.length + 1)];
    if (GENERATED.test(format) || format === "msl" || format === "ephemeral") break;
  }
  return [format, file];
}

const formatOf = (image: Value): string | undefined => /^([a-z][a-z\d-]{1,20}):/i.exec(prefixOf(image))?.[1];
const namesNoFile = (file: Value): boolean => isDash(file) || textOf(file) === "";

/** Text that starts with `@` comes from a file. */
function readIfIndirect(value: Value, call: Call): void {
  if (prefixOf(value).startsWith("@")) read(dropPrefix(value, 1), call);
}

function readImage(image: Value, call: Call): void {
  const [format, file] = splitFormat(image);
  if (format === "msl" || prefixOf(file).startsWith("|")) call.act("unreadable", `${call.name} runs a script`);
  else if (format === "ephemeral") call.delete(file);
  else if (GENERATED.test(format) || prefixOf(file).startsWith("@")) readIfIndirect(file, call);
  else if (isUrl(file)) call.request(file);
  else if (!namesNoFile(file)) call.read(textOf(file)?.replace(/\[[^[\]]*\]$/, "") ?? file);
}

function writeImage(image: Value, call: Call): void {
  const [format, file] = splitFormat(image);
  if (prefixOf(file).startsWith("|")) call.shell(dropPrefix(file, 1), { detached: true });
  else if (!GENERATED.test(format) && !namesNoFile(file)) writeNumbered(file, call);
}

interface Scanned {
  readonly images: readonly Value[];
  readonly settings: ReadonlyMap<string, Value>;
}

/** Reports what the options do, and returns the images. */
function scan(argv: readonly Value[], call: Call): Scanned {
  const images: Value[] = [];
  const settings = new Map<string, Value>();
  for (let index = 0; index < argv.length; index++) {
    const word = argv[index] as Value;
    const option = textOf(word) ?? "";
    if (word.kind === "unknown" && word.splits) {
      call.act("unreadable", `an argument of ${call.name} is known only at run time and could be an option`);
    }
    if (!/^[-+]-?[a-z]/i.test(option)) {
      if (option !== "(" && option !== ")") images.push(word);
      continue;
    }
    const name = option.slice(1);
    for (const value of argv.slice(index + 1, index + 1 + valueCount(option))) {
      if (isOneOf(value, TELLING)) break;
      index++;
      settings.set(name === "output-directory" ? "path" : name, value);
      if (name === "write" || name === "file") writeImage(value, call);
      else if (name === "script" || name === "process") call.act("unreadable", `${call.name} runs a script`);
      else if (option.startsWith("-") && isOneOf(name, FILE_VALUES)) readImage(value, call);
      else readIfIndirect(value, call);
    }
  }
  return { images, settings };
}

function identify(argv: readonly Value[], call: Call): void {
  for (const image of scan(argv, call).images) readImage(image, call);
}

/** The last word is the output, whatever comes before it. */
function convert(argv: readonly Value[], call: Call): void {
  const output = argv.at(-1);
  if (!output || argv.length === 1 || textOf(argv.at(-2)) === "-list" || textOf(argv[0]) === "-script") {
    identify(argv, call);
    return;
  }
  identify(argv.slice(0, -1), call);
  if (!/^-[a-z]/.test(textOf(output) ?? "")) writeImage(output, call);
}

function mogrify(argv: readonly Value[], call: Call): void {
  const { images, settings } = scan(argv, call);
  const [folder, format] = [settings.get("path"), textOf(settings.get("format"))];
  if (folder) writeTree(folder, call);
  for (const image of images) {
    if (folder || format) readImage(image, call);
    if (folder) continue;
    if (format) write(withExtension(image, `.${format}`), call);
    else edit(splitFormat(image)[1], call);
  }
}

function magick(argv: readonly Value[], call: Call): void {
  const [tool, rest] = [textOf(argv[0]) ?? "", argv.slice(1)];
  if (tool === "identify" || tool === "display" || tool === "version") identify(rest, call);
  else if (tool === "mogrify") mogrify(rest, call);
  else if (tool === "time") magick(rest, call);
  else if (tool === "conjure" || tool === "benchmark" || tool === "batch")
    call.act("unreadable", `${call.name} runs a script`);
  else convert(/^(?:convert|composite|montage|compare|import|stream)$/.test(tool) ? rest : argv, call);
}

export const imageMagick: Family = {
  "magick gm": () => ({ parse: magick }),
  "convert composite montage compare": () => ({ parse: convert }),
  identify: () => ({ parse: identify }),
  mogrify: () => ({ parse: mogrify }),
};
