import {
  display,
  known,
  type Origin,
  type Place,
  type Stream,
  shapeOf,
  textOf,
  UNKNOWN,
  type Value,
  withOrigin,
} from "../effects/index.ts";
import type { Scope, Trail } from "./analysis.ts";
import { runningDelivered } from "./downloads.ts";
import { type Files, isLocal } from "./files.ts";
import { reportDependency, reportUnknown } from "./unknown-program.ts";

const STREAM_KINDS = new Set(["text", "lines", "file", "terminal"]);
export const isValue = (source: Value | Stream): source is Value =>
  !STREAM_KINDS.has(source.kind) && (source.kind !== "unknown" || "prefix" in source);

/** What a stream holds, as one value. */
export function contentsOf(stream: Stream, files: Files): Value {
  if (stream.kind === "terminal")
    for (let reader = files.trail.invocation; reader; reader = reader.parent) reader.isInteractive = true;
  if (stream.kind === "text") return withOrigin(stream.value, stream.origin);
  const versions = stream.kind === "file" ? files.versions(stream.path) : [];
  const [only] = versions;
  if (only && versions.length === 1) return withOrigin(contentsOf(only, files), stream.origin);
  return versions.reduce<Value>(
    (value, version) => withOrigin(value, version.origin),
    withOrigin(UNKNOWN, stream.origin),
  );
}

/** The text of code about to be run. Where there is none to read, this reports why. */
export function readCode(source: Value | Stream, runner: string, files: Files): string | undefined {
  const { analysis, trail } = files;
  const value = isValue(source) ? source : contentsOf(source, files);
  if (value.origin?.download && shapeOf(value) === undefined) {
    analysis.act("run-download", runner, trail);
    return undefined;
  }
  if (value.kind === "known") return value.text;
  if (value.kind === "glob") {
    // File names pasted into code are code that nobody has read.
    if (value.source !== "generated") analysis.act("run", `${runner} with file names pasted into its code`, trail);
    return shapeOf(value) ?? display(value);
  }
  if (source.kind === "file") runFile(source.path, files);
  else if (source.kind === "terminal")
    analysis.act("unreadable", `${runner} would run whatever is typed into it later`, trail);
  else analysis.act("unreadable", `the code that ${runner} would run is known only at run time`, trail);
  return undefined;
}

export const STANDARD_INPUT = /^\/(?:dev\/stdin|(?:dev|proc\/self)\/fd\/0)$/;

/** Whether code at this place counts as the project's. That of an installed skill does. */
export const isProjectCode = (path: Value, place: Place, files: Files): boolean =>
  isLocal(place) ||
  (place.zone === "outside" && files.analysis.boundary.classifier.isInInstalledSkill(display(files.absolute(path))));

/** Reports running a file whose code is not read. With `scope`, the words after it on the command line are looked at. */
export function runFile(path: Value, files: Files, scope?: Scope): void {
  const { analysis, trail } = files;
  const argv = trail.invocation?.argv ?? [];
  const at = argv.indexOf(path);
  const isDownload =
    path.origin?.pipe?.origin?.download ||
    (analysis.boundary.disk.holdsDownloads && files.versions(path).some((version) => version.origin?.download));
  for (const place of files.locate(path)) {
    const { path: real, zone } = place;
    if (
      scope &&
      at > 0 &&
      zone === "workspace" &&
      real.includes("/node_modules/", analysis.boundary.roots.workspace?.length)
    )
      reportDependency(real, argv.slice(at + 1), scope);
    const delivered = isDownload ? "run-download" : runningDelivered(real, analysis);
    if (delivered) analysis.act(delivered, real, trail);
    else if (isProjectCode(path, place, files)) analysis.act(trail.verifies ? "verify" : "run", real, trail);
    else if (zone === "outside" && scope && at >= 0)
      reportUnknown({ program: real, args: argv.slice(at + 1), isInstalled: false }, scope);
    else if (zone === "outside") analysis.act("unknown-program", real, trail);
    else if (zone !== "void") analysis.act("unreadable", `the code in ${real} is known only at run time`, trail);
  }
}

/** Parsing is the costly part, and the readers parse no more than this. */
const PARSED_LENGTH = 64 * 1024;

const DEPENDENCY = /\/(?:node_modules|site-packages|\.?venv)\//;

/** The known texts of a file of the project's own code. Of one that is too large, the start. */
export function sourcesOf(path: Value, files: Files): string[] {
  const start = files.analysis.boundary.roots.workspace?.length;
  const isOwn = (place: Place) => isProjectCode(path, place, files) && !DEPENDENCY.test(place.path.slice(start));
  if (!files.locate(path).every(isOwn)) return [];
  const whole = files.versions(path).flatMap((version) => (version.kind === "text" && textOf(version.value)) || []);
  const texts = whole.length > 0 ? whole : [files.start(path) ?? ""].filter(Boolean);
  for (const text of texts) files.analysis.spend(Math.min(text.length, PARSED_LENGTH) / 16);
  return texts;
}

/** The text of shell code, in which a run-time number stays unknown. Where there is none, this reports why. */
export function readShellCode(source: Value | Stream, runner: string, files: Files): string | undefined {
  if (source.kind === "text") return readShellCode(withOrigin(source.value, source.origin), runner, files);
  return readCode(source.kind === "glob" ? files.analysis.marks.pasteNumbers(source) : source, runner, files);
}

/** Shell scripts as editors save them. Bash would choke on a carriage return, but Git for Windows drops it. */
const withPlainLineEnds = (text: string): string => text.replaceAll("\r\n", "\n");

/** The line with which a self-extracting archive ends its code. */
const LAST_EXIT = /^.*\nexit\b[^\n]*\n/s;

/** A script without the data that follows it. Shells skip a stray null byte. */
function withoutPayload(text: string): string {
  const at = text.indexOf("\0");
  if (at < 0) return text;
  if (!text.includes("\uFFFD", text.lastIndexOf("\n", at)) && !text.includes("\0\0")) return text.replaceAll("\0", "");
  const code = text.slice(0, text.lastIndexOf("\n", at) + 1);
  return LAST_EXIT.exec(code)?.[0] ?? code;
}

/** The texts that a script may have when it runs. What cannot be read is reported as running that file. */
export function scriptTexts(path: Value, files: Files): string[] {
  const piped: Stream | undefined = path.origin?.pipe;
  if (piped) return [readShellCode(piped, "the shell", files)].filter((text) => text !== undefined);
  const places = files.locate(path);
  const paths = path.kind === "glob" && path.source === "shell" ? files.matches(path.pattern).map(known) : [path];
  const isOwn = places.every((place) => isProjectCode(path, place, files));
  const versions = isOwn ? paths.flatMap((one) => files.versions(one)) : [];
  const texts = versions.flatMap((version) => {
    const value = version.kind === "text" ? files.analysis.marks.pasteNumbers(version.value) : UNKNOWN;
    // A heredoc with run-time words in it is still worth reading; those words stay unknown.
    return value.kind === "unknown" ? (value.ifUnset ?? []) : display(value);
  });
  const isWhole =
    versions.length > 0 && versions.every((version) => version.kind === "text" && version.value.kind === "known");
  const start = isOwn && texts.length === 0 ? files.start(path) : undefined;
  if (start) texts.push(LAST_EXIT.exec(start)?.[0] ?? start);
  if (!isWhole || texts.some((text) => text.includes("\0"))) runFile(path, files);
  return texts.map(withoutPayload).map(withPlainLineEnds);
}

/** Code that came from the environment is kept out of reasons, like the value it came from. */
export function nestedTrail(trail: Trail, origin: Origin | undefined): Trail {
  const conceals = origin?.environment && !trail.invocation?.concealed;
  const invocation = conceals ? { argv: [], span: trail.span, ...trail.invocation, concealed: true } : trail.invocation;
  return { ...trail, nested: true, invocation };
}
