import {
  generated,
  joinPath,
  known,
  type Stream,
  textOf,
  UNKNOWN,
  under,
  type Value,
} from "../../../catalogue/core/index.ts";
import { onSelf, prints, same } from "../collections.ts";
import {
  anyOf,
  DATA,
  type Datum,
  environment,
  library,
  listOf,
  literalOf,
  mayBeOn,
  plain,
  someOf,
  taintOf,
  valuesOf,
} from "../datum.ts";
import type { Handler, Handlers } from "../dialect.ts";
import {
  closes,
  linkFile,
  links,
  makesFolder,
  opens,
  readContents,
  readFile,
  reads,
  removes,
  removesTree,
  saves,
  transfers,
  truncatesHandle,
  writeFile,
  writes,
  writeToHandle,
} from "../files.ts";
import {
  absolutePath,
  changeFolder,
  homeExpanded,
  joined,
  matchesOf,
  parentPath,
  pathInFolder,
  SOME_NAME,
  stemOf,
} from "../paths.ts";
import type { Site } from "../site.ts";
import { concatenate, joinPaths, mapText } from "../text.ts";

/** The methods and functions with which data and model libraries write to a path. */
const SAVING =
  /^(?:save\w*|to_(?:csv|json|parquet|excel|pickle|html|feather|hdf|netcdf|file)|write_\w+|tofile|imwrite|imsave|dump)$/;

/** `os.walk` gives the folder itself and those below it, each with names. */
export const walks: Handler = (site) =>
  someOf(listOf([site.arg(0, "top"), someOf(plain(SOME_NAME)), someOf(plain(SOME_NAME))]));

const makesTemporary: Handler = (site) => {
  const folder = site.keywords.get("dir") ?? plain(site.call.temp());
  const path = mapText(folder, (value) => joinPath(value, generated("tmp+([a-z0-9_])")));
  writeFile(path, site.call, { mode: "create" });
  if (site.lastName === "mkstemp") return listOf([DATA, path]);
  return /^(?:mkdtemp|mktemp|TemporaryDirectory)$/.test(site.lastName) ? path : DATA;
};

const opensDescriptor: Handler = (site) => {
  site.findings.unproven();
  const flags = JSON.stringify(site.given.node?.args[1] ?? "");
  if (/O_(?:WRONLY|RDWR|CREAT|TRUNC)/.test(flags)) writeFile(site.arg(0), site.call, { mode: "edit" });
  else readFile(site.arg(0), site.call);
};

const loadsVariables: Handler = (site) => {
  for (const path of valuesOf(site.optional(0, "dotenv_path") ?? plain(".env"))) site.call.read(path, { use: "load" });
  return environment(false);
};

const dumps: Handler = (site) => {
  site.findings.show([site.arg(0)]);
  if (site.name === "yaml.dump") return undefined;
  return DATA;
};

export const fileFunctions = (): Handlers => ({
  "open io.open io.FileIO codecs.open gzip.open bz2.open lzma.open tarfile.open zipfile.ZipFile": opens,
  "fileinput.input"(site) {
    const paths = site.optional(0, "files");
    site.trust(1, "inplace", "openhook");
    if (!paths || site.keywords.has("openhook")) site.findings.unproven();
    const files = paths?.kind === "list" ? anyOf(paths.items) : (paths ?? DATA);
    if (mayBeOn(site.optional(1, "inplace"))) writeFile(files, site.call, { mode: "edit" });
    return readFile(files, site.call);
  },
  "os.open": opensDescriptor,
  "pathlib.Path": joined,
  "os.scandir": (site) => someOf(pathInFolder(site.args[0] ?? plain("."))),
  "os.chdir contextlib.chdir": changeFolder,
  "os.remove os.unlink os.rmdir os.removedirs": removes,
  "shutil.rmtree": removesTree,
  "os.mkdir os.makedirs": makesFolder,
  "os.rename os.renames os.replace": transfers({ move: true }),
  "shutil.move": transfers({ move: true, intoFolder: true }),
  "shutil.copy shutil.copy2": transfers({ intoFolder: true }),
  "shutil.copyfile os.link": transfers({}),
  "shutil.copytree": transfers({ recursive: true }),
  "os.symlink": links,
  "os.chmod os.chown os.lchown shutil.chown": writes({ mode: "permissions" }),
  "os.truncate": writes({ discards: true }),
  "os.utime os.mkfifo": writes({ mode: "create" }),
  "shutil.unpack_archive": (site) => extract(site, site.optional(1, "extract_dir"), valuesOf(site.arg(0, "filename"))),
  "shutil.make_archive"(site) {
    writeFile(concatenate([site.arg(0, "base_name"), plain("."), site.arg(1, "format")]), site.call);
    for (const root of valuesOf(site.optional(2, "root_dir") ?? plain(".")))
      site.call.read(root, { recursive: true, use: "load" });
  },
  [`tempfile.mkdtemp tempfile.mkstemp tempfile.mktemp tempfile.TemporaryDirectory tempfile.TemporaryFile
    tempfile.NamedTemporaryFile`]: makesTemporary,
  "json.dump yaml.dump": dumps,
  "dotenv.load_dotenv dotenv.dotenv_values": loadsVariables,
  [`pandas.read_table pandas.read_csv pandas.read_json pandas.read_parquet pandas.read_excel numpy.loadtxt numpy.genfromtxt
    numpy.fromfile toml.load xml.etree.ElementTree.parse PIL.Image.open`]: reads,
  "numpy.load"(site) {
    if (site.args.length > 1 || site.given.uncertain || [...site.keywords.values()].some(mayBeOn))
      site.findings.unproven();
    return reads(site);
  },
  "importlib.util.find_spec"(site) {
    // Finding a submodule imports its package, and the result holds a loader.
    if (literalOf(site.arg(0))?.includes(".") !== false) site.findings.unproven();
    return library("importlib.spec");
  },
});

function extract(site: Site, folder: Datum | undefined, [path, other] = taintOf([site.self])?.files ?? []): void {
  const archive: Stream =
    path && !other
      ? { kind: "file", path: site.call.absolute(path) }
      : { kind: "unknown", origin: { download: taintOf([site.self])?.download } };
  writeFile(folder ?? plain("."), site.call, { recursive: true, mode: "edit", unpacks: { archive } });
}

/** Whether the receiver is surely a path, rather than any object with a method of that name. */
const isPath = (self: Datum): boolean =>
  valuesOf(self).every((value) => value.kind !== "unknown" || value.prefix !== "" || value.suffix !== "");

const onPath =
  (handler: Handler): Handler =>
  (site) =>
    isPath(site.self) ? handler(site.withSelfFirst()) : site.findings.unproven();

function replaceText(site: Site): Datum {
  const [old, replacement] = site.args.map(literalOf);
  return mapText(site.self, (value): Value => {
    if (value.kind !== "known" || !old || replacement === undefined || site.args.length > 2) return UNKNOWN;
    const length = value.text.length * Math.max(1, replacement.length / old.length);
    return length > 65_536 ? UNKNOWN : { ...value, text: value.text.split(old).join(replacement) };
  });
}

const globsBelow =
  (pattern: (text: string) => string): Handler =>
  (site) => {
    const text = literalOf(site.arg(0, "pattern"));
    const names = text === undefined ? under(".", "…") : matchesOf(known(pattern(text)));
    return someOf(mapText(site.self, (folder) => (textOf(folder) === "." ? names : joinPath(folder, names))));
  };

export const fileMethods = (): Handlers => ({
  "read_text read_bytes": (site) => readContents(site.self, site),
  "write_text write_bytes": onPath(saves(false)),
  open: onPath(opens),
  close: closes,
  truncate: truncatesHandle,
  "unlink rmdir": onPath(removes),
  mkdir: onPath(makesFolder),
  touch: onPath(writes({ mode: "create" })),
  "chmod lchmod": onPath(writes({ mode: "permissions" })),
  // A data frame's `rename` takes keywords, and a path's takes a target.
  rename: (site) => (site.keywords.has("columns") ? undefined : onPath(transfers({ move: true }))(site)),
  symlink_to: onPath((site) => linkFile(site.arg(1), site.self, site.call)),
  // A string's `replace` takes two arguments and a date's takes keywords, while a path's takes one target.
  replace(site) {
    const moves = site.args.length === 1 || site.keywords.has("target") || site.given.uncertain;
    return moves ? onPath(transfers({ move: true }))(site) : replaceText(site);
  },
  "resolve absolute": onSelf(absolutePath),
  as_posix: same,
  expanduser: onSelf(homeExpanded),
  joinpath: onSelf(joined),
  with_name: (site) => joinPaths([onSelf(parentPath)(site) || DATA, site.arg(0)]),
  with_suffix: (site) => concatenate([onSelf(stemOf)(site) || DATA, site.arg(0)]),
  iterdir: (site) => someOf(pathInFolder(site.self)),
  glob: globsBelow((text) => text),
  rglob: globsBelow((text) => `**/${text}`),
  // `ConfigParser.read` takes a path, and a file's `read` takes a size.
  read: (site) => (/[./]/.test(literalOf(site.args[0]) ?? "") ? reads(site) : undefined),
  // An element tree's `write` takes a path, so only files that are known to be open are harmless.
  write: (site) => (site.self.kind === "plain" && site.self.output ? writeToHandle(site) : writesElsewhere(site)),
  "writelines writerow writerows writeheader": prints,
  extractall: (site) => extract(site, site.optional(0, "path")),
  extract: (site) => (site.args.length > 1 ? extract(site, site.args[1]) : site.findings.unproven()),
});

function writesElsewhere(site: Site): void {
  site.findings.show(site.args);
  site.findings.unproven();
}

/** An unknown `save`, `to_csv` or the like, with something that looks like a path. */
export function guessSave(site: Site): void {
  if (!SAVING.test(site.lastName)) return;
  const looksLikePath = (value: Value) => /^(?:\.{0,2}\/[\w.]|[\w./-]{1,200}\.\w{1,12}$)/.test(textOf(value) ?? "");
  const path = [...site.args.slice(0, 2), ...site.keywords.values()].find((arg) => valuesOf(arg).every(looksLikePath));
  if (path) writeFile(path, site.call);
}
