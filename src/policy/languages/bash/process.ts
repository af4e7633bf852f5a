import type { Bash } from "../../../parser/index.ts";
import { type Stream, UNKNOWN, UNKNOWN_STREAM, withOrigin } from "../../effects/index.ts";
import { isSilent, joinOutputs, looseOutput, type Result } from "../../evaluate/index.ts";
import { runCode } from "./source.ts";
import {
  type Flow,
  type Frame,
  frameWith,
  Jumps,
  land,
  type Process,
  type State,
  sameState,
  settingKey,
  statesAfter,
  union,
} from "./state.ts";
import { run } from "./statements.ts";

export const newProcess = (): Process => ({
  exits: new Jumps(),
  traps: [],
  seen: [],
  aborted: [],
  rewired: false,
  isOneCommand: false,
  lastArgument: UNKNOWN,
});

/** How a shell process ended. */
export interface Ended {
  readonly output: Stream;
  readonly maySucceed: boolean;
  readonly mayFail: boolean;
  readonly proven: number;
  readonly ends: Result["ends"];
}

function runTraps({ process, analysis, output }: Frame, final: readonly State[]): void {
  // A trap may set another, which this loop then reaches as well.
  for (const { code, frame, anyTime } of process.traps) {
    process.lastArgument = UNKNOWN;
    const states = anyTime ? union(process.seen, final, analysis) : final;
    const after = analysis.perhaps(() =>
      runCode(code, states, frameWith(frame, { output, loops: [], returns: undefined })),
    );
    const changesShell = statesAfter(after, analysis).some(
      (state) => !states.some((before) => sameState(before, state, analysis)),
    );
    if (anyTime && changesShell) analysis.act("unreadable", "a trap changes the shell between commands", frame.trail);
  }
}

/** Runs `body` as a process of its own, and then its traps. */
export function runProcess(outer: Frame, entry: readonly State[], body: (frame: Frame) => Flow): Ended {
  const { analysis } = outer;
  const frame: Frame = frameWith(outer, { process: newProcess(), output: [], loops: [], returns: undefined });
  const { process } = frame;
  const flow = analysis.deeper(() => body(frame));
  if (process.traps.length > 0) {
    const final = statesAfter(land(flow, process.exits, analysis), analysis);
    runTraps(frame, final.length > 0 ? final : entry);
  }
  const { ok, failed, proven } = land(flow, process.exits, analysis);
  const output = joinOutputs(frame.output);
  const isCertain = !process.rewired && process.exits.states.length === 0;
  // In zsh any pattern without a match ends the process early, so what is known of its lines has to outlast that.
  const cutShort = () =>
    frame.zsh && !process.rewired ? looseOutput(frame.output) : withOrigin(UNKNOWN_STREAM, output.origin);
  return {
    output: isCertain || frame.output.length === 0 ? output : cutShort(),
    maySucceed: ok.length > 0,
    // Printing kills a process whose reader has gone.
    mayFail: failed.length > 0 || !isSilent(output),
    proven,
    ends: { ok: flow.ok, failed: flow.failed, exited: process.exits.states },
  };
}

export function runSubshell(
  body: Bash.Node,
  states: readonly State[],
  frame: Frame,
  { substitution = false } = {},
): Ended {
  const errexit = settingKey("errexit");
  // In bash, a command substitution does not inherit `set -e`.
  const entry =
    substitution && !frame.zsh
      ? states.map((state) =>
          state.variables.own(errexit) ? { ...state, variables: state.variables.with(errexit, undefined) } : state,
        )
      : states;
  // `$(<file)` is short for `$(cat file)`.
  const readsFile =
    substitution && body.kind === "simple" && body.words.length === 0 && body.redirects[0]?.operator === "<";
  const command: Bash.Node = readsFile
    ? {
        ...body,
        words: [{ parts: [{ kind: "text", text: "cat", quoted: false }], start: body.start, end: body.start }],
      }
    : body;
  return runProcess(frame, entry, (inner) => {
    inner.process.isOneCommand = command.kind === "simple";
    return run(command, entry, inner);
  });
}

export const flowAfter = ({ maySucceed, mayFail, proven }: Ended, states: readonly State[]): Flow => ({
  ok: maySucceed ? states : [],
  failed: mayFail || !maySucceed ? states : [],
  proven,
});
