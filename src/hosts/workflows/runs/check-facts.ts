import { redact } from "../../../audit/index.ts";
import type { Decision, JudgedEffect } from "../../../policy/index.ts";
import { type JudgedCall, nameIn, type Workspace } from "../session/index.ts";
import { has, type Program, programsIn, swapsFiles } from "./commands.ts";
import { isDetached, isHarmless, mayChange, runsUnreadCode } from "./effects.ts";
import { type CallFacts, type Check, IN_BACKGROUND, type Run } from "./machine/index.ts";
import { alteredPins } from "./pins.ts";
import { treeIn } from "./sight.ts";
import { checksNothingHere, runsTests, runsTheSame, stepsOf } from "./steps.ts";

const MAX_SHOWN = 200;

export const HIDES_FAILURE = "it can exit with zero although the check fails or does not run";

/** Any script or build counts if the person named it. One that ran tests at the start has to run tests still. */
function flawOf(decision: Decision, named: readonly Check[]): string | undefined {
  const { verifies, proves } = decision.verification;
  if (proves) return undefined;
  if (verifies) return HIDES_FAILURE;
  return runsUnreadCode(decision) && !named.some((check) => check.proves) ? undefined : "it no longer runs a check";
}

const plain = (command: string): string => command.trim().replace(/(?:\s+>\s*[\w./-]+\.log)?(?:\s+2>&1)?$/, "");

/** Variables that only switch off a runner's watching, questions and colours. */
const QUIETING = /(?<=(?:^|[;&|]) ?)(?:(?:CI=(?:1|true)|(?:NO|FORCE)_COLOR=\w*|TERM=dumb) +)+(?=[\w./])/g;

const withoutQuieting = (command: string): string => command.replace(QUIETING, "");

/** The run's own checks that a command consists of, when it runs them at the root. */
function checksIn({ workspace }: Workspace, { checks }: Run, { use, cwd }: JudgedCall): Check[] {
  const isSame = (command: string, given: string) => [given, withoutQuieting(given)].includes(plain(command));
  const exact = checks.filter(({ command }) => isSame(command, plain(use.text)));
  const parts = use.text.split("&&").map(plain);
  const movesToRoot = [workspace, `"${workspace}"`, `'${workspace}'`].some((folder) => parts[0] === `cd ${folder}`);
  const rest = movesToRoot ? parts.slice(1) : parts;
  if (
    use.operations.length > 0 ||
    Object.keys(use.variables ?? {}).length > 0 ||
    !(movesToRoot || nameIn(workspace, cwd) === ".")
  )
    return [];
  const named = rest.map((part) => checks.find(({ command }) => isSame(command, part)));
  const chained = named.every((check) => check !== undefined) ? named : [];
  const whole = checks.filter(({ command }) => isSame(command.split("&&").map(plain).join("&&"), rest.join("&&")));
  // In `a; b && c` the status of `a` is lost, so only plain commands may be chained.
  return [exact, whole, /[;|\n]/.test(use.text) ? [] : chained].find((found) => found.length > 0) ?? [];
}

/** A variable can narrow a test run unseen. */
const SETS_VARIABLES = /(?<![\w-])\w+=|\$env:|\b(?:source|export|unset|env|eval|read)\b|(?:^|[;&|]\s*)\.\s/i;

/** The person did not type the project's own test command, so another spelling of it counts too. */
function foundChecksIn(where: Workspace, { checks }: Run, judged: JudgedCall, programs: readonly Program[]): Check[] {
  const { use, cwd, decision } = judged;
  const isLog = ({ kind, path }: JudgedEffect) => kind === "write" && path?.endsWith(".log");
  const isPlain =
    nameIn(where.workspace, cwd) === "." &&
    !SETS_VARIABLES.test(withoutQuieting(use.text)) &&
    Object.keys(use.variables ?? {}).length === 0 &&
    decision.effects.every((effect) => effect.via.length > 0 || isHarmless(effect) || isLog(effect));
  return checks.filter(
    ({ isFound, command }) =>
      isFound && isPlain && runsTheSame(programs, programsIn(where, command), !/[;|\n]/.test(use.text)),
  );
}

const ALTERED =
  "the scripts behind it, or their runner's settings, are not what they were when the run started. Put them back, or stop and tell the user why they had to change";

/** Why a command that the agent chose says nothing about the workspace as it is. */
function aimFlaw(where: Workspace, cwd: string, programs: readonly Program[]): string | undefined {
  if (!nameIn(where.workspace, cwd)) return "it ran outside the workspace";
  if (programs.some((program) => program.via.length === 0 && swapsFiles(program)))
    return "version control changes files in the same command";
  const checkers = programs.filter((program) => has(program, "verify"));
  const isIdle = checkers.length > 0 && checkers.every((checker) => checksNothingHere(where, cwd, checker));
  return isIdle ? "it checks no file of the workspace" : undefined;
}

/** Which check a call runs, if any, and why its pass would not count. */
export function checkOf(
  where: Workspace,
  run: Run,
  judged: JudgedCall,
  programs: readonly Program[],
  isEdit: (effect: JudgedEffect) => boolean,
): CallFacts["check"] {
  const { decision, use, cwd } = judged;
  const given = use.isCommand ? checksIn(where, run, judged) : [];
  const named =
    given.length > 0 || !decision.verification.verifies ? given : foundChecksIn(where, run, judged, programs);
  if (named.length === 0 && !decision.verification.verifies) return undefined;
  const first = decision.effects.findIndex(({ kind }) => kind === "verify");
  // What a test script itself does afterwards is part of the check.
  const behind = named.length > 0 ? [] : decision.effects.slice(first + 1).filter(({ via }) => via.length === 0);
  const hasOwnCheck = run.checks.some(({ required }) => required);
  const isOther = named.length === 0 && hasOwnCheck;
  const isScripted = named.length > 0 || programs.some(({ via }) => via.length > 0);
  const altered = run.pins && isScripted && !isOther ? alteredPins(where, run.pins, named) : undefined;
  const flaw =
    flawOf(decision, named) ??
    (isDetached(judged.call) ? IN_BACKGROUND : undefined) ??
    (isOther ? "it is not the run's own check, as given and from the workspace's root" : undefined) ??
    (altered && ALTERED) ??
    (named.length > 0 ? undefined : aimFlaw(where, cwd, programs)) ??
    (behind.some(isEdit) ? "it changes files after the check" : undefined);
  const commands = named.length > 0 ? named.map(({ command }) => command) : [redact(use.text).slice(0, MAX_SHOWN)];
  const steps = named.length > 0 && hasOwnCheck ? undefined : stepsOf(where, cwd, programs);
  const trailing = behind.some(mayChange) || undefined;
  const isHidden = flaw === HIDES_FAILURE || undefined;
  return {
    commands,
    flaw,
    isHidden,
    steps,
    runsTests: (run.needsTests && programs.some((program) => runsTests(where, program))) || undefined,
    altered: flaw === ALTERED ? altered : undefined,
    trailing,
    tree: treeIn(where, run),
  };
}
