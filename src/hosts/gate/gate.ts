import { join } from "node:path";
import { appendEntry } from "../../audit/index.ts";
import { type Config, configHash, fingerprintOf, hasGates, readConfig, takeGrant } from "../../config/index.ts";
import { startRuntime } from "../../parser/index.ts";
import {
  type Decision,
  foldersOf,
  type Profile,
  policyNow,
  type Shell,
  STRICTNESS,
  type ToolPolicy,
  type Verdict,
  wildcardTest,
} from "../../policy/index.ts";
import /* defer */ * as remembering from "./approvals/index.ts";
import { awaitOutcome } from "./ask-outcomes.ts";
import type { ToolCall } from "./call.ts";
import { type Context, contextOf, planGlobs } from "./context.ts";
import { type Conversation, conversationOf } from "./conversation.ts";
import { stateOf } from "./events.ts";
import { enforced, observesAfterFailure } from "./observing.ts";
import { type Place, placeOf } from "./place.ts";
import { type ReadCall, readCall } from "./read-call.ts";
import { messageOf, refusal, refusalFor } from "./refusal.ts";
import { type Saved, saveForCall, saveForPrompt } from "./saving.ts";
import { shellsFor } from "./shell-choice.ts";
import { type Decided, decideInShell } from "./shell-state.ts";

export interface GateResult<Own extends string = never> {
  /** `ask` only if the call said that the host can ask. */
  readonly verdict: Verdict;
  /** One line with the reason, for the model or the person. */
  readonly message: string;
  /** The user has opted in to skipping the host's own prompt for this call. Otherwise an allow is silence. */
  readonly approve: boolean;
  /** What the policy says. In observe mode its verdict may be a stop, while the gate's is `allow`. */
  readonly decision: Decision<Own>;
  /** Observe mode has let the call through, whatever the decision. */
  readonly observed?: true;
  /** The log entry's id, unless the log could not be written. */
  readonly id: string | undefined;
  /** The save of the only copies that the call could destroy or change. */
  readonly saved?: Saved;
  /** The sentence in an ask's `message` that says what approving it will teach. */
  readonly offer?: string;
}

export interface Judged {
  readonly use: ReadCall;
  readonly place: Place;
  readonly config: Config;
  readonly decision: Decision;
  readonly conversation?: Conversation;
}

/** Sees each call that may run. A decision that it returns is answered and logged, unless it would lift a managed stop. */
export type Review<Own extends string = never> = (judged: Judged) => Decision<Own> | undefined;

const planRules = () => planGlobs().map((write) => ({ verdict: "allow" as const, write }));

const MAX_POLICIES = 8;
const policies = new Map<string, ToolPolicy>();

/** Rules are compiled again only when the text of a config file has changed. */
function policyFor({ key, options, folders }: Config, { plans }: Context, { env, platform }: ToolCall): ToolPolicy {
  const fullKey = `${plans}${key}`;
  const known = policies.get(fullKey);
  if (known) return known;
  const rules = plans ? [...(options.rules ?? []), ...planRules()] : options.rules;
  const policy = policyNow({ ...options, rules, workspace: folders.workspace, env, platform });
  if (policies.size >= MAX_POLICIES) policies.clear();
  policies.set(fullKey, policy);
  return policy;
}

function roleRefusal(call: ToolCall, use: ReadCall, hosts: Config["hosts"], maySpawn: boolean): Decision | undefined {
  const advice = "Do the work yourself, or leave it to your caller.";
  if (use.kind === "spawn" && !maySpawn)
    return refusal("role-cannot-spawn", `The role ${call.role} may not start sub-agents.`, advice);
  const risky = [...(hosts.highRiskTools ?? []), ...(call.highRiskTools ?? [])];
  const isRisky = call.subagent && risky.some((name) => wildcardTest(name.toLowerCase())(call.tool.toLowerCase()));
  return isRisky ? refusal("high-risk-tool", `Sub-agents may not use the tool ${call.tool}.`, advice) : undefined;
}

/** A role's refusal takes the policy's place, but must not hide a stop that is final. */
function withRole(call: ToolCall, use: ReadCall, config: Config, context: Context, decision: Decision): Decision {
  const refused = roleRefusal(call, use, config.hosts, context.maySpawn);
  const { managed } = config;
  if (!refused || !managed) return refused ?? decision;
  const role = Object.entries(managed.roles ?? {}).find(([name]) => name.toLowerCase() === call.role?.toLowerCase());
  const final = roleRefusal({ ...call, highRiskTools: [] }, use, managed, role?.[1].spawn !== false);
  return { ...refused, managed: final ? stopOf(final) : decision.managed };
}

const stopOf = ({ verdict, reason, rule, advice, span }: Decision) => ({ verdict, reason, rule, advice, span });

const READING_RULES = new Set(["inspect", "read", "network-read", "verify"]);

/** A tool that has no effects of ours, such as one that leaves plan mode, is the host's to approve. */
function approves({ hosts: { autoApprove } }: Config, use: ReadCall, { verdict, effects }: Decision): boolean {
  if (verdict !== "allow" || use.kind === "other" || !(use.isCommand || use.operations.length > 0)) return false;
  return autoApprove === "all" || (autoApprove === "read-only" && effects.every(({ rule }) => READING_RULES.has(rule)));
}

interface Outcome {
  readonly decision: Decision;
  readonly profile: Profile;
  readonly use?: ReadCall;
  readonly place?: Place;
  readonly shell?: Shell;
  readonly config?: Config;
  readonly fingerprint?: string;
  readonly possible?: Decision["effects"];
  readonly since?: number;
  readonly saved?: Saved;
  readonly remark?: string;
  readonly approvals?: ReturnType<typeof approvalsFor>;
}

/** Nothing is loaded or read until an effect asks. */
function approvalsFor(call: ToolCall, state: string, { workspace }: Place): () => remembering.Approvals | undefined {
  let approvals: remembering.Approvals | undefined;
  return () => {
    approvals ??= workspace ? new remembering.Approvals(state, workspace, call) : undefined;
    return approvals;
  };
}

/** Finding the host's folders may take a look at its settings, which most calls can do without. */
function withHostFolders({ extraWorkspaces }: ToolCall, decide: (folders?: readonly string[]) => Decided): Decided {
  if (typeof extraWorkspaces !== "function") return decide(extraWorkspaces);
  const decided = decide();
  const folders = decided.decision.verdict === "allow" ? [] : extraWorkspaces();
  return folders.length > 0 ? decide(folders) : decided;
}

function judgeByPolicy(call: ToolCall): Outcome & Judged {
  const { env = process.env, platform = process.platform } = call;
  const { home, state } = foldersOf({ env, platform, workspace: call.cwd });
  const read = readCall(call, home);
  const place = placeOf(call, read.folder, home);
  const workspace = place.workspace ?? join(state, "no-workspace");
  const config = readConfig({ env, platform, workspace });
  const conversation = conversationOf(state, call);
  const context = contextOf(call, config);
  const { profile } = context;
  const shells = shellsFor(read.shell ?? call.shell, call);
  const options = {
    cwd: place.cwd,
    workspace,
    profile,
    shells,
    platform,
    env,
    since: conversation?.since,
  };
  const approvals = approvalsFor(call, state, place);
  const isApproved = (key: string) => approvals()?.has(key) === true;
  const decided = withHostFolders(call, (folders) => {
    const extra = folders && { extraWorkspaces: [...(config.options.extraWorkspaces ?? []), ...folders] };
    const policy = policyFor(config, context, call);
    return decideInShell(policy, { ...read, isApproved }, { ...options, ...extra }, call.shellState);
  });
  const { use, shell, possible } = decided;
  const decision = withRole(call, use, config, context, decided.decision);
  return {
    decision,
    profile,
    use,
    place: { ...place, cwd: decided.cwd },
    shell,
    config,
    possible,
    approvals,
    conversation,
    since: options.since,
  };
}

/** Lets a stopped call through if the user has allowed it once. */
function withGrant(outcome: Outcome & Judged): Outcome & Judged {
  const { decision, use, place, config } = outcome;
  if (decision.verdict === "allow" || decision.managed || config.observes) return outcome;
  const { state } = config.folders;
  const identity = [use.name, use.text, use.operations, place.cwd, ...(use.state ? [use.state] : [])];
  const fingerprint = fingerprintOf(state, JSON.stringify(identity));
  if (!fingerprint || !takeGrant(state, fingerprint)) return { ...outcome, fingerprint };
  const reason = `${decision.reason.slice(0, -1)}; the user has allowed it once.`;
  return { ...outcome, decision: { ...decision, verdict: "allow", rule: "allow-once", reason, advice: "Go ahead." } };
}

const isRefused = ({ decision, config }: Judged): boolean => enforced(decision, config.observes)?.verdict === "deny";

/** Saves what a call that may run could destroy. If that fails, an allow becomes a stop. */
function withSave(call: ToolCall, outcome: Outcome & Judged): Outcome & Judged {
  const { verdict, rule } = outcome.decision;
  if (isRefused(outcome)) return outcome;
  // The files below a vital folder are not listed, so all of the workspace's are saved.
  if (outcome.decision.effects.some((effect) => effect.rule === "catastrophe")) saveForPrompt(call, outcome.config);
  const { saved, remark, stop } = saveForCall(call, outcome);
  if (stop && verdict === "allow" && rule !== "allow-once") return withGrant({ ...outcome, saved, decision: stop });
  return { ...outcome, saved, remark };
}

function withReview(outcome: Outcome & Judged, review: Review | undefined): Outcome {
  const { decision, config } = outcome;
  const reviewed = isRefused(outcome) ? undefined : review?.(outcome);
  if (!reviewed) return outcome;
  // In observe mode the review also sees denied calls.
  const floor = decision.verdict === "deny" ? "deny" : (decision.managed?.verdict ?? "allow");
  if (STRICTNESS[reviewed.verdict] < STRICTNESS[floor]) return outcome;
  const isFinal = reviewed.verdict !== "allow" && hasGates(config.managed?.gates);
  const managed = isFinal ? stopOf(reviewed) : decision.managed;
  return { ...outcome, decision: managed ? { ...reviewed, managed } : reviewed, fingerprint: undefined };
}

function judgeSafely(call: ToolCall, review: Review | undefined): Outcome {
  try {
    return withReview(withSave(call, withGrant(judgeByPolicy(call))), review);
  } catch (error) {
    return { decision: refusalFor(error), profile: "default" };
  }
}

function check(call: ToolCall, review?: Review): GateResult {
  const outcome = judgeSafely(call, review);
  const { profile, use, place, shell, config, fingerprint, saved, remark, approvals } = outcome;
  const answer = enforced(outcome.decision, config ? config.observes : observesAfterFailure(call));
  const decision = answer ?? outcome.decision;
  const observed = answer ? undefined : true;
  const { host, session, tool, id } = call;
  const logged = appendEntry(
    {
      ...{ host, session, tool, id, profile, decision, fingerprint, use, observed },
      saved: saved && { id: saved.id, files: saved.files },
      cwd: place?.cwd ?? `${call.cwd}`,
      env: call.env,
      configHash: config && configHash(config),
      input: use?.kind === "other" ? call.input : undefined,
      workspace: place?.workspace,
      shell: use?.isCommand ? shell : undefined,
      command: use?.text ?? `${tool}`,
    },
    { state: config?.folders.state ?? stateOf(call), ...config?.hosts.audit },
  );
  const entryId = logged.ok ? logged.id : undefined;
  const onceId = fingerprint && decision.rule !== "policy-change" ? entryId : undefined;
  const verdict = answer?.verdict ?? "allow";
  if (verdict === "ask" && entryId && config) awaitOutcome(config.folders.state, call, entryId);
  const hasKeys = verdict === "ask" && decision.effects.some(({ remember }) => remember);
  const offer = hasKeys ? approvals?.()?.offer(decision) : undefined;
  const notices = [
    verdict === "ask" && remark,
    ...(verdict === "allow" ? [] : [config?.notice, config?.outdated]),
    offer,
  ];
  return {
    verdict,
    message: messageOf(decision, onceId, notices.filter(Boolean).join(" ")),
    offer,
    saved: verdict === "deny" ? undefined : saved,
    approve: !observed && config !== undefined && use !== undefined && approves(config, use, decision),
    decision,
    ...(observed && { observed }),
    id: entryId,
  };
}

export interface Gate {
  /** Judges a call under the user's config, and logs it. It never throws: what goes wrong is a deny. */
  check<Own extends string = never>(call: ToolCall, review?: Review<Own>): GateResult<Own>;
}

export async function createGate(): Promise<Gate> {
  await startRuntime();
  // A review's own id is only passed through.
  return { check: check as Gate["check"] };
}
