import { type Command, type ForLoop, Parser, type Redirect, Unsure } from "../../../parser/cmd/syntax.ts";
import {
  type Call,
  known,
  Marks,
  onePerFolder,
  type Share,
  SILENCE,
  type Stream,
  UNKNOWN,
  UNKNOWN_STREAM,
  withOrigin,
} from "../../catalogue/core/index.ts";
import { fileOf } from "../../catalogue/windows/file-names.ts";
import { runCommand } from "./commands.ts";
import { loopItems } from "./loops.ts";
import { Variables } from "./variables.ts";
import { unquoted } from "./words.ts";

const MAX_COMMANDS = 4000;
const MAX_FOLDERS = 4;

/** A command's outcome. Each call is a view from one working directory that cmd may then have. */
export interface Flow {
  readonly ok: readonly Call[];
  readonly failed: readonly Call[];
  readonly output: Stream;
}

export interface Context {
  readonly stdin: Stream;
  /** The command is sure to run if the code does. */
  readonly isCertain: boolean;
  readonly loops: ReadonlyMap<string, string>;
}

function distinct(calls: readonly Call[]): Call[] {
  const kept = onePerFolder(
    calls,
    MAX_FOLDERS + 1,
    ({ cwd }) => cwd,
    (_, first) => first,
  );
  return kept.length > MAX_FOLDERS ? kept.slice(0, 1).map((call) => call.at(UNKNOWN)) : kept;
}

const afterAny = (...flows: readonly Flow[]): Call[] => distinct(flows.flatMap(({ ok, failed }) => [...ok, ...failed]));

const mixed = (a: Stream, b: Stream): Stream =>
  a === SILENCE || b === SILENCE ? (a === SILENCE ? b : a) : withOrigin(withOrigin(UNKNOWN_STREAM, a.origin), b.origin);

export const either = (calls: readonly Call[], output: Stream = SILENCE): Flow => ({
  ok: calls,
  failed: calls,
  output,
});

/** One run of cmd. Every command counts, whether or not a condition or a jump would skip it. */
export class Session {
  readonly marks = new Marks();
  readonly variables = new Variables(this.marks);
  /** What `pushd` has left. */
  readonly folders: Call["cwd"][] = [];
  private readonly share: Share;

  constructor(call: Call) {
    this.share = call.share(MAX_COMMANDS, 2);
  }

  /** Runs lines of code. `args` are a batch file's, from `%0` on. */
  runLines(text: string, start: readonly Call[], context: Context, args?: readonly string[]): Flow {
    // A batch file has had nothing pasted into it.
    const lines = (args ? this.marks.paste(known(text)) : text).replaceAll("\r", "").split("\n").reverse();
    const hasSubroutines = /\bcall\s+:/i.test(text);
    let flow = either(start);
    let visited = start;
    let own = args;
    const next = (): string | undefined => {
      const line = lines.pop();
      // Comments and labels are not worth expanding.
      if (line === undefined || /^[\s@]*(?:rem\s|::)/i.test(line)) return line && "";
      if (!/^\s*:/.test(line)) return this.variables.expand(line, afterAny(flow), own);
      this.variables.forgetChanged();
      flow = either(visited, flow.output);
      if (hasSubroutines && own) own = [own[0] ?? "", ...Array<string>(9).fill(this.marks.mark(UNKNOWN))];
      return "";
    };
    while (lines.length > 0 && this.share.used <= MAX_COMMANDS) {
      try {
        const command = new Parser(next() ?? "", next).statement();
        const step = this.run(command, afterAny(flow), context);
        flow = { ...step, output: mixed(flow.output, step.output) };
        visited = distinct([...visited, ...afterAny(step)]);
      } catch (error) {
        if (!(error instanceof Unsure)) throw error;
        start[0]?.act("unreadable", error.message);
      }
    }
    return flow;
  }

  /** Counts a command against the budget, a long one as several. */
  count(length = 0): void {
    if (!this.share.charge(1 + length / 200)) throw new Unsure("the cmd code runs too many commands to follow");
  }

  private run(command: Command, calls: readonly Call[], context: Context): Flow {
    this.count();
    const maybe = { ...context, isCertain: false };
    switch (command.kind) {
      case "simple":
      case "block":
        return this.merged(calls.map((call) => this.redirected(command, call, context)));
      case "&&":
        return this.chained(command.parts, calls, context, "ok");
      case "||":
        return this.unproven(calls, () => this.chained(command.parts, calls, context, "failed"));
      case "&":
        return this.inTurn(command.parts, calls, context);
      case "|":
        return this.unproven(calls, () => {
          const pipe = (stdin: Stream, part: Command) => this.run(part, calls, { ...maybe, stdin }).output;
          return either(calls, command.parts.reduce(pipe, context.stdin));
        });
      case "if":
        return this.unproven(calls, () =>
          this.merged([either(calls), ...command.branches.map((branch) => this.run(branch, calls, maybe))]),
        );
      case "for":
        return this.unproven(calls, () => this.merged(calls.map((call) => this.loop(command, call, maybe))));
    }
  }

  /** The exit status does not show whether a check in there passed. */
  unproven([call]: readonly Call[], body: () => Flow): Flow {
    let flow = either([]);
    call?.unproven(() => {
      flow = body();
    });
    return flow;
  }

  private merged(flows: readonly Flow[]): Flow {
    return {
      ok: distinct(flows.flatMap(({ ok }) => ok)),
      failed: distinct(flows.flatMap(({ failed }) => failed)),
      output: flows.map(({ output }) => output).reduce(mixed, SILENCE),
    };
  }

  /** Each part runs where the one before it has come out as `goesOn` says. */
  private chained(parts: readonly Command[], calls: readonly Call[], context: Context, goesOn: "ok" | "failed"): Flow {
    let flow: Flow = { ok: [], failed: [], output: SILENCE, [goesOn]: calls };
    for (const [index, part] of parts.entries()) {
      const from = flow[goesOn].length > 0 ? flow[goesOn] : afterAny(flow);
      const step = this.run(part, from, { ...context, isCertain: context.isCertain && index === 0 });
      flow = this.merged([{ ...flow, [goesOn]: [] }, step]);
    }
    return flow;
  }

  private inTurn(parts: readonly Command[], calls: readonly Call[], context: Context): Flow {
    return parts.reduce((flow: Flow, part, index) => {
      const run = () => this.run(part, afterAny(flow), context);
      const step = index < parts.length - 1 ? this.unproven(calls, run) : run();
      return { ...step, output: mixed(flow.output, step.output) };
    }, either(calls));
  }

  private redirected(command: Extract<Command, { redirects: unknown }>, call: Call, context: Context): Flow {
    const expand = (text: string) => this.variables.expandLate(text, context.loops, [call]);
    const pathOf = ({ target }: Redirect) => fileOf(this.marks.valueOf(unquoted(expand(target))), call);
    let { stdin } = context;
    for (const redirect of command.redirects.filter(({ operator }) => operator === "<")) {
      call.read(pathOf(redirect));
      stdin = { kind: "file", path: call.absolute(pathOf(redirect)) };
    }
    const inner = { ...context, stdin };
    const flow =
      command.kind === "simple"
        ? runCommand(expand(command.text), { session: this, call, context: inner })
        : this.inTurn(command.body, [call], inner);
    const outputs = command.redirects.filter(({ operator }) => operator !== "<");
    for (const redirect of outputs)
      call.save(pathOf(redirect), redirect.isErrors ? UNKNOWN_STREAM : flow.output, {
        append: redirect.operator === ">>",
      });
    return outputs.every(({ isErrors }) => isErrors) ? flow : { ...flow, output: SILENCE };
  }

  private loop({ options, variable, set, body }: ForLoop, call: Call, context: Context): Flow {
    const expand = (text: string) => this.variables.expandLate(text, context.loops, [call]);
    const capture = (text: string) => this.runLines(text, [call], context).output;
    const items = loopItems({ options: expand(options), set: expand(set), marks: this.marks, call, capture });
    const loops = new Map(context.loops);
    // Further tokens of a line go to the letters that follow the variable's own.
    for (let offset = /tokens=/i.test(options) ? 9 : 0; offset > 0; offset--) {
      const letter = String.fromCharCode(variable.charCodeAt(0) + offset);
      if (!loops.has(letter)) loops.set(letter, this.marks.mark(UNKNOWN));
    }
    return items.reduce(
      (flow: Flow, item) => {
        const step = this.run(body, afterAny(flow), { ...context, loops: new Map(loops).set(variable, item) });
        return this.merged([flow, step]);
      },
      either([call]),
    );
  }
}
