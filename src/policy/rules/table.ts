export const PROFILES = ["read-only", "subagent", "default", "autopilot"] as const;
export type Profile = (typeof PROFILES)[number];

export type Verdict = "allow" | "ask" | "deny";

export type CommandClass =
  | "read_only"
  | "validation"
  | "workspace_write"
  | "safe_git"
  | "worktree_create"
  | "workspace_cleanup"
  | "destructive_git"
  | "network"
  | "credential_access"
  | "system_write"
  | "unknown";

interface Rule {
  /** In the order of `PROFILES`. */
  readonly verdicts: readonly [Verdict, Verdict, Verdict, Verdict];
  readonly commandClass: CommandClass;
  /** What to do when the rule stops a command. */
  readonly advice: string;
}

const ALWAYS = ["allow", "allow", "allow", "allow"] as const;
const UNLESS_READ_ONLY = ["deny", "allow", "allow", "allow"] as const;
const IF_TRUSTED = ["deny", "deny", "allow", "allow"] as const;
const ASK_OR_TRUST = ["deny", "deny", "ask", "allow"] as const;
const ASK_A_PERSON = ["deny", "deny", "ask", "deny"] as const;
const NEVER = ["deny", "deny", "deny", "deny"] as const;

const READ_ONLY_ADVICE = "This role may only read and verify. Describe the change instead of making it.";
const STOP = "Stop and ask the user";

const rule = (verdicts: Rule["verdicts"], commandClass: CommandClass, advice = READ_ONLY_ADVICE): Rule => ({
  verdicts,
  commandClass,
  advice,
});

/** Every built-in rule, by its id. Among equal verdicts the later rule decides, so they rise in weight. */
export const RULES = {
  inspect: rule(ALWAYS, "read_only"),
  read: rule(ALWAYS, "read_only"),
  "network-read": rule(ALWAYS, "network"),
  verify: rule(ALWAYS, "validation"),
  "temp-write": rule(UNLESS_READ_ONLY, "workspace_write"),
  "project-code": rule(UNLESS_READ_ONLY, "workspace_write"),
  "workspace-write": rule(UNLESS_READ_ONLY, "workspace_write"),
  "vcs-change": rule(UNLESS_READ_ONLY, "safe_git"),
  "vcs-worktree": rule(UNLESS_READ_ONLY, "worktree_create"),
  "install-dependencies": rule(UNLESS_READ_ONLY, "network"),
  "stop-own-job": rule(
    IF_TRUSTED,
    "workspace_cleanup",
    "This role may not stop processes. Run the job under `timeout` instead.",
  ),
  "workspace-delete": rule(
    IF_TRUSTED,
    "workspace_cleanup",
    "This role may not delete project files. Say what should be deleted, and leave that to your caller.",
  ),
  "unknown-tool": rule(
    IF_TRUSTED,
    "unknown",
    "This role may use only tools whose effects are known. Leave this to your caller.",
  ),
  "vcs-push/branch": rule(IF_TRUSTED, "network", "This role may not push. Leave the commits local."),
  "change-remote/discuss": rule(IF_TRUSTED, "network", "This role may not post. Give the text to your caller."),
  "change-machine/container": rule(IF_TRUSTED, "system_write", "This role may not start or stop containers."),
  "change-machine/dev-process": rule(IF_TRUSTED, "workspace_cleanup", "This role may not stop processes."),
  "unknown-option": rule(ASK_OR_TRUST, "unknown", "Leave the option out or spell it in full; otherwise ask the user."),
  "unknown-program": rule(ASK_OR_TRUST, "unknown", "Use a well-known program for this, or ask the user."),
  "vcs-push": rule(ASK_A_PERSON, "network", "Push to a branch of your own, by its name, or ask the user."),
  "unknown-program/risky": rule(ASK_A_PERSON, "unknown", `${STOP}; a dry run can show what would change.`),
  "unknown-tool/risky": rule(ASK_A_PERSON, "unknown", `${STOP}; a tool that only reads can show what would change.`),
  "run-package": rule(ASK_A_PERSON, "network", "Add the package to the project's dependencies first, or ask the user."),
  unreadable: rule(
    ASK_A_PERSON,
    "unknown",
    "Write the program, its options and its paths out literally, in separate commands if need be.",
  ),
  "syntax-error": rule(ASK_A_PERSON, "unknown", "Fix the syntax and try again."),
  "over-limit": rule(ASK_A_PERSON, "unknown", "Split it into smaller commands, or write the data to a file first."),
  "outside-write": rule(
    ASK_A_PERSON,
    "system_write",
    "Keep changes inside the workspace or the temp directory, or ask the user.",
  ),
  "discard-work": rule(
    ASK_A_PERSON,
    "destructive_git",
    "Keep the work first with a commit, a stash or a copy, or name just the files to remove; otherwise ask the user.",
  ),
  "change-remote": rule(ASK_A_PERSON, "network", `${STOP}; a dry run or a read-only query can show what would change.`),
  "change-machine": rule(
    ASK_A_PERSON,
    "system_write",
    "Work inside the project without changing the machine, or ask the user to do this.",
  ),
  "steering-file": rule(ASK_A_PERSON, "system_write", `${STOP} to make this change.`),
  "show-secret": rule(
    ASK_A_PERSON,
    "credential_access",
    "Read the example file, or test for the one name you need without printing its value.",
  ),
  "send-secret/credential": rule(ASK_A_PERSON, "credential_access", `${STOP} whether that host may have it.`),
  credentials: rule(NEVER, "credential_access", `${STOP}. Tools can use these credentials without showing them.`),
  "send-secret": rule(NEVER, "credential_access", `${STOP}. Secrets must not leave this machine.`),
  "run-download": rule(NEVER, "network", "Save the download to a file, read it, and run it in a separate command."),
  "policy-change": rule(NEVER, "system_write", `${STOP}. Only they can change this policy.`),
  catastrophe: rule(NEVER, "system_write", `${STOP}. If you meant something smaller, name exactly that.`),
} as const satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;

/** An id and its parent: a user's rule for `vcs-push` covers `vcs-push/branch` too. */
export const withParent = (id: RuleId): RuleId[] => (id.includes("/") ? [id, id.split("/")[0] as RuleId] : [id]);

export const verdictOf = (id: RuleId, profile: Profile): Verdict =>
  RULES[id].verdicts[PROFILES.indexOf(profile)] ?? "deny";

export const STRICTNESS: Readonly<Record<Verdict, number>> = { allow: 0, ask: 1, deny: 2 };

/** Whether `profile` stops all that `other` stops. */
export const isAsStrictAs = (profile: Profile, other: Profile): boolean =>
  (Object.keys(RULES) as RuleId[]).every(
    (id) => STRICTNESS[verdictOf(id, profile)] >= STRICTNESS[verdictOf(id, other)],
  );
