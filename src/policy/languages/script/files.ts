import {
  basename,
  type Call,
  concat,
  isNumeric,
  joinPath,
  patternOf,
  type ReadOptions,
  type Stream,
  sameValue,
  textOf,
  textStream,
  UNKNOWN,
  type Value,
  type WriteOptions,
} from "../../catalogue/core/index.ts";
import { anyOf, type Datum, isNothing, literalOf, optionsOf, plain, taintOf, valuesOf } from "./datum.ts";
import type { Handler } from "./dialect.ts";
import type { Findings } from "./findings.ts";
import { SOME_NAME } from "./paths.ts";
import type { Site } from "./site.ts";

/** The keywords under which libraries take the path that they work on. */
const PATH = ["file", "path", "name", "filename", "src", "fname", "filepath_or_buffer"];

/** An unknown path is only project code, unless it starts in a folder where any name would be out of bounds. */
export function bounded(path: Value, call: Call): Value {
  if (path.kind !== "unknown" || !/[^/]\//.test(path.prefix)) return path;
  const sample = concat(path.prefix, SOME_NAME);
  return call.isLocal(sample) ? path : { ...sample, origin: path.origin };
}

const targets = (paths: Datum, call: Call): Value[] => valuesOf(paths).map((path) => bounded(path, call));

export function inputOf({ stdin }: Call): Datum {
  const origin = stdin.origin ?? (stdin.kind === "text" ? stdin.value.origin : undefined);
  const files = stdin.kind === "file" ? [stdin.path] : undefined;
  return plain(UNKNOWN, { download: origin?.download, secret: origin?.secret !== undefined, files });
}

export function readFile(paths: Datum, call: Call, options?: ReadOptions): Datum {
  return anyOf(
    targets(paths, call).map((path) => {
      if (["0", "/dev/stdin"].includes(textOf(path) ?? "")) return inputOf(call);
      if (path.kind === "unknown") return plain(UNKNOWN, taintOf([paths]));
      call.read(path, options);
      return plain(UNKNOWN, { files: [call.absolute(path)] });
    }),
  );
}

/** A script on disk loads its settings. It shows a file only by printing what it read. */
export const readContents = (paths: Datum, { call, findings }: Site): Datum =>
  readFile(paths, call, { use: findings.setting.isOnDisk ? "load" : "show" });

function streamOf(contents: Datum): Stream {
  const text = literalOf(contents);
  if (text !== undefined) return textStream(text);
  return { kind: "unknown", origin: taintOf([contents])?.download ? { download: true } : undefined };
}

export function saveFile(paths: Datum, contents: Datum, findings: Findings, append = false): void {
  findings.show([contents]);
  for (const path of targets(paths, findings.call)) {
    if (!/^[12]$/.test(textOf(path) ?? "")) findings.call.save(path, streamOf(contents), { append });
  }
}

export function writeFile(paths: Datum, call: Call, options?: WriteOptions): void {
  for (const path of targets(paths, call)) call.write(path, options);
}

/** Opens a file with a mode such as `r`, `w+` or `ab`. */
export function openFile(site: Site, paths: Datum, mode: Datum | undefined): Datum {
  const modes =
    !mode || isNothing(mode) ? ["r"] : valuesOf(mode).map((one) => (isNumeric(one) ? undefined : textOf(one)));
  if (modes.includes(undefined)) site.findings.unproven();
  // What follows a colon or bar names the compression of an archive.
  const letters = modes.map((one) => one?.split(/[:|]/)[0] ?? "r").join("");
  const isRead = /r|a.?\+/.test(letters);
  // In `open(f, "w").write(open(f).read())`, the file is empty by the time it is read.
  if (isRead)
    site.findings.discardUnwritten((path) => valuesOf(paths).some((one) => sameValue(site.call.absolute(one), path)));
  const contents = isRead ? readContents(paths, site) : plain(UNKNOWN);
  if (!/[wax+]/.test(letters)) return contents;
  const replaces = /[wx]/.test(letters);
  return anyOf(
    targets(paths, site.call).map((path) => {
      if (/^[12]$/.test(textOf(path) ?? "")) return contents;
      site.call.write(path, { mode: replaces ? "replace" : "edit" });
      const output = path.kind === "unknown" ? undefined : { path: site.call.absolute(path), append: !replaces };
      if (output && letters.includes("w")) site.findings.emptied.push(output);
      return { ...plain(UNKNOWN, taintOf([contents])), output };
    }),
  );
}

/** The `write` of an open file or of standard output. Opening the file has been reported already. */
export const writeToHandle: Handler = (site) => {
  site.findings.show(site.args);
  for (const handle of optionsOf(site.self)) {
    if (handle.kind !== "plain" || !handle.output) continue;
    saveFile(plain(handle.output.path), site.arg(0), site.findings, handle.output.append);
    handle.output.append = true;
  }
};

/** A file that is opened for writing and only closed again is left empty. */
export const closes: Handler = ({ self, findings }) =>
  findings.discardUnwritten((path) => self.kind === "plain" && self.output?.path === path);

/** An open file's `truncate` empties it, unless something has been written or is written afterwards. */
export const truncatesHandle: Handler = ({ self, args, findings }) => {
  if (self.kind !== "plain" || !self.output) return findings.unproven();
  const { output } = self;
  if (args.length > 0 ? literalOf(args[0]) !== "0" : output.isWritten) return;
  output.isUsed = false;
  findings.emptied.push(output);
};

export const reads: Handler = (site) => readContents(site.arg(0, ...PATH), site);

export const opens: Handler = (site) => {
  site.trust(1, "mode");
  if (site.keywords.has("opener")) site.findings.unproven();
  return openFile(site, site.arg(0, ...PATH), site.optional(1, "mode"));
};

export const saves =
  (append: boolean): Handler =>
  (site) =>
    saveFile(site.arg(0), site.arg(1, "data"), site.findings, append);

export const writes =
  (options: WriteOptions): Handler =>
  (site) =>
    writeFile(site.arg(0, ...PATH), site.call, options);

export const makesFolder: Handler = (site) => {
  for (const path of targets(site.arg(0, ...PATH), site.call)) site.call.makeDirectory(path, { isBare: true });
};

/** With no condition around it, a loop over a folder's names reaches every one. */
function everyName(path: Value): Value {
  if (path.kind !== "glob" || !/(?:^|\/)…$/.test(path.pattern)) return path;
  return { ...path, pattern: `${patternOf(path).slice(0, -1)}*`, source: "search" };
}

export function removeFile(site: Site, recursive: boolean): void {
  for (const path of valuesOf(site.arg(0, ...PATH))) {
    site.call.delete(bounded(site.findings.conditions === 0 ? everyName(path) : path, site.call), { recursive });
  }
}

export const removes: Handler = (site) => removeFile(site, false);
export const removesTree: Handler = (site) => removeFile(site, true);

export interface Transfer {
  readonly move?: boolean;
  readonly recursive?: boolean;
  /** A target that is a folder receives the source under its own name. */
  readonly intoFolder?: boolean;
}

export function transferFile(source: Value, target: Value, { intoFolder, ...options }: Transfer, call: Call): void {
  const isFolder = intoFolder && (textOf(target)?.endsWith("/") || call.isDirectory(target));
  const name = source.kind === "unknown" ? SOME_NAME : basename(source);
  const recursive = options.recursive ?? (options.move && call.isDirectory(source));
  call.copy(source, isFolder ? joinPath(target, name) : target, { ...options, recursive });
}

export const transfers =
  (transfer: Transfer): Handler =>
  (site) => {
    const destination = site.arg(1, "dst", "target");
    for (const source of targets(site.arg(0, "src"), site.call)) {
      for (const target of targets(destination, site.call)) transferFile(source, target, transfer, site.call);
    }
    return destination;
  };

export function linkFile(target: Datum, paths: Datum, call: Call): void {
  for (const text of valuesOf(target)) for (const path of targets(paths, call)) call.symlink(text, path);
}

export const links: Handler = (site) => linkFile(site.arg(0, "src"), site.arg(1, "dst"), site.call);
