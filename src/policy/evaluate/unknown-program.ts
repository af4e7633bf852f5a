import { isOneOf } from "../catalogue/core/index.ts";
import { isAgentTool } from "../catalogue/index.ts";
import { display, type Effect, textOf, type Value } from "../effects/index.ts";
import type { Scope } from "./analysis.ts";
import { unlessConcealed } from "./identity.ts";
import /* defer */ * as signs from "./signs.ts";

/** Programs whose names other programs use for their own subcommands. */
const ORDINARY_WORDS = `env kill http https mail cap sdk act kind modal vault pass security migrate hostname log skill ip route
  bridge pkg snap port installer service logger wall at batch shutdown halt init cron mount eject defaults purge profiles
  bless open install link unlink sync set export source exec top time touch write login logout watch patch tree task
  test file last who say screen script history alias dir copy move rename type view`;

/**
 * Whether the catalogued name at `index` may start a command that an unknown program runs. `tool init` is a subcommand,
 * and `--runtime docker` a value.
 */
export function mayStartCommand(args: readonly Value[], index: number): boolean {
  const [before = "", after] = [textOf(args[index - 1]), args[index + 1] && display(args[index + 1] as Value)];
  if (before === "--" || /^(?:-\w|\d)/.test(after ?? "")) return true;
  if (isOneOf(args[index], ORDINARY_WORDS)) return false;
  return !/^--[^=]+$/.test(before) || (after !== undefined && !after.startsWith("--"));
}

export interface UnknownCall {
  /** The program by its name or real path, or a known program with its unknown subcommand. */
  readonly program: string;
  readonly args: readonly Value[];
  /** It is a program of the machine, which can be expected to know `--help`. */
  readonly isInstalled: boolean;
  wrapped?(): readonly Effect[] | undefined;
}

/** Words that may hold a value from the environment are replaced by the command as it was written. */
const subjectOf = (program: string, { analysis, trail }: Scope): string =>
  trail.invocation?.concealed ? analysis.text.slice(trail.span.start, trail.span.end) : program;

/** Such tools gain subcommands all the time, and knowing some must not cost more prompts than knowing none. */
function approvedAs(program: string): string {
  const [name = program] = program.split(" ", 1);
  return isAgentTool(name) ? name : program;
}

export function reportUnknown({ program, args, isInstalled, wrapped }: UnknownCall, scope: Scope): void {
  const { analysis, trail } = scope;
  const subject = subjectOf(program, scope);
  if (isInstalled && signs.onlyPrintsHelp(args, scope)) {
    analysis.act("inspect", subject, trail);
    return;
  }
  // A real path, like that of any effect, may be shown.
  const identity = /^(?:[A-Z]:)?\//.test(program) ? program : unlessConcealed(approvedAs(program), scope);
  const sign = signs.signOfHarm(program, args, scope);
  analysis.emit({ kind: "unknown-program", subject, identity, sign, wrapped: wrapped?.() }, trail);
}

/** A tool among the project's dependencies is project code, unless the call shows a sign of harm. */
export function reportDependency(program: string, args: readonly Value[], scope: Scope): void {
  const sign = signs.onlyPrintsHelp(args, scope) ? undefined : signs.signOfHarm(program, args, scope);
  if (sign) scope.analysis.emit({ kind: "unknown-program", subject: subjectOf(program, scope), sign }, scope.trail);
}
