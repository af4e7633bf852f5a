import { join, resolve } from "node:path";
import { sha256 } from "../../../config/index.ts";
import type { Workspace } from "../session/index.ts";
import { has, type Program, programsIn } from "./commands.ts";
import type { Check, Pins } from "./machine/index.ts";
import { textOf } from "./project-files.ts";
import { stepOf } from "./steps.ts";

/** The key of the pin that holds for every script. No check has an empty command. */
const RUNNERS = "";
const RUNNER_FILES =
  ".npmrc .yarnrc .yarnrc.yml pnpm-workspace.yaml bunfig.toml Makefile makefile GNUmakefile justfile";
/** Settings with which a runner can report success for a script that it has not run. */
const RUNNER_SETTING =
  /^[\s"']*(?:script-?shell|node-?options|yarn-?path|if-?present|(?:(?:export|override|set)\s+)?(?:shell|\.shellflags|makeflags)\s*[:+?]*=|\.ignore\s*:|\.oneshell\s*:).*/gim;

const digest = (value: unknown): string => sha256(JSON.stringify(value)).slice(0, 12);

const runnerSettings = ({ workspace }: Workspace): string =>
  digest(RUNNER_FILES.split(" ").flatMap((name) => textOf(join(workspace, name))?.match(RUNNER_SETTING) ?? []));

/** The text of the shell script or package script that a label of `via` names. */
function scriptText({ workspace }: Workspace, label: string, programs: readonly Program[]): string | undefined {
  if (programs.some(({ argv }) => argv.includes(label))) return textOf(resolve(workspace, label));
  const name = /^package\.json script (".*")$/.exec(label)?.[1];
  const manifest = name && textOf(join(workspace, "package.json"));
  return manifest
    ? /^\s*:\s*("(?:[^"\\]|\\.)*")/.exec(manifest.split('"scripts"')[1]?.split(name)[1] ?? "")?.[1]
    : undefined;
}

/**
 * What a check's scripts do. A test script may gain steps, since the policy checks that it still reports each failure.
 * Any other script has to stay as it is.
 */
function pinOf(where: Workspace, { command, proves }: Check): string[] {
  const programs = programsIn(where, command);
  const scripted = programs.filter(({ via }) => via.length > 0);
  const working = scripted.filter((program) => has(program, "verify", "run"));
  // A script that is only a placeholder now may be what the run is to write.
  if (proves || working.length === 0) return working.map((program) => digest(stepOf(program)));
  const parts = scripted.map(({ via, argv }) => scriptText(where, via.at(-1) ?? "", programs) ?? argv.join(" "));
  return [digest([...new Set(parts)])];
}

/** What these checks mean just now. */
export const pinsOf = (where: Workspace, checks: readonly Check[]): Pins => ({
  [RUNNERS]: [runnerSettings(where)],
  ...Object.fromEntries(checks.map((check) => [check.command, pinOf(where, check)])),
});

/** The present pins of these checks, if they no longer mean all that they did. */
export function alteredPins(where: Workspace, before: Pins, checks: readonly Check[]): Pins | undefined {
  const now = pinsOf(where, checks);
  return Object.entries(now).some(([key, pin]) => before[key]?.some((part) => !pin.includes(part))) ? now : undefined;
}
