import { type Bash, parseBash } from "../../../parser/index.ts";
import { display, known, type Stream, UNKNOWN, type Value, withOrigin } from "../../effects/index.ts";
import { readCode, runFile } from "../../evaluate/code.ts";
import { type Files, isLocal } from "../../evaluate/files.ts";
import { withStandIns } from "./pasted-numbers.ts";
import { type Flow, type Frame, mayFail, type State, statesAfter, union } from "./state.ts";
import { resumed, run } from "./statements.ts";

/** An error in these lines does not end the line that runs them. */
function runLines(program: Bash.Node, states: readonly State[], frame: Frame): Flow {
  const { aborted } = frame.process;
  frame.process.aborted = [];
  const flow = resumed(run(program, states, frame), frame);
  frame.process.aborted = aborted;
  return flow;
}

/** Runs text in the current shell. */
export function runCode(text: string, states: readonly State[], frame: Frame): Flow {
  const { analysis, trail } = frame;
  if (trail.nested) analysis.spend(2 + text.length / 50);
  const { program, unreadable } = parseBash(text);
  if (!unreadable) return analysis.deeper(() => runLines(program, states, frame));
  const cause = trail.invocation?.concealed ? "code built from the environment cannot be read" : unreadable.cause;
  analysis.act(unreadable.kind, cause, trail.nested ? trail : { ...trail, span: unreadable.span });
  const flow = analysis.perhaps(() => analysis.deeper(() => run(program, states, frame)));
  return mayFail(...union(states, statesAfter(flow, analysis), analysis));
}

/** The text of shell code, in which a run-time number stays unknown. Where there is none, this reports why. */
export function readShellCode(source: Value | Stream, runner: string, files: Files): string | undefined {
  if (source.kind === "text") return readShellCode(withOrigin(source.value, source.origin), runner, files);
  return readCode(source.kind === "glob" ? withStandIns(source) : source, runner, files);
}

/** Shell scripts as editors save them. Bash would choke on a carriage return, but Git for Windows drops it. */
const withPlainLineEnds = (text: string): string => text.replaceAll("\r\n", "\n");

/** The texts that a script may have when it runs. What cannot be read is reported as running that file. */
export function scriptTexts(path: Value, files: Files): string[] {
  const piped: Stream | undefined = path.origin?.pipe;
  if (piped) return [readShellCode(piped, "the shell", files)].filter((text) => text !== undefined);
  const places = files.locate(path);
  const paths = path.kind === "glob" && path.source === "shell" ? files.matches(path).map(known) : [path];
  const versions = places.every(isLocal) ? paths.flatMap((one) => files.versions(one)) : [];
  const texts = versions.flatMap((version) => {
    const value = version.kind === "text" ? withStandIns(version.value) : UNKNOWN;
    // A heredoc with run-time words in it is still worth reading; those words stay unknown.
    return value.kind === "unknown" ? (value.ifUnset ?? []) : display(value);
  });
  const isWhole =
    versions.length > 0 && versions.every((version) => version.kind === "text" && version.value.kind === "known");
  if (!isWhole) runFile(path, files);
  return texts.map(withPlainLineEnds);
}
