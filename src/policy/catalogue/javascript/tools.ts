import { type OptionRoles, type Program, type Subcommands, text } from "../core/index.ts";
import { linter, projectCode, type ToolSpec, testRunner } from "../toolchain/index.ts";

export const HELP = "-h -v -V";

/** A type checker or linter. It picks files by their extension, so naming another file does not show it. */
export const checker = (spec: ToolSpec): Program => linter({ help: HELP, operand: text, ...spec });

export const suiteRunner = (spec: ToolSpec): Program => testRunner({ help: HELP, ...spec });

/** A tool that runs project code, and whose only other effects come from the options listed. */
export const bundler = (options: OptionRoles = {}): Program => ({
  unlisted: "inert",
  help: HELP,
  options: { "-c --config=": projectCode, ...options },
  always: "run",
});

/** A framework's command: any subcommand that is not listed builds or serves the project. */
export const framework = (subcommands: Subcommands, other: Program = bundler()): Program => ({
  ...other,
  subcommands: { "build dev serve start preview": other, ...subcommands },
  otherSubcommand: other,
});
