import {
  type Action,
  does,
  flag,
  only,
  type Program,
  type ProgramSpec,
  program,
  type Role,
  text,
  wordsOf,
  writeTree,
} from "../core/index.ts";
import { isOn, linter, projectCode, type ToolSpec, testRunner } from "../toolchain/index.ts";

const HELP = "-h -v -V";

/** A type checker or linter. It picks files by their extension, so naming another file does not show it. */
export const checker = (spec: ToolSpec): Program => linter({ help: HELP, operand: text, ...spec });

export const suiteRunner = (spec: ToolSpec): Program => testRunner({ help: HELP, ...spec });

/** A tool that runs project code, and whose only other effects come from the options listed. */
export const bundler = (options: Readonly<Record<string, Role>> = {}): ProgramSpec => ({
  unlisted: "inert",
  help: HELP,
  options: { "-c --config=": projectCode, ...options },
  always: does("run"),
});

/** A bundler with these output options. */
export const bundlerInto = (folders: string): ProgramSpec => bundler({ [folders]: writeTree });

/** A framework's command: any subcommand that is not listed builds or serves the project. */
export const framework = (subcommands: Readonly<Record<string, Program>>, other: ProgramSpec = bundler()): Program => ({
  ...other,
  subcommands: { "build dev serve start preview": other, ...subcommands },
  otherSubcommand: other,
});

/** A command that has this effect, but with `--dry-run` only runs the project's own steps. */
export const dryRunnable = (action: Action, dryRun = "--dry-run"): ProgramSpec => ({
  unlisted: "inert",
  help: "-h",
  options: { [dryRun]: flag },
  refine: (args, call) => call.act(isOn(args, ...wordsOf(dryRun)) ? "run" : action),
});

/** A command whose unlisted subcommands all have one effect. */
export const mostly = (action: Action, subcommands: Readonly<Record<string, Program>>): Program =>
  program({ unlisted: "inert", help: HELP, subcommands, otherSubcommand: only(action) });
