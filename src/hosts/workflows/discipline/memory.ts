import { sha256 } from "../../../config/index.ts";
import /* defer */ * as runs from "../runs/index.ts";
import type { LogFormat } from "../session/index.ts";

/** The log holds hashes in place of contents and commands, which may be secret. */
export const digest = (value: unknown): string => sha256(JSON.stringify(value)).slice(0, 16);

/** What a call will have done, if it succeeds. */
export interface Intent {
  /** The files that it shows or writes. */
  readonly files: readonly string[];
  readonly isCommand: boolean;
  /** What it looks at, as a hash: the same look twice is one. */
  readonly look?: string;
  readonly skills: readonly string[];
  readonly writesPlan?: string;
  /** It puts the plan before a reviewer, who has answered when it returns unless it runs in the background. */
  readonly reviewsPlan: boolean;
  readonly spawn?: { readonly agent?: string; readonly background: boolean };
  /** The sub-agents whose results it asks for. None means any. */
  readonly collects?: readonly string[];
}

export type ReviewVerdict = "pass" | "fail" | "none";

/** Logs of earlier releases have no `agrees` and no `verdict`. There, any answer was a pass. */
export type Fact =
  | {
      readonly type: "prompt";
      readonly keywords: readonly string[];
      readonly skills: readonly string[];
      readonly namesPlan: boolean;
      readonly agrees?: boolean;
    }
  | { readonly type: "call"; readonly call: string; readonly intent: Intent; readonly changes: boolean }
  | {
      readonly type: "done";
      readonly call: string;
      readonly hashes: Readonly<Record<string, string>>;
      readonly verdict?: ReviewVerdict;
      /** The host has left the sub-agent running, whatever the call asked for. */
      readonly background?: true;
      readonly started?: string;
    }
  | {
      readonly type: "child-finished";
      readonly child: string;
      readonly delivered?: true;
      readonly verdict?: ReviewVerdict;
    }
  | { readonly type: "todos"; readonly items: readonly Partial<runs.Item>[]; readonly merge: boolean }
  | { readonly type: "compaction" }
  | { readonly type: "checked" | "excused"; readonly changes: number }
  | { readonly type: "refused"; readonly subject: string; readonly call: string };

export interface Memory {
  /** By call, until it has ended. */
  readonly intents: Readonly<Record<string, Intent>>;
  /** By reader and path. */
  readonly hashes: Readonly<Record<string, string>>;
  readonly looks: readonly string[];
  readonly keywords: readonly string[];
  readonly skills: readonly string[];
  /** The kinds of sub-agent that were started, with "" for one that has no kind. */
  readonly delegates: readonly string[];
  readonly plan?: string;
  readonly review: "none" | "begun" | "failed" | "done";
  /** The sub-agents that were started in the background for other work than the review. Their verdicts do not count. */
  readonly bystanders?: readonly string[];
  /** How many sub-agents were started in the background and have not been collected. */
  readonly inBackground: number;
  readonly finished: readonly string[];
  /** The main agent's, with a hash for each text. */
  readonly todos?: readonly runs.Item[];
  /** How many calls may have changed the workspace, and how many of those the diagnostics have seen. */
  readonly changes: number;
  readonly checked: number;
  /** Since the last prompt. */
  readonly refusals: readonly { readonly subject: string; readonly call: string }[];
}

const MAX_ITEMS = 256;
const MAX_INTENTS = 64;
const MAX_HASHES = 2000;

const union = (old: readonly string[], added: readonly string[]): string[] =>
  [...new Set([...old, ...added])].slice(-MAX_ITEMS);

function newest<Value>(old: Readonly<Record<string, Value>>, added: Readonly<Record<string, Value>>, count: number) {
  const kept = Object.entries(old).filter(([key]) => !Object.hasOwn(added, key));
  return Object.fromEntries([...kept, ...Object.entries(added)].slice(-count));
}

function childrenAfter({ finished, inBackground }: Memory, { spawn, collects }: Intent) {
  if (spawn?.background) return { finished, inBackground: inBackground + 1 };
  // The result of a sub-agent in the foreground is the result of the call that started it.
  if (spawn) return { finished: finished.slice(0, -1), inBackground };
  if (!collects) return { finished, inBackground };
  // A host may name a sub-agent differently in its events and in its tools.
  const named = finished.filter((child) => collects.includes(child));
  const collected = named.length > 0 ? named : finished.slice(0, collects.length || undefined);
  return {
    finished: finished.filter((child) => !collected.includes(child)),
    inBackground: Math.max(0, inBackground - collected.length),
  };
}

const REVIEW_AFTER = { pass: "done", fail: "failed", none: "begun" } as const;

/** `verdict` is that of the call's result. */
function reviewAfter(
  { review, bystanders = [] }: Memory,
  { reviewsPlan, spawn, collects }: Intent,
  verdict?: ReviewVerdict,
) {
  if (review === "done") return review;
  const mayBeReview = collects && (collects.length === 0 || collects.some((child) => !bystanders.includes(child)));
  if (!reviewsPlan) return review === "begun" && mayBeReview && verdict ? REVIEW_AFTER[verdict] : review;
  // Without a sub-agent it is the host's own dialog, in which the person has accepted the plan.
  return !spawn ? "done" : spawn.background ? "begun" : REVIEW_AFTER[verdict ?? "pass"];
}

function afterCall(
  memory: Memory,
  { call, hashes, verdict, background, started }: Extract<Fact, { type: "done" }>,
): Memory {
  const { [call]: asked, ...intents } = memory.intents;
  if (!asked) return memory;
  const spawn = asked.spawn && { ...asked.spawn, background: background ?? asked.spawn.background };
  const intent = { ...asked, spawn };
  return {
    ...memory,
    ...childrenAfter(memory, intent),
    intents,
    hashes: newest(memory.hashes, hashes, MAX_HASHES),
    looks: union(memory.looks, intent.look ? [intent.look] : []),
    skills: union(memory.skills, intent.skills),
    delegates: union(memory.delegates, spawn ? [spawn.agent ?? ""] : []),
    bystanders: union(memory.bystanders ?? [], started && !intent.reviewsPlan ? [started] : []),
    plan: intent.writesPlan ?? memory.plan,
    review: reviewAfter(memory, intent, verdict),
  };
}

function afterChild(memory: Memory, { child, delivered, verdict }: Extract<Fact, { type: "child-finished" }>): Memory {
  // A quick sub-agent ends before the call that started it is reported.
  const starting = Object.values(memory.intents).filter(({ spawn }) => spawn);
  const isAwaited = !delivered && memory.inBackground + starting.length > 0;
  const isEarlyReview = memory.review !== "done" && verdict && starting.some(({ reviewsPlan }) => reviewsPlan);
  const mayBeReview = (memory.review === "begun" || isEarlyReview) && !memory.bystanders?.includes(child);
  return {
    ...memory,
    finished: isAwaited ? union(memory.finished, [child]) : memory.finished,
    review: mayBeReview ? REVIEW_AFTER[verdict ?? "pass"] : memory.review,
  };
}

function apply(memory: Memory, fact: Fact): Memory {
  switch (fact.type) {
    case "prompt":
      return {
        ...memory,
        keywords: union(memory.keywords, fact.keywords),
        skills: union(memory.skills, fact.skills),
        review: fact.agrees !== false && (fact.namesPlan || memory.plan !== undefined) ? "done" : memory.review,
        refusals: [],
      };
    case "call":
      return {
        ...memory,
        intents: newest(memory.intents, { [fact.call]: fact.intent }, MAX_INTENTS),
        changes: memory.changes + Number(fact.changes),
      };
    case "done":
      return afterCall(memory, fact);
    case "child-finished":
      return afterChild(memory, fact);
    case "todos":
      return { ...memory, todos: runs.mergedTodos(memory.todos ?? [], fact.items, fact.merge) };
    case "compaction":
      return { ...memory, skills: [] };
    case "checked":
      return { ...memory, checked: fact.changes };
    case "excused":
      return { ...memory, checked: fact.changes, finished: [], todos: [] };
    case "refused":
      return {
        ...memory,
        refusals: [...memory.refusals, { subject: fact.subject, call: fact.call }].slice(-MAX_ITEMS),
      };
  }
}

export const memoryFormat: LogFormat<Fact, Memory> = {
  version: 1,
  initial: {
    intents: {},
    hashes: {},
    looks: [],
    keywords: [],
    skills: [],
    delegates: [],
    review: "none",
    inBackground: 0,
    finished: [],
    changes: 0,
    checked: 0,
    refusals: [],
  },
  apply,
};
