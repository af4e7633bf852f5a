import { join } from "node:path";
import { type Config, readConfig } from "../../config/index.ts";
import {
  type Decision,
  foldersOf,
  type Profile,
  policyNow,
  type Shell,
  type ToolPolicy,
  wildcardTest,
} from "../../policy/index.ts";
import /* defer */ * as remembering from "./approvals/index.ts";
import type { ToolCall } from "./call.ts";
import { type Context, contextOf, noteGlobs } from "./context.ts";
import { type Conversation, conversationOf, repositoryFor } from "./conversation.ts";
import { type Place, placeOf } from "./place.ts";
import { type ReadCall, readCall } from "./read-call.ts";
import { refusal } from "./refusal.ts";
import type { Saved } from "./saving.ts";
import { shellsFor } from "./shell-choice.ts";
import { type Decided, decideInShell } from "./shell-state.ts";

export interface Judged {
  readonly use: ReadCall;
  readonly place: Place;
  readonly config: Config;
  readonly decision: Decision;
  readonly conversation?: Conversation;
}

const planRules = () => noteGlobs().map((write) => ({ verdict: "allow" as const, write }));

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

export const stopOf = ({ verdict, reason, rule, advice, span }: Decision) => ({ verdict, reason, rule, advice, span });

export interface Outcome {
  readonly decision: Decision;
  readonly profile: Profile;
  readonly use?: ReadCall;
  readonly place?: Place;
  readonly shell?: Shell;
  readonly config?: Config;
  readonly fingerprint?: string;
  readonly possible?: Decision["effects"];
  readonly since?: number;
  readonly repository?: string;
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

/** What the config and the caller's role say of a call, before grants, saves and reviews. */
export function judgeByPolicy(call: ToolCall): Outcome & Judged {
  const { env = process.env, platform = process.platform } = call;
  const { home, state } = foldersOf({ env, platform, workspace: call.cwd });
  const read = readCall(call, home);
  const place = placeOf(call, read.folder, home);
  const workspace = place.workspace ?? join(state, "no-workspace");
  const config = readConfig({ env, platform, workspace });
  const conversation = conversationOf(state, call);
  const context = contextOf(call, config, conversation?.role);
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
  const decision = withRole({ ...call, role: call.role ?? conversation?.role }, use, config, context, decided.decision);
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
    repository: repositoryFor(call, place, conversation, decision),
  };
}
