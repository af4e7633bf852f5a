import {
  type Call,
  DOWNLOAD,
  isNumeric,
  known,
  prefixOf,
  type RunOptions,
  SILENCE,
  textOf,
  textStream,
  UNKNOWN,
  UNKNOWN_STREAM,
  type Value,
} from "../../catalogue/core/index.ts";
import { argumentList, givenWord, PROGRAM } from "./conditions.ts";
import {
  DATA,
  type Datum,
  DOWNLOADED,
  isNothing,
  itemsOf,
  library,
  literalOf,
  optionsOf,
  type Plain,
  plain,
  someOf,
  taintOf,
  valuesOf,
} from "./datum.ts";
import type { Handler } from "./dialect.ts";
import type { Findings } from "./findings.ts";
import type { Site } from "./site.ts";

export const MAX_VARIANTS = 16;

/** The first ways to pick one item from each list. */
export const combinations = <Item>(lists: readonly (readonly Item[])[]): Item[][] =>
  lists.reduce<Item[][]>(
    (starts, choices) => starts.flatMap((start) => choices.map((item) => [...start, item])).slice(0, MAX_VARIANTS),
    [[]],
  );

/** The process id of a child of the code, or of the interpreter itself. */
export const OWN_PROCESS: Plain = plain({ ...UNKNOWN, origin: { job: true } });

/** `sys.argv` or `process.argv`, which starts with the script. `namesInterpreter`: that comes before a file. */
export function ownArguments({ setting: { args, file } }: Findings, namesInterpreter = false): Datum {
  if (!args) return someOf(DATA);
  const items = [PROGRAM, ...(file && namesInterpreter ? [PROGRAM] : []), ...args.map(givenWord)];
  const mayMultiply = (word: Value) =>
    word.kind === "glob" ? word.source !== "generated" : word.kind === "unknown" && word.splits;
  return argumentList(items, !args.some(mayMultiply));
}

export interface Launch {
  readonly cwd?: Datum;
  readonly env?: Datum;
  readonly input?: Datum;
}

/**
 * Runs shell code that is made of pieces. Each piece that is not known becomes a positional parameter, so that the
 * rest can still be read. Gives whether all of it was known.
 */
export function runShellParts(parts: readonly Value[], call: Call, options: RunOptions = {}): boolean {
  const args: Value[] = [known("sh")];
  const code = parts.map((part) => textOf(part) ?? `\${${args.push(part) - 1}}`).join("");
  const origin = parts.find((part) => part.origin?.environment)?.origin;
  call.shell({ ...known(code), origin }, { ...options, detached: true, args });
  return args.slice(1).every(isNumeric);
}

function eachLaunch(site: Site, { cwd, env, input }: Launch, start: (call: Call, options: RunOptions) => void): void {
  if (env && !isNothing(env)) site.findings.unproven();
  const entries = env?.kind === "table" ? [...env.entries] : [];
  const variables = Object.fromEntries(entries.map(([name, value]) => [name, valuesOf(value)[0]]));
  const options = { detached: true, env: variables, stdin: input && inputStream(input) };
  if (!cwd || isNothing(cwd)) start(site.call, options);
  else for (const folder of valuesOf(cwd)) start(site.call.at(folder), options);
}

function inputStream(input: Datum): RunOptions["stdin"] {
  const text = literalOf(input);
  if (text !== undefined) return textStream(text);
  if (taintOf([input])?.download) return DOWNLOAD;
  return isNothing(input) ? SILENCE : UNKNOWN_STREAM;
}

const isDownload = (code: Datum): boolean =>
  taintOf([code])?.download === true && valuesOf(code).some((value) => prefixOf(value).trim() === "");

export function runCommand(site: Site, command: Datum, launch: Launch = {}): Datum {
  site.trust(0, "args", "shell", "cwd", "input");
  if (isDownload(command)) {
    site.call.act("run-download");
    return DATA;
  }
  eachLaunch(site, launch, (call, options) => {
    if (isNothing(command)) site.findings.unproven();
    for (const code of optionsOf(command)) {
      const parts = code.kind === "plain" ? (code.parts ?? [code.value]) : [UNKNOWN];
      if (!runShellParts(parts, call, options)) site.findings.unproven();
    }
  });
  return valuesOf(command).some((code) => /^\s*(?:curl|wget) /.test(prefixOf(code))) ? DOWNLOADED : DATA;
}

function wordsFor(item: Datum): Value[] {
  const origin = taintOf([item])?.download ? { download: true } : undefined;
  return valuesOf(item).map((word) => (origin && word.kind === "unknown" ? { ...word, origin } : word));
}

/** `argv` is a list of words, or the name of a program. */
export function runProgram(site: Site, argv: Datum, launch: Launch = {}): Datum {
  let output = DATA;
  site.trust(0, "args", "shell", "cwd", "input");
  if (isNothing(argv)) site.findings.unproven();
  for (const option of optionsOf(argv)) {
    const words = (option.kind === "list" ? itemsOf(option) : [option]).map(wordsFor);
    const variants = combinations(words);
    if ((option.kind === "list" && !option.exact) || variants.length === MAX_VARIANTS) site.findings.unproven();
    eachLaunch(site, launch, (call, options) => {
      for (const variant of variants) if (call.run(variant, options).origin?.download) output = DOWNLOADED;
    });
  }
  return output;
}

export const stopsChild: Handler = ({ call }) => call.act("stop-job");
export const stopsOther: Handler = ({ call }) => call.act("change-machine", "killing a process");

/** `kill(pid, signal)`. Signal 0 only asks whether the process is there. */
export const kills: Handler = (site) => {
  if (literalOf(site.args[1]) === "0") return site.trust(1);
  return site.call.stop(site.values(0));
};

export const evaluates: Handler = (site) => {
  const code = site.arg(0);
  site.trust(0);
  if (site.args.length > 1 || isNothing(code)) site.findings.unproven();
  if (taintOf([code])?.download) return site.call.act("run-download");
  const results = valuesOf(code).map((value) => {
    const source = textOf(value);
    if (source !== undefined) return site.runner.evaluateText(source);
    site.findings.unproven();
    return plain(UNKNOWN);
  });
  return results[0];
};

export const imports: Handler = (site) => {
  const module = literalOf(site.arg(0));
  site.trust(0);
  if (module !== undefined) return site.runner.load(module);
  site.findings.unproven();
  return library("?");
};
