import type { Call } from "../../catalogue/index.ts";
import { known, SILENCE, UNKNOWN_STREAM, type Value } from "../../effects/index.ts";
import { beginInvocation, ProgramCall, traceOutput } from "../../evaluate/index.ts";
import { type Bound, bind } from "./binding.ts";
import { callForEach } from "./blocks.ts";
import type { CommandCall } from "./commands.ts";
import {
  type Data,
  derivedList,
  isTrue,
  mapItems,
  mayBeTrue,
  NOTHING,
  oneOf,
  onlyText,
  originOf,
  single,
  tainted,
  toStream,
  valuesOf,
} from "./data.ts";
import type { Cmdlet, FoundCmdlet } from "./library.ts";
import { runNative, wordsOf } from "./native.ts";
import { loadedIn } from "./secrets.ts";
import type { Outcome, Shell } from "./shell.ts";
import { writeNamedVariable } from "./variables.ts";

/** One run of a cmdlet or .NET method, as its entry sees it. Parameters go by their full names. */
export class CmdletCall {
  constructor(
    readonly shell: Shell,
    /** Reports effects, as it does for a native program. */
    readonly call: Call,
    private readonly bound: Bound,
    /** What is piped to it. */
    readonly piped: Data | undefined,
  ) {}

  /** The arguments that no parameter took. */
  get rest(): readonly Data[] {
    return this.bound.rest;
  }

  /** The objects that it works on. */
  get input(): Data | undefined {
    return this.piped ?? this.get("InputObject");
  }

  get(name: string): Data | undefined {
    return this.bound.values.get(name.toLowerCase());
  }

  has(...names: readonly string[]): boolean {
    return names.some((name) => this.get(name) !== undefined);
  }

  /** Whether a switch may be on. */
  isOn(name: string): boolean {
    return mayBeTrue(this.get(name));
  }

  values(name: string): Value[] {
    return valuesOf(this.get(name));
  }

  /** The parameter's text in lower case, if it is known. */
  word(name: string): string | undefined {
    return onlyText(this.get(name))?.toLowerCase();
  }
}

/** How a cmdlet or method treats the secrets that it is given or reads. */
export type Handling = Cmdlet["secrets"];

/** Records that something built into PowerShell runs, and follows secrets and downloads through it. */
export function perform(
  argv: readonly [Value, ...Value[]],
  received: readonly (Data | undefined)[],
  handling: Handling,
  shell: Shell,
  body: (call: Call) => Outcome,
): Outcome {
  const { analysis } = shell;
  const [word] = argv;
  const name = word.kind === "known" ? word.text : "";
  const [piped] = received;
  return shell.along(beginInvocation(argv, piped ? { ...shell.scope, stdin: UNKNOWN_STREAM } : shell.scope), () => {
    const scope = piped && handling !== "passes" ? { ...shell.scope, stdin: toStream(piped) } : shell.scope;
    const first = analysis.effects.length;
    const outcome = body(new ProgramCall(name, word, scope));
    if (handling === "passes") return outcome;
    const effects = analysis.effects.slice(first);
    const origin = originOf(...received);
    const shown =
      outcome.output.items.length === 0 && handling !== "hides" ? (origin?.secret ?? origin?.loaded) : origin?.secret;
    const printed = handling === "hides" ? SILENCE : UNKNOWN_STREAM;
    const isSent = effects.some((effect) => "host" in effect);
    const traced = traceOutput(
      scope,
      effects,
      origin && { ...origin, secret: isSent ? origin.secret : shown },
      printed,
      false,
    );
    if (effects.length === 0) shell.act("inspect", name);
    return handling === "hides"
      ? outcome
      : { ...outcome, output: tainted(tainted(outcome.output, traced.origin), isSent ? undefined : loadedIn(origin)) };
  });
}

/** A script block given for a plain parameter, or in a table as a calculated property, runs for each piped object. */
function computed(data: Data, input: Data, shell: Shell, depth = 0): Data {
  if (!data.items.some(({ kind }) => kind === "block" || kind === "table")) return data;
  return mapItems(data, (item) => {
    if (item.kind === "block") return oneOf(callForEach(single(item), input, shell).items.map(single));
    if (item.kind !== "table" || depth > 0) return single(item);
    return tainted(
      single(item),
      originOf(...[...item.entries.values()].map((entry) => computed(entry, input, shell, 1))),
    );
  });
}

const OUTPUT_VARIABLES = ["outvariable", "pipelinevariable"];
const MESSAGE_VARIABLES = ["errorvariable", "warningvariable", "informationvariable"];

function setCommonVariables({ values }: Bound, output: Data, shell: Shell): void {
  for (const parameter of [...OUTPUT_VARIABLES, ...MESSAGE_VARIABLES]) {
    const data = OUTPUT_VARIABLES.includes(parameter) ? output : derivedList();
    for (const name of valuesOf(values.get(parameter))) {
      const adds = name.kind === "known" && name.text.startsWith("+");
      const held = parameter === "pipelinevariable" ? oneOf(data.items.map(single)) : adds ? derivedList(data) : data;
      writeNamedVariable(adds ? known(name.text.slice(1)) : name, held, shell);
    }
  }
}

export function runCmdlet(
  { name, cmdlet, parameters, program }: FoundCmdlet,
  command: CommandCall,
  shell: Shell,
): Outcome {
  const { args, input } = command;
  const bound = bind(args, parameters);
  const isUnlisted = bound.unlisted !== undefined && !cmdlet.open;
  // `rm -rf dist` fails in PowerShell on Windows, but elsewhere it is the Unix program.
  if (isUnlisted && program) return runNative(known(program), command, shell);
  if (input && cmdlet.secrets !== "passes") {
    for (const [key, data] of bound.values) bound.values.set(key, computed(data, input, shell));
    for (const [index, data] of bound.rest.entries()) bound.rest[index] = computed(data, input, shell);
  }
  const received = [input, ...bound.values.values(), ...bound.rest];
  const outcome = perform([known(name), ...args.flatMap(wordsOf)], received, cmdlet.secrets, shell, (call) => {
    if (isUnlisted) call.act("unknown-option", `${name} -${bound.unlisted}`);
    if (bound.uncertain && !cmdlet.open) call.act("unreadable", `the parameters of ${name} are known only at run time`);
    if (isTrue(bound.values.get("whatif")) && cmdlet.secrets !== "passes") return { output: NOTHING };
    const result = cmdlet.run(new CmdletCall(shell, call, bound, input));
    return "output" in result ? result : { output: result };
  });
  setCommonVariables(bound, outcome.output, shell);
  return outcome;
}
