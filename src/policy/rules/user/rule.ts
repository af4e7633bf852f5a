import type { RuleId, Verdict } from "../table.ts";

export const MATCHERS = ["command", "read", "write", "delete", "host", "push", "rule", "tool"] as const;
export type Matcher = (typeof MATCHERS)[number];

/** One of the user's rules. It has exactly one of the keys that say what it matches. */
export interface UserRule {
  readonly verdict: Verdict;
  /** A program and its first arguments, such as `terraform apply`. */
  readonly command?: string;
  /** In an allow: `command` is the whole command, word for word, with no variable set for it but those in `env`. */
  readonly exact?: boolean;
  /** In an allow: the command starts with the words of `command`, in their order, with no variable set for it. */
  readonly prefix?: boolean;
  /** With `exact`: the variables that the command sets, and their values. */
  readonly env?: Readonly<Record<string, string>>;
  /** In an allow: the absolute folder that `command` must run in. `*` stands for any text. */
  readonly cwd?: string;
  /** A glob for paths: absolute, starting with `~/`, or relative to the workspace. */
  readonly read?: string;
  readonly write?: string;
  readonly delete?: string;
  /** A host name, in which `*` stands for any text. */
  readonly host?: string;
  /** A glob for the remote's branches that a push changes. */
  readonly push?: string;
  /** The id of a built-in rule. */
  readonly rule?: RuleId;
  /** The name of a host's tool, in which `*` stands for any text. */
  readonly tool?: string;
  /** Patterns of the rule's own kind that it does not match. */
  readonly except?: readonly string[];
  /** Tells the agent why, and what to do instead. */
  readonly reason?: string;
  /** Commands that the rule must and must not match. They are checked when it is loaded. */
  readonly examples?: { readonly match?: readonly string[]; readonly noMatch?: readonly string[] };
  /** The file and line that it came from. `loadConfig` sets it. */
  readonly source?: string;
  /** Whose file that is, unless it is the user's. `loadConfig` sets it. */
  readonly owner?: "project" | "managed";
}

export function matcherOf(rule: UserRule): readonly [Matcher, string] {
  const matcher = MATCHERS.find((key) => rule[key] !== undefined) ?? "command";
  return [matcher, rule[matcher] ?? ""];
}

export const idOf = (rule: UserRule): string => `${rule.owner ?? "user"}:${matcherOf(rule).join(":")}`;

/** A rule's exceptions, as rules. One in a stop lets things through, so it is read as narrowly as an allow. */
export const exceptionsOf = (rule: UserRule): UserRule[] =>
  (rule.except ?? []).map((pattern) => ({
    verdict: rule.verdict === "allow" ? "deny" : "allow",
    [matcherOf(rule)[0]]: pattern,
  }));

/**
 * How sure it is that a rule matches. An allow needs `CERTAIN` and a deny `LIKELY`; a deny that `PERHAPS` matches
 * asks. `LIKELY` is a match that rests on which options of a program take a value.
 */
export const [NO, PERHAPS, LIKELY, CERTAIN] = [0, 1, 2, 3];

/** Tests text against a pattern in which `*` stands for any text. It never backtracks. */
export function wildcardTest(pattern: string): (text: string) => boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return (text) => text === first;
  return (text) => {
    let from = text.startsWith(first) ? first.length : -1;
    for (const piece of middle) {
      const at = from < 0 ? -1 : text.indexOf(piece, from);
      from = at < 0 ? -1 : at + piece.length;
    }
    return from >= 0 && text.length - from >= last.length && text.endsWith(last);
  };
}
