import { redact } from "../../../audit/index.ts";
import type { Note } from "../session/index.ts";
import {
  type Debt,
  disputesOf,
  freshEvidence,
  type Ledger,
  lacksApproval,
  type Need,
  openGoals,
  openItems,
  type PauseReason,
  type Phase,
  phaseOf,
  phasesOf,
  planToApprove,
  type Run,
  unmet,
  unprovenChecks,
} from "./machine/index.ts";

const MAX_LISTED = 5;
const MAX_REMEMBERED = 3;
const MAX_MEMORY_LENGTH = 500;

function listed(items: readonly string[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : "";
  return `${items
    .slice(0, MAX_LISTED)
    .map((item) => `"${item}"`)
    .join(", ")}${more}`;
}

const titled = (name: string): string => name.replace(/^./, (first) => first.toUpperCase());

const SET_ASIDE = 'If one cannot be done, add "(blocked)" or "(deferred)" to it.';

const commandsOf = (owed: readonly Debt[]): string => listed(owed.map(({ command }) => command));

const debtWanted = ({ owed = [], rejected = "" }: Run): string =>
  `These checks failed, or hid their result, and have not passed since: ${commandsOf(owed)}. Make each pass, or a wider run of the same tool. If one was a mistake, stop and tell the user. ${rejected}`.trim();

function boxesWanted({ boxes, checklist }: Run): string {
  const wanted = checklist?.lost
    ? `${checklist.path} has lost ${checklist.lost} of its checkboxes. Put them back, and finish them.`
    : `Finish and tick these plan items: ${listed(openItems(boxes))}.`;
  return `${wanted} ${SET_ASIDE}`;
}

function whyAgain(run: Run, ledger: Ledger): string {
  if (freshEvidence(run, ledger).length === 0)
    return run.evidence.length > 0 ? "Files have changed since the last pass." : "";
  return run.needsTests
    ? "A linter, a type check or tests picked by name are not enough. If no tests can be run, stop and tell the user."
    : "";
}

function evidenceWanted(run: Run, ledger: Ledger): string {
  if (run.owed?.length) return debtWanted(run);
  const commands = unprovenChecks(run, ledger).flatMap(({ command, required }) => (required ? `\`${command}\`` : []));
  const what =
    commands.length > 0 ? `${commands.join(" and ")}, as written, from the workspace's root` : "the project's tests";
  const why = run.rejected ?? whyAgain(run, ledger);
  return redact(
    `After your last change, run ${what}. Only an exit status of zero counts, not a report of one. ${why}`.trim(),
  );
}

function noteWanted(run: Run, { name, note, noteAfter }: Phase): string {
  const first =
    noteAfter === "read"
      ? "Read the change. Then write"
      : "Deliver the work, or show its state with a command. Then write";
  const isWaiting = noteAfter && !run.inPhase[noteAfter];
  const where = run.notesFile
    ? ` under "## ${titled(name)}" in ${run.notesFile}`
    : ` as the note of the ${titled(name)} phase`;
  const anew = name in run.sections ? " What is there now was written too early, so revise it." : "";
  return `${isWaiting ? first : "Write"} down ${note}${where}.${anew}`;
}

const WANTED: Readonly<Record<Need, (run: Run, ledger: Ledger, phase: Phase) => string>> = {
  read: () => "Read the code that the goal is about.",
  change: ({ unchanged }) =>
    unchanged
      ? "The checks pass, but nothing in the workspace has changed. Make the change. If nothing needs changing, say why and stop again."
      : "Make the change. Nothing in the workspace has changed yet. If the goal is met already, show that by running the tests.",
  goals: (run) =>
    `Reach these goals, and close a todo or plan checkbox with each one's words: ${listed(openGoals(run))}.`,
  todos: (run) => `Finish these todos: ${listed(openItems(run.todos))}. ${SET_ASIDE}`,
  boxes: boxesWanted,
  evidence: evidenceWanted,
  note: (run, _, phase) => noteWanted(run, phase),
  approval: () => "Stop, and ask the user to approve the plan. Only they can: `omx-policy run approve`.",
};

/** What the present phase still lacks, as instructions. */
export function missingIn(run: Run, ledger: Ledger): string[] {
  const phase = phaseOf(run);
  return phase ? unmet(run, ledger, phase).map((need) => WANTED[need](run, ledger, phase)) : [];
}

export const PAUSES: Readonly<Record<PauseReason, string>> = {
  "round-cap": "it has used all its rounds",
  "token-budget": "it has used its tokens",
  "time-budget": "it has used its time",
  "no-progress": "several rounds brought nothing new",
  "repeated-error": "the same call keeps failing",
  "retries-exhausted": "the turn kept failing",
  "turn-failed": "the turn failed in a way that a retry would not mend",
  "no-check":
    "this host reports no exit status, and the run has no test command and no --verify command to run in its place",
  stopped: "the user stopped it",
};

const title = ({ kind, id }: Run): string => `omx-policy ${kind} ${id}`;

const goalLine = ({ goals, background }: Run): string =>
  `${background ? `${background}\n` : ""}${goals.length > 1 ? `Goals: ${goals.join("; ")}` : `Goal: ${goals[0]}`}`;

const steps = (run: Run, ledger: Ledger): string[] => missingIn(run, ledger).map((step) => `- ${step}`);

/** Sends the agent back to work. It repeats the goal, which compaction may have dropped. */
export function continuation(run: Run, ledger: Ledger, output?: string): string {
  if (run.turn?.kind === "wrap-up")
    return `${title(run)} has used its budget. Start nothing new: say what is done and what is left, and stop.\n${goalLine(run)}`;
  const round = `round ${run.rounds - run.since.rounds} of ${run.limits.maxRounds}`;
  const state = run.turn?.kind === "retry" ? "was cut off, so go on" : "is not finished";
  const head = `${title(run)} ${state} (${phaseOf(run)?.name ?? "finishing"}, ${round}).`;
  return [head, goalLine(run), ...steps(run, ledger), ...(output ? [output] : [])].join("\n");
}

/** Says what a resume would waive, so that it never does so unseen. */
function toGoOn(run: Run): string {
  const { owed, lacksTests, altered, lost } = disputesOf(run);
  const waivers = [
    ...(owed.length > 0 ? [`without a pass of ${commandsOf(owed)}`] : []),
    ...(lacksTests ? ["without a pass of any tests"] : []),
    ...(altered ? ["with the check's scripts as they have been changed"] : []),
    ...(lost > 0 ? [`without the ${lost} checkboxes that are gone from the plan`] : []),
  ];
  return `To go on${waivers.map((waiver) => ` ${waiver}`).join(", and")}: omx-policy run resume`;
}

/** What a pass does not tell, and the person should know before they trust it. */
function reservations({ status, isAsAtStart, research, setAside = [], tests }: Run): string {
  const sentence = (label: string, items: readonly string[] = []) =>
    items.length > 0 ? ` ${label}: ${listed(items)}.` : "";
  return [
    status === "done" && isAsAtStart && !research ? " No file's contents have changed, unless git ignores it." : "",
    sentence("Set aside", setAside),
    sentence("Tests or test config deleted", tests?.deleted),
    sentence("Tests or test config changed", tests?.changed),
  ].join("");
}

const proofOf = ({ checks }: Run): string =>
  checks.flatMap(({ command, required }) => (required ? `\`${redact(command)}\`` : [])).join(" and ");

/** For the person, at the start. */
export function checkLine(run: Run): string {
  const whose = run.checks.some(({ isFound }) => isFound) ? ", the project's own test command," : "";
  const when = whose && run.research ? "If it changes anything, " : "";
  return proofOf(run) && `${when}${proofOf(run)}${whose} has to pass.`;
}

/** For a session that has no run, while others do. */
export function openElsewhere(runs: readonly Run[]): Required<Pick<Note, "context" | "notice">> {
  const lines = runs.map((run) => `${title(run)} is open in another conversation. ${goalLine(run)}`);
  const lock = runs.some(lacksApproval)
    ? ["Until the user approves its plan, only plan files can be written here too."]
    : [];
  const told = [...lines, ...lock];
  return {
    context: [...told, "It is not your task unless the user types /omx-resume."].join("\n"),
    notice: [...told, "Type /omx-resume to go on with it here, or /omx-cancel to end it."].join("\n"),
  };
}

/** For the person, when the agent is let go or a command has been carried out. */
export function stateLine(run: Run): string {
  if (run.status === "cancelled") return `${title(run)} is cancelled.${reservations(run)}`;
  const passed = run.evidence.map(({ command }) => `\`${redact(command)}\``).join(", ");
  if (run.status === "done") return `${title(run)} is done${passed && `: ${passed} passed`}.${reservations(run)}`;
  if (planToApprove(run)) return `${title(run)} has a plan for you to approve: omx-policy run approve`;
  if (run.pause) return `${title(run)} is paused, unfinished: ${PAUSES[run.pause]}.${reservations(run)} ${toGoOn(run)}`;
  return `${title(run)} ${run.owner ? `is in its ${phaseOf(run)?.name ?? "last"} phase` : "waits for the next session here"}.`;
}

/** The banner at the start, and the recap after a restart or compaction. */
export function briefing(run: Run, ledger: Ledger): string {
  if (run.pause) return `${stateLine(run)}\n${goalLine(run)}`;
  const isFree = run.research && run.checks.every(({ required, isFound }) => !required || isFound);
  const proof = `${proofOf(run) || "a test command"} exits with zero after your last change`;
  const remembered = ledger.memory.slice(-MAX_REMEMBERED).map(({ text }) => text.slice(0, MAX_MEMORY_LENGTH));
  return [
    `${title(run)} is open. Its phases are ${phasesOf(run)
      .map(({ name }) => name)
      .join(", ")}.`,
    goalLine(run),
    isFree
      ? `It is research, so nothing has to change. If you do change something, it ends only when ${proof}.`
      : `It ends only when ${proof}.`,
    ...(lacksApproval(run)
      ? ["Until the user approves the plan, only plan files can be written. Rewriting it later needs approval again."]
      : []),
    ...remembered.map((text) => `An earlier run noted: ${text}`),
    ...steps(run, ledger),
  ].join("\n");
}
