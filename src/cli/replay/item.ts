import type { Profile, Shell, Verdict } from "../../policy/index.ts";

/** A command from a file, with whatever the file says about where and how it ran. */
export interface Recorded {
  readonly command: string;
  readonly cwd?: string;
  readonly workspace?: string;
  readonly shell?: Shell;
  readonly profile?: Profile;
  readonly verdict?: Verdict;
  readonly redacted?: boolean;
}

/** Why a line rightly holds no command. */
export const SKIPS = {
  blank: ["blank line", "blank lines"],
  comment: ["comment", "comments"],
  otherTool: ["call of another tool", "calls of other tools"],
  otherRecord: ["record without a tool call", "records without a tool call"],
  repeat: ["repeat of a call", "repeats of a call"],
} as const;
export type Skip = keyof typeof SKIPS;

export type Finding = Recorded | { readonly skip: Skip } | { readonly problem: string };

/** Every line of a file ends up in an item, which has the number of its first line. */
export type Item = Finding & { readonly line: number };
