import type { Stop } from "../../session/index.ts";

export const RUN_KINDS = ["loop", "autopilot", "lifecycle"] as const;
export type RunKind = (typeof RUN_KINDS)[number];

/** A command that has to pass. */
export interface Check {
  readonly command: string;
  readonly timeoutMs: number;
  readonly required: boolean;
  /** At the run's start it ran a known checker and reported each failure. It has to go on doing so. */
  readonly proves: boolean;
  /** Nobody named it: it is the project's own test command. */
  readonly isFound?: boolean;
}

/** Digests of what each check's scripts do, by its command. */
export type Pins = Readonly<Record<string, readonly string[]>>;

/** A checker's name, and the words that say what it checks. */
export type Step = readonly string[];

/** A check that has failed, with those of its steps that have not passed since. */
export interface Debt {
  readonly signature: string;
  readonly command: string;
  readonly steps: readonly Step[];
}

export interface Limits {
  /** Continuations. Like the other budgets, it starts afresh when the person resumes the run. */
  readonly maxRounds: number;
  readonly maxTokens?: number;
  readonly maxDurationMs?: number;
  /** Rounds in a row in which nothing new happened. */
  readonly stallRounds: number;
  /** Silence in the middle of a turn. */
  readonly stallMs: number;
  /** Failures in a row of the same call. */
  readonly repeatedErrors: number;
  readonly maxRetries: number;
  readonly maxBackoffMs: number;
  readonly jitter: number;
  /** How long the agent may stop after the person has interrupted it. */
  readonly cooldownMs: number;
  /** An open run that hears nothing for this long is dropped. */
  readonly expiresMs?: number;
}

export interface RunSpec {
  readonly id: string;
  readonly kind: RunKind;
  readonly goals: readonly string[];
  /** What a prompt said around its numbered goals. */
  readonly background?: string;
  /** Its trees are hashed folder by folder. Earlier releases hashed one list, and open runs have to agree. */
  readonly hashesFolders?: boolean;
  readonly checks: readonly Check[];
  /** It has no check of its own, and a linter's pass is not enough. */
  readonly needsTests?: boolean;
  readonly limits: Limits;
  /** It need not change anything. */
  readonly research: boolean;
  /** Files whose checkboxes count. */
  readonly plans: readonly string[];
  /** The one that holds a lifecycle's notes, on a host without tools for them. */
  readonly notesFile?: string;
  /** The person's own plan file: how many items it has to keep, and how many of those are gone. */
  readonly checklist?: { readonly path: string; readonly items: number; readonly lost?: number };
  readonly pins?: Pins;
  /** The state of WORKFLOW.md. `vouched`: the person who started the run trusted it for this run. */
  readonly workflow?: "trusted" | "vouched" | "untrusted";
}

/** A todo or a checkbox. */
export interface Item {
  readonly id?: string;
  readonly text: string;
  readonly state: "open" | "done" | "set-aside";
}

/** Digests of the workspace's contents. */
export interface Tree {
  readonly tracked: string;
  readonly all: string;
  /** Without empty files, since `touch` is no work. */
  readonly work?: string;
}

/** The tests and test config that differ from the run's start. */
export interface TestChanges {
  readonly changed: readonly string[];
  readonly deleted: readonly string[];
}

/** How the workspace looked just now. */
export interface Sight {
  readonly tree: Tree;
  readonly boxes: readonly Item[];
  readonly tests?: TestChanges;
  /** The boxes in the person's own plan file. */
  readonly checklist?: { readonly items: number; readonly open: number };
  /** The sections of the run's plan file that are new, by phase. */
  readonly sections?: Readonly<Record<string, string>>;
  /** The plan as it reads now, if that is not the one that was approved. Empty if it is gone. */
  readonly revisedPlan?: string;
}

/** What a call does, as judged before it runs. */
export interface CallFacts {
  /** The same for the same tool and input. */
  readonly signature: string;
  readonly reads?: boolean;
  /** It changes files of the workspace. */
  readonly edits?: boolean;
  /** It only makes empty files, or sets their times. */
  readonly onlyTouches?: boolean;
  /** It changes them through version control, which may take the run's work away. */
  readonly swaps?: boolean;
  /** It runs code that may change them. */
  readonly runs?: boolean;
  /** It may leave a job running. */
  readonly lingers?: boolean;
  readonly plans?: readonly string[];
  readonly check?: {
    /** The run's own checks that it stands for, or else its own text. */
    readonly commands: readonly string[];
    /** Why an exit status of zero would prove nothing. */
    readonly flaw?: string;
    /** It may have failed, whatever its exit status. */
    readonly isHidden?: boolean;
    /** It goes on to run other code after the check. */
    readonly trailing?: boolean;
    readonly steps?: readonly Step[];
    readonly runsTests?: boolean;
    /** What its scripts do now, if that is not what they did. */
    readonly altered?: Pins;
    readonly tree: Tree;
  };
}

export interface Evidence {
  readonly command: string;
  readonly at: number;
  readonly revision: number;
  readonly tree: string;
  readonly runsTests?: boolean;
}

export type PauseReason =
  | "round-cap"
  | "token-budget"
  | "time-budget"
  | "no-progress"
  | "repeated-error"
  | "retries-exhausted"
  | "turn-failed"
  | "no-check"
  | "stopped";

/** What the last end of a turn led to. */
export type Turn =
  { readonly kind: "continue" | "wrap-up" | "let-go" } | { readonly kind: "retry"; readonly afterMs: number };

export interface Run extends RunSpec {
  /** The host and its session. Undefined while it waits for one. */
  readonly owner?: string;
  /** Its evidence comes from this session. */
  readonly lastOwner?: string;
  /** The sessions that had it before its plan was approved. They stay locked until then. */
  readonly planners?: readonly string[];
  /** It is a fork that still has the id of its original. */
  readonly inherited?: boolean;
  readonly status: "running" | "paused" | "done" | "cancelled";
  readonly pause?: PauseReason;
  readonly phase: number;
  readonly startedAt: number;
  readonly activeAt: number;
  readonly hasRead: boolean;
  readonly hasChanged: boolean;
  /** What has succeeded since this phase began. */
  readonly inPhase: { readonly read?: boolean; readonly call?: boolean };
  readonly todos: readonly Item[];
  readonly boxes: readonly Item[];
  readonly notes: Readonly<Record<string, string>>;
  /** The sections of the plan file that have been dealt with. */
  readonly sections: Readonly<Record<string, string>>;
  /** The plans that the person may have read last. */
  readonly shown?: readonly string[];
  readonly approvedAt?: number;
  /** The workspace's contents before any work. */
  readonly baseTree?: string;
  /** The same as a tree's `work`, with what checks have left behind before any work. */
  readonly baseWork?: string;
  /** At the last look, the workspace's `work` was still `baseWork`. */
  readonly isAsAtStart?: boolean;
  /** Its checks pass with nothing changed. `asked`: the agent has been sent back once for that. */
  readonly unchanged?: "asked" | "confirmed";
  /** The todos and checkboxes that were set aside, also those that have been removed since. */
  readonly setAside?: readonly string[];
  readonly tests?: TestChanges;
  /** The other sessions that have been told of it. */
  readonly told?: readonly string[];
  /** In a run without a check of its own, the checks that failed and have not passed since. */
  readonly owed?: readonly Debt[];
  /** The pins of the last check, if it did not count because they had changed. */
  readonly altered?: Pins;
  readonly evidence: readonly Evidence[];
  /** Why the last check did not count. */
  readonly rejected?: string;
  /** The host did not say how the last check ended. */
  readonly lostStatus?: boolean;
  readonly rounds: number;
  readonly tokens: number;
  /** Where the budgets count from. */
  readonly since: { readonly rounds: number; readonly tokens: number; readonly at: number };
  readonly idleRounds: number;
  readonly progressed: boolean;
  readonly recentCalls: readonly string[];
  readonly failing?: { readonly signature: string; readonly count: number };
  readonly retries: number;
  readonly retryAt?: number;
  readonly coolsUntil?: number;
  readonly turn?: Turn;
}

export interface Actor {
  readonly session: string;
  readonly child?: boolean;
  readonly parent?: string;
}

export interface OpenCall extends CallFacts {
  readonly child?: boolean;
  readonly key: string;
  readonly session: string;
  readonly revision: number;
  readonly activity: number;
}

/** The runs of one workspace. They share a log because after a change by any session, all their checks have to run again. */
export interface Ledger {
  /** Oldest first. */
  readonly runs: readonly Run[];
  /** Rises as an edit starts, and as it ends. */
  readonly revision: number;
  /** The same for code that may change files. */
  readonly activity: number;
  readonly hasJobs: boolean;
  readonly tree?: string;
  readonly calls: readonly OpenCall[];
  readonly forks: number;
  /** The notes of Learn phases, oldest first. */
  readonly memory: readonly { readonly run: string; readonly at: number; readonly text: string }[];
}

export interface RunName {
  readonly id: string;
  readonly owner?: string;
}

/** Only what a person does leads to these. */
export type PersonEvent =
  | { readonly type: "start"; readonly spec: RunSpec; readonly owner?: string; readonly tree: Tree }
  /** `plan` is the text that they were shown. What changed before `tree` is not the run's work. */
  | { readonly type: "approve"; readonly run: RunName; readonly plan: string; readonly tree: Tree }
  /** Unless it is `certain`, the agent may have been the reader. */
  | { readonly type: "show"; readonly run: RunName; readonly plan: string; readonly certain: boolean }
  | { readonly type: "cancel"; readonly run: RunName; readonly tests?: TestChanges }
  | { readonly type: "pause"; readonly run: RunName }
  | { readonly type: "resume"; readonly run: RunName; readonly owner?: string }
  | { readonly type: "goals"; readonly run: RunName; readonly goals: readonly string[] };

export interface CallEnd {
  readonly type: "call-end";
  readonly key: string;
  readonly exitCode?: number;
  readonly failed?: boolean;
  readonly background?: boolean;
  readonly sight?: Sight;
}

export interface TurnEnd {
  readonly type: "stop";
  readonly sight: Sight;
  /** Evidence can come only from the run's own checks. */
  readonly blind?: boolean;
}

export interface TurnFailure {
  readonly type: "failure";
  readonly error: NonNullable<Stop["error"]>;
  /** From 0 to 1, for the jitter. */
  readonly random: number;
}

export type AgentEvent = { readonly by: Actor } & (
  | { readonly type: "attach"; readonly tree: Tree }
  | { readonly type: "fork"; readonly from: string }
  | { readonly type: "call"; readonly key: string; readonly facts: CallFacts }
  | CallEnd
  | { readonly type: "todos"; readonly items: readonly Partial<Item>[]; readonly merge: boolean }
  | { readonly type: "look"; readonly sight: Sight; readonly notes?: Readonly<Record<string, string>> }
  | TurnEnd
  | TurnFailure
  | { readonly type: "abort" | "told" }
  | { readonly type: "usage"; readonly tokens: number }
);

/** `sweep` only lets time pass. */
export type RunEvent = PersonEvent | AgentEvent | { readonly type: "sweep" };
