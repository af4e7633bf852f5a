import { join } from "node:path";
import * as v from "valibot";
import { newEntryId, redact } from "../../../audit/index.ts";
import { readUserFile } from "../../../config/index.ts";
import { canonicalizeTargetPath, createPolicy, shapes } from "../../../policy/index.ts";
import type { Scene, Workspace } from "../session/index.ts";
import { callsForTests, noCheckWarning, projectsCheck, VERIFY_TIMEOUT_MS, vetted } from "./checks.ts";
import { isOpen, KINDS, type Limits, RUN_KINDS, type RunKind, type RunSpec, runOf } from "./machine/index.ts";
import { checkLine } from "./messages.ts";
import { pinsOf } from "./pins.ts";
import { countBoxes } from "./plans.ts";
import { surveyFor } from "./sight.ts";
import { project, type RunStatus } from "./status.ts";
import { ownerOf, readLedger, record } from "./store.ts";
import { forgetTests, keepTests } from "./test-files.ts";
import { readWorkflow } from "./workflow/index.ts";

const MAX_GOAL_LENGTH = 8000;

export interface RunRequest
  extends Partial<Pick<Limits, "maxRounds" | "maxTokens" | "maxDurationMs" | "repeatedErrors">> {
  /** Default: `loop`. */
  readonly kind?: RunKind;
  readonly goals: readonly string[];
  /** What a prompt said around its numbered goals. */
  readonly background?: string;
  /** Commands that have to pass. Default: WORKFLOW.md's for autopilot, else the config's, else the project's tests. */
  readonly verify?: readonly string[];
  readonly research?: boolean;
  /** A Markdown file whose checkboxes count. */
  readonly plan?: string;
  /** The host has tools for a lifecycle's notes, so it needs no plan file. */
  readonly hasNoteTools?: boolean;
  /** The person vouches for WORKFLOW.md, for this run. */
  readonly trustWorkflow?: boolean;
}

export function validGoals(goals: readonly string[]): string[] {
  const given = goals.filter((goal) => typeof goal === "string" && goal.trim());
  if (given.length === 0 || given.length < goals.length) throw new Error("a run needs a goal, in words.");
  if (given.some(({ length }) => length > MAX_GOAL_LENGTH))
    throw new Error(`a goal can have ${MAX_GOAL_LENGTH} characters. Put the rest in a file, and name that.`);
  return given.map((goal) => redact(goal.trim()));
}

function requestSchema() {
  const { choice, count, flag, list, words } = shapes;
  const [number, yesOrNo] = [v.optional(count()), v.optional(flag())];
  return v.object({
    ...{
      kind: v.optional(choice(RUN_KINDS), "loop"),
      verify: v.optional(list(words()), []),
      plan: v.optional(words()),
      background: v.optional(words()),
    },
    ...{ research: yesOrNo, hasNoteTools: yesOrNo, trustWorkflow: yesOrNo },
    ...{ maxRounds: number, maxTokens: number, maxDurationMs: number, repeatedErrors: number },
  });
}

const defined = <Table extends object>(table: Table): Partial<Table> =>
  Object.fromEntries(Object.entries(table).filter(([, value]) => value !== undefined)) as Partial<Table>;

async function specOf(where: Workspace | Scene, request: RunRequest) {
  const { workspace, config } = where;
  const {
    kind,
    verify,
    plan,
    background,
    research = false,
    hasNoteTools,
    trustWorkflow,
    ...budgets
  } = shapes.validate(requestSchema(), request);
  const goals = validGoals(request.goals);
  if (research && kind === "lifecycle") throw new Error("a lifecycle builds something, so it cannot be research.");
  const { verify: usual = [], maxRounds, stallRounds } = config.hosts.runs ?? {};
  const file = kind === "autopilot" ? readWorkflow(workspace, config.folders.state) : undefined;
  const trust = file && (trustWorkflow ? "vouched" : file.trusted ? "trusted" : "untrusted");
  if (trust === "untrusted" && file?.checks.some(({ required }) => required))
    throw new Error(
      "WORKFLOW.md has required checks that you have not trusted. Read them, run `omx-policy trust`, and start again.",
    );
  const listed = trust === "untrusted" ? [] : (file?.checks ?? []);
  const commands = verify.length > 0 || listed.length > 0 ? verify : usual;
  const own = commands.map((command) => ({ command, timeoutMs: VERIFY_TIMEOUT_MS, required: true }));
  const checks = [...own, ...listed.filter(({ command }) => !commands.includes(command))];
  const shell = process.platform === "win32" ? "powershell" : "bash";
  const env = "env" in where ? where.env : undefined;
  const policy = await createPolicy({ ...config.options, workspace, env, shell, profile: "autopilot" });
  const id = newEntryId();
  const planPath = plan && canonicalizeTargetPath(workspace, plan);
  if (plan && !(planPath && readUserFile(planPath) !== undefined)) throw new Error(`there is no plan file ${plan}.`);
  const notes = kind === "lifecycle" && !hasNoteTools ? [join(workspace, ".omx", "plans", `${id}.md`)] : [];
  const limits = {
    ...KINDS[kind].limits,
    ...defined({ maxRounds, stallRounds }),
    ...defined(file?.limits ?? {}),
    ...defined(budgets),
  };
  const plans = [...notes, ...(planPath ? [planPath] : [])];
  const isHeld = trust === "untrusted" && file?.checks.length;
  const named = checks.map((check) => vetted(check, policy));
  const hashesFolders = readLedger(where).runs.every((run) => !isOpen(run) || run.hashesFolders);
  const { tree, tests } = surveyFor(where, { plans, hashesFolders });
  const found = named.some(({ required }) => required) ? undefined : projectsCheck(where, tests, policy);
  const needsTests = typeof found === "string" && callsForTests(tests, goals);
  const vettedChecks =
    typeof found === "object" ? [found, ...named.filter(({ command }) => command !== found.command)] : named;
  return {
    tree,
    tests,
    spec: {
      id,
      hashesFolders,
      background: background && validGoals([background])[0],
      kind,
      goals,
      research,
      limits,
      plans,
      notesFile: notes[0],
      workflow: trust,
      checks: vettedChecks,
      needsTests: needsTests || undefined,
      pins: pinsOf(where, vettedChecks),
      checklist: planPath ? { path: planPath, items: countBoxes(planPath).items } : undefined,
    } satisfies RunSpec,
    warnings: [
      ...(typeof found === "string" && !research ? [noCheckWarning(found, needsTests)] : []),
      ...(isHeld ? ["The optional commands in WORKFLOW.md are left out until you run `omx-policy trust`."] : []),
      ...(file?.ignored.length ? [`These keys in WORKFLOW.md have no effect: ${file.ignored.join(", ")}.`] : []),
    ],
  };
}

/** The owner that a person's order in this place means. Undefined outside a session. */
export function ownerIn(where: Workspace | Scene): string | undefined {
  if (!("session" in where)) return undefined;
  if (where.child) throw new Error("a sub-agent may only read the status of a run.");
  return ownerOf(where);
}

/** Starts a run in a session or, given only a workspace, for the next session there. Bad input throws. */
export async function startRun(
  where: Workspace | Scene,
  request: RunRequest,
): Promise<RunStatus & { warnings: string[] }> {
  const owner = ownerIn(where);
  const { spec, warnings, tree, tests } = await specOf(where, request);
  keepTests(where, spec, tests);
  const ledger = record({ ...where, id: undefined }, { type: "start", spec, owner, tree });
  const isNeeded = (id: string) => ledger.runs.some((one) => isOpen(one) && one.id.split(".")[0] === id.split(".")[0]);
  for (const { id } of [spec, ...ledger.runs]) if (!isNeeded(id)) forgetTests(where, id);
  const run = runOf(ledger, owner);
  if (run?.id === spec.id) {
    const status = project(run, ledger);
    return { ...status, summary: `${status.summary} ${checkLine(run)}`.trim(), warnings };
  }
  const holder = owner ? "this session already has the run" : "the next session here already gets the run";
  throw new Error(`${holder} ${run?.id}. Cancel that first.`);
}
