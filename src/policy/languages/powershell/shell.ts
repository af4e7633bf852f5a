import type { Span } from "../../../parser/index.ts";
import type { ScriptBlock } from "../../../parser/powershell/index.ts";
import { type Action, known, prefixOf, type Stream, UNKNOWN, type Value } from "../../effects/index.ts";
import { type Analysis, Files, type Scope, type Trail } from "../../evaluate/index.ts";
import { type Block, type Data, joined, NOTHING, oneOf, someOf } from "./data.ts";
import type { Library } from "./library.ts";
import { mergeStates, type State } from "./state.ts";

/** What came of a statement. */
export interface Outcome {
  readonly output: Data;
  /** How many checks must have passed if `$?` is true. */
  readonly proven?: number;
  /** How many must have passed if the code did not exit with an error. */
  readonly guarded?: number;
  /** The state if `$?` is true, where that says more. */
  readonly ifOk?: State;
}

export const SILENT: Outcome = { output: NOTHING };

/** After this many rounds, what a loop still changes becomes unknown. */
const PRECISE_ROUNDS = 2;

/** One PowerShell process, as evaluation moves through its code. */
export class Shell {
  readonly analysis: Analysis;
  readonly isWindows: boolean;
  trail: Trail;
  state: State;
  /** What a native program reads if nothing is piped to it. */
  readonly stdin: Stream;
  /** .NET resolves relative paths from here, wherever `Set-Location` has gone. */
  readonly processDirectory: Value;
  /** Script blocks that have been written, with their state until they have run. */
  readonly blocks = new Map<ScriptBlock, { readonly item: Block; readonly state: State } | undefined>();
  /** The script blocks that are running, outermost first. */
  readonly running: ScriptBlock[] = [];
  readonly traps: Block[] = [];
  /** What background jobs have written, for `Receive-Job`. */
  readonly jobOutputs: Data[] = [];
  /** How many of those were running when the latest background job began. */
  forkedAt = 0;
  /** The depth of the scope that `$script:` names. */
  scriptScope = 0;
  /** The states in which the enclosing loop, function or `try` may have been left early. */
  escaped: State | undefined;
  jumps = 0;
  isTrying = false;
  /** It may exit with status zero before its last statement. */
  mayQuit = false;

  constructor(
    { analysis, trail, cwd, variables, stdin }: Scope,
    readonly library: Library,
  ) {
    this.analysis = analysis;
    this.isWindows = analysis.machine.platform === "win32";
    this.trail = trail;
    this.stdin = stdin;
    this.processDirectory = cwd;
    this.state = { places: [cwd], stack: [], scopes: [new Map()], environment: variables };
  }

  /** The current location, inside `inEachPlace`. */
  get place(): Value {
    return this.state.places[0] ?? UNKNOWN;
  }

  /** What a program starts with. In a location such as `HKLM:`, its folder is not known. */
  get scope(): Scope {
    const { analysis, trail, place, stdin } = this;
    const cwd = /^\w{2,}:/.test(prefixOf(place)) ? UNKNOWN : place;
    return { analysis, trail, cwd, variables: this.state.environment, stdin };
  }

  get files(): Files {
    return new Files(this.analysis, this.trail, this.scope.cwd);
  }

  get home(): Value {
    return known(this.analysis.machine.home);
  }

  act(action: Action, subject: string): void {
    this.analysis.act(action, subject, this.trail);
  }

  change(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
  }

  along<Result>(trail: Trail, run: () => Result): Result {
    const outer = this.trail;
    this.trail = trail;
    try {
      return run();
    } finally {
      this.trail = outer;
    }
  }

  /** Runs the part of the judged text at `span`. */
  at<Result>({ start, end }: Span, run: () => Result): Result {
    return this.trail.nested ? run() : this.along({ ...this.trail, span: { start, end } }, run);
  }

  merged(a: State, b: State, options?: { readonly widens: boolean }): State {
    if (a !== b) this.analysis.spend(a.scopes.reduce((size, scope) => size + scope.size, a.environment.size) / 16);
    return mergeStates(a, b, this.analysis, options);
  }

  /** Follows each way from the present state. Exactly one of them is taken. */
  oneWay(ways: readonly (() => Outcome)[]): Outcome {
    const [only] = ways;
    if (ways.length <= 1) return only?.() ?? SILENT;
    const entry = this.state;
    const ends = ways.map((way) => {
      this.state = entry;
      return { ...this.analysis.perhaps(way), state: this.state };
    });
    const merge = (states: State[]) => states.reduce((a, b) => this.merged(a, b));
    this.state = merge(ends.map(({ state }) => state));
    const total = (key: "proven" | "guarded") =>
      ends.every((end) => end[key]) ? ends.reduce((sum, end) => sum + (end[key] ?? 0), 0) : 0;
    return {
      output: oneOf(ends.map(({ output }) => output)),
      proven: total("proven"),
      guarded: total("guarded"),
      ifOk: ends.some(({ ifOk }) => ifOk) ? merge(ends.map(({ ifOk, state }) => ifOk ?? state)) : undefined,
    };
  }

  /** Runs code that real execution may skip. */
  perhaps(run: () => Data): Data {
    return this.oneWay([() => SILENT, () => ({ output: run() })]).output;
  }

  inEachPlace(run: () => Outcome): Outcome {
    if (this.state.places.length === 1) return run();
    return this.oneWay(
      this.state.places.map((place) => () => {
        this.change({ places: [place] });
        return run();
      }),
    );
  }

  /** Runs `round` any number of times, until it brings no new state. */
  repeat(round: () => Data): Data {
    const outputs: Data[] = [];
    for (let rounds = 0; ; rounds++) {
      const before = this.state;
      outputs.push(this.analysis.perhaps(round));
      this.state = this.merged(before, this.state, { widens: rounds >= PRECISE_ROUNDS });
      if (this.state === before) return someOf(joined(outputs));
    }
  }

  /** Notes that the code may leave here, and skip what follows. */
  escape(): void {
    this.escaped = this.escaped ? this.merged(this.escaped, this.state) : this.state;
  }

  /** Runs code that may be left early, and goes on from every state in which it was. */
  landing<Result>(run: () => Result): Result {
    const outer = this.escaped;
    this.escaped = undefined;
    const result = run();
    const inner: State | undefined = this.escaped;
    this.escaped = outer;
    if (inner) {
      this.state = this.merged(this.state, inner);
      // A jump may go further out.
      this.escape();
    }
    return result;
  }

  /** Runs code in a process or thread of its own, whose changes end with it. */
  apart(run: () => Data): Data {
    const { state, escaped, forkedAt, mayQuit } = this;
    this.forkedAt = this.running.length;
    const output = this.analysis.perhaps(run);
    Object.assign(this, { state, escaped, forkedAt, mayQuit });
    return output;
  }
}
