import {
  type Arguments,
  type Call,
  does,
  flag,
  known,
  type ProgramSpec,
  type Role,
  textOf,
  wordsOf,
  write,
  writeTree,
} from "../core/index.ts";

/** A test, config or plugin file. In the project it is part of the check; elsewhere it is code of its own. */
export const foreignCode: Role = (path, call) => {
  if (path.kind !== "unknown" && !call.isLocal(path) && call.exists(path)) call.runFile(path);
};

/** A test runner, type checker, linter or formatter. Each list of options is one key of an entry's `options`. */
export interface Checker {
  readonly inert?: string;
  /** Flags that rewrite the operands, or the working directory if there are none. */
  readonly fixes?: string;
  /** Flags that make it something other than a check, such as watch mode or updating snapshots. */
  readonly runs?: string;
  /** Flags with which it only prints. */
  readonly lists?: string;
  /** Flags with which it may exit zero without having passed. */
  readonly lenient?: string;
  /** Options whose value is a file that it writes. */
  readonly outputs?: string;
  /** Options whose value is a folder that it writes. */
  readonly folders?: string;
  /** Options whose value is a config, plugin or setup file that it runs. */
  readonly loads?: string;
  /** For a formatter that rewrites its operands by default, the flags that make it check instead. */
  readonly checks?: string;
  readonly options?: Readonly<Record<string, Role>>;
}

/** Whether an option of the list was given, other than as `--name=false`. */
export function given(args: Arguments, list: string | undefined): boolean {
  const name = wordsOf(list ?? "")[0]?.replace(/=\??$/, "");
  return name !== undefined && args.values(name).some((value) => textOf(value) !== "false");
}

export function rewriteOperands({ operands }: Arguments, call: Call): void {
  for (const path of operands.length > 0 ? operands : [known(".")]) writeTree(path, call);
}

function check(tool: Checker, args: Arguments, call: Call): void {
  if (given(args, tool.lists)) return;
  if (given(args, tool.fixes) || (tool.checks && !given(args, tool.checks))) rewriteOperands(args, call);
  else if ([tool.runs, tool.outputs, tool.folders].some((list) => given(args, list))) call.act("run");
  else if (given(args, tool.lenient)) call.unproven(() => call.act("verify"));
  else call.act("verify");
}

/** The entry of a tool that verifies unless an option says otherwise. Plugins may add options, which run project code. */
export function checker(tool: Checker): ProgramSpec {
  const lists: readonly (readonly [string | undefined, Role])[] = [
    [tool.fixes, flag],
    [tool.runs, flag],
    [tool.lists, flag],
    [tool.lenient, flag],
    [tool.checks, flag],
    [tool.outputs, write],
    [tool.folders, writeTree],
    [tool.loads, foreignCode],
  ];
  return {
    inert: tool.inert,
    help: "-h -v -V",
    unlisted: does("run"),
    options: { ...Object.fromEntries(lists.filter(([key]) => key !== undefined)), ...tool.options },
    refine: (args, call) => check(tool, args, call),
  };
}

/** A checker whose operands are files that it runs. */
export const testRunner = (tool: Checker): ProgramSpec => ({ ...checker(tool), operands: [foreignCode] });
