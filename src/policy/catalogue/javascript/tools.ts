import {
  type Action,
  does,
  flag,
  only,
  type Program,
  type ProgramSpec,
  program,
  type Role,
  writeTree,
} from "../core/index.ts";
import { foreignCode, given } from "./checker.ts";

/** A tool that runs project code, and whose only other effects come from the options listed. */
export const builder = (options: Readonly<Record<string, Role>> = {}): ProgramSpec => ({
  unlisted: "inert",
  help: "-h -v -V",
  options: { "-c --config=": foreignCode, ...options },
  always: does("run"),
});

/** A builder with these output options. */
export const builderInto = (folders: string): ProgramSpec => builder({ [folders]: writeTree });

/** A framework's command: any subcommand that is not listed builds or serves the project. */
export const framework = (subcommands: Readonly<Record<string, Program>>, other: ProgramSpec = builder()): Program => ({
  ...other,
  subcommands,
  otherSubcommand: other,
});

/** A command that has this effect, but with `--dry-run` only runs the project's own steps. */
export const dryRunnable = (action: Action, dryRun = "--dry-run"): ProgramSpec => ({
  unlisted: "inert",
  help: "-h",
  options: { [dryRun]: flag },
  refine: (args, call) => call.act(given(args, dryRun) ? "run" : action),
});

/** A command whose unlisted subcommands all have one effect. */
export const mostly = (action: Action, subcommands: Readonly<Record<string, Program>>): Program =>
  program({ unlisted: "inert", help: "-h -v -V", subcommands, otherSubcommand: only(action) });
