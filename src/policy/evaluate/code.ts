import { display, type Stream, shapeOf, UNKNOWN, type Value, withOrigin } from "../effects/index.ts";
import type { Files } from "./files.ts";

const STREAM_KINDS = new Set(["text", "lines", "file", "terminal"]);
const isValue = (source: Value | Stream): source is Value =>
  !STREAM_KINDS.has(source.kind) && (source.kind !== "unknown" || "prefix" in source);

/** What a stream holds, as one value. */
export function contentsOf(stream: Stream, files: Files): Value {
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

/** Reports running a file whose code is not read. */
export function runFile(path: Value, files: Files): void {
  const { analysis, trail } = files;
  const isDownload =
    path.origin?.pipe?.origin?.download ||
    (analysis.boundary.disk.holdsDownloads && files.versions(path).some((version) => version.origin?.download));
  for (const { path: real, zone } of files.locate(path)) {
    if (isDownload) analysis.act("run-download", real, trail);
    else if (zone === "workspace" || zone === "temp") analysis.act(trail.verifies ? "verify" : "run", real, trail);
    else if (zone === "outside") analysis.act("unknown-program", real, trail);
    else if (zone !== "void") analysis.act("unreadable", `the code in ${real} is known only at run time`, trail);
  }
}
