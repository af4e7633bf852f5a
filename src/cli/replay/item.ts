import type { Profile, Shell, ToolUse, Verdict } from "../../policy/index.ts";

/** The conversation that a call belongs to, as its first records describe it. */
export interface Conversation {
  /** When it began, in milliseconds since 1970. */
  since?: number;
  /** The folder that the person opened. */
  project?: string;
}

/** A call from a file, with whatever the file says about where and how it ran. */
export interface Recorded {
  /** The shell command, or another tool's call as the log shows it. */
  readonly command: string;
  /** Left out for a plain command. */
  readonly use?: ToolUse;
  readonly conversation?: Conversation;
  /** Its host has no way to ask a person. */
  readonly cannotAsk?: boolean;
  readonly cwd?: string;
  readonly workspace?: string;
  readonly shell?: Shell;
  readonly profile?: Profile;
  readonly verdict?: Verdict;
  readonly redacted?: boolean;
}

/** Why a line rightly holds no call. */
export const SKIPS = {
  blank: ["blank line", "blank lines"],
  comment: ["comment", "comments"],
  otherTool: ["call that no hook sees", "calls that no hook sees"],
  otherRecord: ["record without a tool call", "records without a tool call"],
  repeat: ["repeat of a call", "repeats of a call"],
} as const;
export type Skip = keyof typeof SKIPS;

export type Finding = Recorded | { readonly skip: Skip } | { readonly problem: string };

/** Every line of a file ends up in an item, which has the number of its first line. */
export type Item = Finding & { readonly line: number };
