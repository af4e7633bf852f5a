import { join } from "node:path";
import { redact } from "../../../audit/index.ts";
import { sha256 } from "../../../config/index.ts";
import type { Decision, JudgedEffect } from "../../../policy/index.ts";
import { isObject, shellsFor } from "../../gate/index.ts";
import type { JudgedCall, Workspace } from "../session/index.ts";
import { has, type Program, programsIn, swapsFiles } from "./commands.ts";
import { type CallFacts, type Check, IN_BACKGROUND, type Run } from "./machine/index.ts";
import { alteredPins } from "./pins.ts";
import { isPlanFile, treeIn } from "./plans.ts";
import { slashed } from "./project-files.ts";
import { checksNothingHere, runsTheSame, stepsOf } from "./steps.ts";
import { isByProduct } from "./tree.ts";

const MAX_SHOWN = 200;
const CODE = new Set<JudgedEffect["kind"]>(["run", "unknown-program", "unknown-option", "run-package"]);
const HARMLESS = new Set<JudgedEffect["kind"]>(["read", "inspect", "fetch", "verify"]);
/** It errs towards yes, which only makes later checks stricter about files that change under them. */
const STARTS_A_JOB = /(?<![&|<>])&(?![&>])|\b(?:nohup|setsid|disown|coproc|tmux|screen|Start-(?:Job|Process))\b/i;

const isWrite = ({ kind }: JudgedEffect): boolean => kind === "write" || kind === "delete";

/** `command` is a user's rule about a whole command or tool, unless it stands for a tool that nobody knows. */
const isHarmless = ({ kind, rule }: JudgedEffect): boolean =>
  HARMLESS.has(kind) || rule === "inspect" || rule === "read" || (kind === "command" && rule !== "unknown-tool");

const isReading = (effect: JudgedEffect): boolean =>
  effect.kind === "read" ||
  effect.kind === "fetch" ||
  effect.program === "ls" ||
  (effect.kind === "vcs" && isHarmless(effect));

const mayChange = (effect: JudgedEffect): boolean => !isHarmless(effect) && !isWrite(effect);

/** The host reports on starting such a command, not on its end. */
const isDetached = ({ tool, input }: JudgedCall["call"]): boolean =>
  /^monitor$/i.test(tool) ||
  (isObject(input) && Object.entries(input).some(([key, value]) => /background/i.test(key) && value === true));

const isInside = (name: string): boolean => !/^(?:\.\.(?:\/|$)|\/|\w:)/.test(name);

/** The first effect that a run whose plan is not approved must not have. */
export function beyondPlanning(where: Workspace, { effects }: Decision): JudgedEffect | undefined {
  const isPlanning = ({ kind, path, program }: JudgedEffect) =>
    kind === "write" && path !== undefined && isPlanFile(where, program === "mkdir" ? join(path, "plan.md") : path);
  return effects.find((effect) => !isHarmless(effect) && !isPlanning(effect));
}

export const runsUnreadCode = ({ effects }: Decision): boolean => effects.some(({ kind }) => CODE.has(kind));

const FILE_TOOLS = /^(?:read|search|write|edit|editor|create|delete|move|copy|patch)$/;
/** Tools that only search, keep the agent's own lists, or speak to the person. */
const KEEPS_TEXT =
  /^(?:todo\w+|writetodos|updateplan|task(?:create|update)|exitplanmode|askuser\w*|requestuserinput|question|think|glob|\w*search)$/;

/** Whether text in a call could arrive somewhere as a prompt. A tool can unless it is known not to. */
export function mayDeliverPrompt({ use, decision }: JudgedCall): boolean {
  if (use.kind === "shell" || use.kind === "powershell")
    return decision.effects.some((effect) => effect.kind === "fetch" || (effect.kind !== "vcs" && mayChange(effect)));
  const isOwnText = use.kind === "harmless" && KEEPS_TEXT.test(use.name.toLowerCase().replace(/[_-]/g, ""));
  return !isOwnText && !FILE_TOOLS.test(use.kind);
}

export const HIDES_FAILURE = "it can exit with zero although the check fails or does not run";

/** The person's word makes a script or a build a check, but not a test script that has been hollowed out. */
function flawOf(decision: Decision, named: readonly Check[]): string | undefined {
  const { verifies, proves } = decision.verification;
  if (proves) return undefined;
  if (verifies) return HIDES_FAILURE;
  return runsUnreadCode(decision) && !named.some((check) => check.proves) ? undefined : "it no longer runs a check";
}

const plain = (command: string): string => command.trim().replace(/(?:\s+>\s*[\w./-]+\.log)?(?:\s+2>&1)?$/, "");

/** The run's own checks that a command consists of, when it runs them at the root. */
function checksIn({ workspace }: Workspace, { checks }: Run, { use, cwd }: JudgedCall): Check[] {
  const exact = checks.filter(({ command }) => plain(command) === plain(use.text));
  const parts = use.text.split("&&").map(plain);
  const movesToRoot = [workspace, `"${workspace}"`, `'${workspace}'`].some((folder) => parts[0] === `cd ${folder}`);
  const rest = movesToRoot ? parts.slice(1) : parts;
  if (
    use.operations.length > 0 ||
    Object.keys(use.variables ?? {}).length > 0 ||
    !(movesToRoot || slashed(workspace, cwd) === "")
  )
    return [];
  const named = rest.map((part) => checks.find(({ command }) => plain(command) === part));
  const chained = named.every((check) => check !== undefined) ? named : [];
  const whole = checks.filter(({ command }) => command.split("&&").map(plain).join("&&") === rest.join("&&"));
  // In `a; b && c` the status of `a` is lost, so only plain commands may be chained.
  return [exact, whole, /[;|\n]/.test(use.text) ? [] : chained].find((found) => found.length > 0) ?? [];
}

/** A variable can narrow a test run unseen. */
const SETS_VARIABLES = /(?<![\w-])\w+=|\$env:|\b(?:source|export|unset|env|eval|read)\b|(?:^|[;&|]\s*)\.\s/i;

/** Nobody has dictated how the project's tests are spelt, so any command that does nothing but run them stands for them. */
function foundChecksIn(where: Workspace, { checks }: Run, judged: JudgedCall, programs: readonly Program[]): Check[] {
  const { use, cwd, decision } = judged;
  const isLog = ({ kind, path }: JudgedEffect) => kind === "write" && path?.endsWith(".log");
  const isPlain =
    slashed(where.workspace, cwd) === "" &&
    !SETS_VARIABLES.test(use.text) &&
    Object.keys(use.variables ?? {}).length === 0 &&
    decision.effects.every((effect) => effect.via.length > 0 || isHarmless(effect) || isLog(effect));
  return checks.filter(
    ({ isFound, command }) => isFound && isPlain && runsTheSame(programs, programsIn(where, command)),
  );
}

const ALTERED =
  "the scripts behind it, or their runner's settings, are not what they were when the run started. Put them back, or stop and tell the user why they had to change";

/** Why a command that the agent chose says nothing about the workspace as it is. */
function aimFlaw(where: Workspace, cwd: string, programs: readonly Program[]): string | undefined {
  if (!isInside(slashed(where.workspace, cwd))) return "it ran outside the workspace";
  if (programs.some((program) => program.via.length === 0 && swapsFiles(program)))
    return "version control changes files in the same command";
  const checkers = programs.filter((program) => has(program, "verify"));
  const isIdle = checkers.length > 0 && checkers.every((checker) => checksNothingHere(where, cwd, checker));
  return isIdle ? "it checks no file of the workspace" : undefined;
}

function checkOf(
  where: Workspace,
  run: Run,
  judged: JudgedCall,
  programs: readonly Program[],
  isEdit: (effect: JudgedEffect) => boolean,
) {
  const { decision, use, cwd } = judged;
  const given = use.isCommand ? checksIn(where, run, judged) : [];
  const named =
    given.length > 0 || !decision.verification.verifies ? given : foundChecksIn(where, run, judged, programs);
  if (named.length === 0 && !decision.verification.verifies) return undefined;
  const first = decision.effects.findIndex(({ kind }) => kind === "verify");
  // What a test script itself does afterwards is part of the check.
  const behind = named.length > 0 ? [] : decision.effects.slice(first + 1).filter(({ via }) => via.length === 0);
  const isOther = named.length === 0 && run.checks.some(({ required }) => required);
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
  const steps =
    named.length > 0 && run.checks.some(({ required }) => required) ? undefined : stepsOf(where, cwd, programs);
  const trailing = behind.some(mayChange) || undefined;
  const isHidden = flaw === HIDES_FAILURE || undefined;
  return {
    commands,
    flaw,
    isHidden,
    steps,
    altered: flaw === ALTERED ? altered : undefined,
    trailing,
    tree: treeIn(where, run),
  };
}

/** `run` is the caller's own. Without one, a call matters only for what it changes. */
export function factsOf(where: Workspace, run: Run | undefined, judged: JudgedCall): CallFacts {
  const { call, use, decision, cwd } = judged;
  const isPlan = (path: string) => isPlanFile(where, path) || (run?.plans.includes(path) ?? false);
  const isEdit = (effect: JudgedEffect) => {
    if (!isWrite(effect) || !effect.path || effect.program === "mkdir" || isPlan(effect.path)) return false;
    const name = slashed(where.workspace, effect.path);
    return isInside(name) && !isByProduct(name);
  };
  const matters = decision.effects.some(
    (effect) => effect.kind === "verify" || (effect.kind === "vcs" && mayChange(effect)),
  );
  const programs = matters
    ? programsIn(where, use.text, { cwd, shell: shellsFor(use.shell ?? call.shell, call)[0] })
    : [];
  const check = run && checkOf(where, run, judged, programs, isEdit);
  const isOwn = ({ via }: JudgedEffect | Program) =>
    !check || (via.length === 0 && !run.checks.some(({ command }) => check.commands.includes(command)));
  const effects = decision.effects.filter(isOwn);
  const plans = effects.flatMap(({ kind, path }) => (kind === "write" && path && isPlan(path) ? path : []));
  const swaps = programs.filter(isOwn).some(swapsFiles) || undefined;
  const edits = effects.filter(isEdit);
  const looks = !use.isCommand && /^(?:ls|glob|list_?dir\w*|\w*search\w*)$/i.test(call.tool);
  return {
    signature: sha256(JSON.stringify([cwd, use.isCommand ? use.text : [call.tool, call.input]])).slice(0, 12),
    reads: looks || effects.some(isReading) || undefined,
    edits: edits.length > 0 || swaps,
    onlyTouches: (edits.length > 0 && !swaps && edits.every(({ program }) => program === "touch")) || undefined,
    swaps,
    runs: effects.some(mayChange) || undefined,
    lingers: (use.isCommand && (isDetached(call) || STARTS_A_JOB.test(use.text))) || undefined,
    plans: plans.length > 0 ? plans : undefined,
    check,
  };
}
