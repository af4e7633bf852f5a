import { appendEntry } from "../../audit/index.ts";
import { type Config, configHash, fingerprintOf, hasGates, takeGrant } from "../../config/index.ts";
import { startRuntime } from "../../parser/index.ts";
import { type Decision, STRICTNESS, type Verdict } from "../../policy/index.ts";
import { awaitOutcome } from "./ask-outcomes.ts";
import type { ToolCall } from "./call.ts";
import { stateOf } from "./events.ts";
import { type Judged, judgeByPolicy, type Outcome, stopOf } from "./judging.ts";
import { enforced, observesAfterFailure } from "./observing.ts";
import type { ReadCall } from "./read-call.ts";
import { messageOf, refusalFor } from "./refusal.ts";
import { type Saved, saveForCall, saveForPrompt } from "./saving.ts";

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

/** Sees each call that may run. A decision that it returns is answered and logged, unless it would lift a managed stop. */
export type Review<Own extends string = never> = (judged: Judged) => Decision<Own> | undefined;

const READING_RULES = new Set(["inspect", "read", "network-read", "verify"]);

/** A tool that has no effects of ours, such as one that leaves plan mode, is the host's to approve. */
function approves({ hosts: { autoApprove } }: Config, use: ReadCall, { verdict, effects }: Decision): boolean {
  if (verdict !== "allow" || use.kind === "other" || !(use.isCommand || use.operations.length > 0)) return false;
  return autoApprove === "all" || (autoApprove === "read-only" && effects.every(({ rule }) => READING_RULES.has(rule)));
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
  // A vital folder may pass the caps, and a prompt's save takes the likeliest work first.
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
      repository: outcome.repository,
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
