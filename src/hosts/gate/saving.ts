import { redactorFor } from "../../audit/index.ts";
import type { Config } from "../../config/index.ts";
import { type AnyRuleId, type Decision, type JudgedEffect, type Profile, printable } from "../../policy/index.ts";
import /* defer */ * as undo from "../../undo/index.ts";
import type { Speaker, ToolCall } from "./call.ts";
import type { ReadCall } from "./read-call.ts";

const MAX_COMMAND = 200;

/** The save that was made before a call. */
export interface Saved {
  /** For `omx-policy undo`. */
  readonly id: string;
  readonly files: number;
  /** For the model, if the call destroys files: how to bring them back. It says nothing about permission. */
  readonly note: string | undefined;
}

export interface Saving {
  readonly saved?: Saved;
  /** For the person who is asked: what they could and could not get back. */
  readonly remark?: string;
  /** Takes the place of an allow, because what would be lost is not saved, or is not the agent's own after all. */
  readonly stop?: Decision;
}

/** There is no disk to save from for another platform's calls. */
function siteOf({ env, platform = process.platform }: Speaker, config: Config): undo.Site | undefined {
  const { workspace } = config.folders;
  const isOn = config.hosts.undo?.enabled !== false && platform === process.platform;
  return workspace && isOn ? new undo.Site(workspace, config, env) : undefined;
}

/** Git may also drop what is only in its index. */
const hasStake = ({ kind, stake, rule, unstages }: JudgedEffect): boolean =>
  stake !== undefined || unstages === true || (kind === "vcs" && rule === "discard-work");

const isStoppedChange = ({ kind, verdict }: JudgedEffect): boolean =>
  verdict !== "allow" && (kind === "delete" || kind === "write");

function stopFor(
  decision: Decision,
  profile: Profile,
  site: undo.Site,
  outcome: undo.CallOutcome,
): Decision | undefined {
  const { exposed, onlyTouched } = outcome;
  if (exposed.length === 0 && onlyTouched.length === 0) return undefined;
  const [rule, what]: [AnyRuleId, string] =
    exposed.length > 0
      ? ["unsaved-work", `could not be saved first: ${undo.leftOutText(site, exposed)}`]
      : ["discard-work", `was only touched in this conversation: ${undo.firstFew(site.workspace, onlyTouched)}`];
  const { span } = decision.effects.find(hasStake) ?? decision;
  return {
    ...{ ...decision, span, verdict: profile === "default" ? "ask" : "deny", rule },
    reason: printable(`Destroys the only copy of what ${what}.`),
    advice: "Move it aside instead, or ask the user.",
  };
}

export function saveForCall(
  call: ToolCall,
  judged: {
    decision: Decision;
    config: Config;
    profile: Profile;
    use: ReadCall;
    possible?: readonly JudgedEffect[];
    since?: number;
  },
): Saving {
  const { decision, config, profile, use, since, possible = decision.effects } = judged;
  const effects = possible.filter((effect) => hasStake(effect) || (config.observes && isStoppedChange(effect)));
  const site = effects.length > 0 ? siteOf(call, config) : undefined;
  if (!site) return {};
  const command = redactorFor(use.text, decision.effects, call).command(MAX_COMMAND);
  const { host, session } = call;
  const outcome = undo.saveBeforeCall(site, effects, { host, session, command }, since);
  const { save, files, leftOut } = outcome;
  const kept = save && `Saved first as ${save.id}: ${undo.firstFew(site.workspace, files)}.`;
  const missed = leftOut.length > 0 && `Not saved: ${undo.leftOutText(site, leftOut)}.`;
  const unseen = effects.some(({ stake }) => stake?.isPartial) && "More files may be at stake, and are not saved.";
  const remark = printable([kept, missed, unseen].filter(Boolean).join(" "));
  const destroys = effects.some(({ kind, stake }) => stake?.destroys ?? kind === "delete");
  const note = `omx-policy: ${remark} \`omx-policy undo ${save?.id} --missing\` brings back what is deleted.`;
  return {
    saved: save && { id: save.id, files: files.length, note: destroys ? note : undefined },
    remark,
    stop: stopFor(decision, profile, site, outcome),
  };
}

/** Gives a notice for the person, if the save has left out something that they have not been told of. */
export function saveForPrompt(speaker: Speaker, config: Config): string | undefined {
  const { host, session } = speaker;
  const site = siteOf(speaker, config);
  const news = site ? undo.saveAtPrompt(site, { host, session }).news : [];
  if (!site || news.length === 0) return undefined;
  return printable(`omx-policy could not save these for undo: ${undo.leftOutText(site, news)}.`);
}
