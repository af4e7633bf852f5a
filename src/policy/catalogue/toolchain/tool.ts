import {
  type Arguments,
  type Call,
  flag,
  isOneOf,
  known,
  type OptionRoles,
  ParsedArguments,
  type Program,
  program,
  type Role,
  read,
  unlessEmpty,
  withValue,
  wordsOf,
  write,
  writeTree,
} from "../core/index.ts";
import { isOtherCode, projectCode } from "./roles.ts";

/**
 * - `print`: only prints, as when listing tests or formatting to standard output.
 * - `check`: verifies, and exits non-zero on failure.
 * - `preview`: verifies, but exits zero whatever it finds.
 * - `run`: builds, watches or otherwise runs project code.
 * - `fix`: rewrites its operands.
 */
export type Mode = "print" | "check" | "preview" | "run" | "fix";

/** A linter, formatter, test runner or compiler. Each list holds options with their own marks, as `inert` does. */
export interface ToolSpec extends Omit<Program, "operands" | "refine"> {
  readonly prints?: string;
  readonly checks?: string;
  readonly previews?: string;
  readonly runs?: string;
  readonly fixes?: string;
  /** Options that force a zero exit status. */
  readonly lenient?: string;
  /** Options that name a file to write. */
  readonly outputs?: string;
  /** Options that name a folder to fill. */
  readonly outputFolders?: string;
  /** Options that name a config, plugin or setup file that it runs. */
  readonly loads?: string;
  /** What an operand is when it is not being rewritten. */
  readonly operand?: Role;
  /** What is rewritten, where operands are not paths. */
  readonly fixTarget?: Role;
  /** The mode, where it depends on an option's value or an operand. */
  mode?(args: Arguments, call: Call): Mode | undefined;
}

const MARK = /=[=?]?$/;
const STANDARD_STREAMS = "- /dev/stdout /dev/stderr /dev/null";

/** The spellings of a list, as one key for each mark. */
function keysIn(spellings = ""): string[] {
  const byMark = new Map<string, string[]>();
  for (const spelling of wordsOf(spellings)) {
    const mark = MARK.exec(spelling)?.[0] ?? "";
    byMark.set(mark, [...(byMark.get(mark) ?? []), spelling]);
  }
  return [...byMark.values()].map((group) => group.join(" "));
}

const withRole = (spellings: string | undefined, role: Role): OptionRoles =>
  Object.assign({}, ...keysIn(spellings).map((key) => withValue(key, role)));

const namesIn = (spellings = ""): string[] => wordsOf(spellings).map((spelling) => spelling.replace(MARK, ""));

function modeOf(usual: Mode, spec: ToolSpec, args: Arguments, call: Call): Mode {
  const has = (spellings: string | undefined) => args.has(...namesIn(spellings));
  // Some of these take a value, such as a limit, so only `false` turns one off.
  const switchedOn = (spellings: string | undefined) =>
    namesIn(spellings).some((name) => args.has(name) && !isOneOf(args.value(name), "false"));
  const parsed = args instanceof ParsedArguments ? args : undefined;
  // After an operand, `--help` may be an operand too, or belong to the program that is run.
  const asksForHelp = args.has("--help") || parsed?.unlisted === "-h";
  if (asksForHelp && args.operands.length === 0) return "print";
  const special = spec.mode?.(args, call);
  if (special === "fix" || switchedOn(spec.fixes)) return "fix";
  const mode = special ?? (switchedOn(spec.checks) ? "check" : switchedOn(spec.previews) ? "preview" : usual);
  if (mode === "fix") return has(spec.prints) ? "print" : "fix";
  if (switchedOn(spec.runs)) return "run";
  if (has(spec.prints)) return "print";
  if (mode === "print" || mode === "run") return mode;
  const outputs = args.values(...namesIn(spec.outputs), ...namesIn(spec.outputFolders));
  if (outputs.some((value) => !isOneOf(value, STANDARD_STREAMS))) return "run";
  // A word known only at run time could be one of the lenient options.
  return asksForHelp || switchedOn(spec.lenient) || parsed?.uncertain ? "preview" : mode;
}

export function rewriteOperands({ operands }: Arguments, call: Call, rewrite: Role = writeTree): void {
  for (const target of operands.length > 0 ? operands : [known(".")]) rewrite(target, call);
}

function tool(usual: Mode, operand: Role, spec: ToolSpec): Program {
  const switches = [spec.prints, spec.checks, spec.previews, spec.runs, spec.fixes, spec.lenient];
  return program<string>({
    // Plugins add options to nearly all of these tools.
    unlisted: "run",
    ...spec,
    options: {
      "--help --version": flag,
      ...withRole(spec.loads, projectCode),
      ...Object.fromEntries(switches.flatMap((spellings) => keysIn(spellings)).map((key) => [key, flag])),
      ...withRole(spec.outputs, unlessEmpty(write)),
      ...withRole(spec.outputFolders, unlessEmpty(writeTree)),
      ...spec.options,
    },
    refine(args, call) {
      const mode = modeOf(usual, spec, args, call);
      if (mode === "fix") {
        rewriteOperands(args, call, spec.fixTarget);
        return;
      }
      for (const value of args.operands) (spec.operand ?? operand)(value, call);
      const runsOperands = (spec.operand ?? operand) === projectCode;
      if (mode === "run" || (runsOperands && args.operands.some((file) => isOtherCode(file, call)))) call.act("run");
      else if (mode === "check") call.act("verify");
      else if (mode === "preview") call.unproven(() => call.act("verify"));
    },
  });
}

/** Checks the files that it is given, and may quote them. */
export const linter = (spec: ToolSpec = {}): Program => tool("check", read, spec);
export const testRunner = (spec: ToolSpec = {}): Program => tool("check", projectCode, spec);
/** Rewrites files unless told otherwise. */
export const formatter = (spec: ToolSpec = {}): Program => tool("fix", read, spec);
/** Prints what it makes of files unless told otherwise. */
export const printer = (spec: ToolSpec = {}): Program => tool("print", read, spec);
/** Compiles the files that it is given, and may quote them. */
export const compiler = (spec: ToolSpec = {}): Program => tool("run", read, spec);
/** Builds or runs the project. Its operands are names, not files. */
export const builder = (spec: ToolSpec = {}): Program => tool("run", flag, spec);
