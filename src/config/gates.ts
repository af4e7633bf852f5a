import * as v from "valibot";
import { shapes } from "../policy/index.ts";

/** A kind of work. With neither list it is all work. */
export interface Work {
  /** Globs for the files that it changes, from the workspace. */
  readonly paths?: readonly string[];
  /** Words that a prompt for it has. */
  readonly keywords?: readonly string[];
}

export interface GateSettings {
  readonly planReview?: boolean;
  readonly delegateFirst?: readonly (Work & { readonly agent?: string })[];
  readonly collectResults?: boolean;
  readonly requiredSkills?: readonly (Work & { readonly skill: string })[];
  readonly exploreFirst?: boolean;
  readonly readBeforeWrite?: boolean;
  readonly narratingComments?: boolean;
  readonly finishTodos?: boolean;
  readonly diagnostics?: { readonly command: string; readonly timeoutSeconds?: number };
}

export const hasGates = (gates: GateSettings | undefined): gates is GateSettings =>
  gates !== undefined && Object.values(gates).some((value) => (Array.isArray(value) ? value.length > 0 : value));

export function gatesSchema(): v.GenericSchema<GateSettings> {
  const { about, count, flag, list, strict, words } = shapes;
  // A refusal repeats it to the agent, and an untrusted project may have chosen it.
  const name = v.pipe(words(), v.regex(/^\w[\w.:-]{0,63}$/, "must be a name of up to 64 letters, digits and . : _ -"));
  const work = {
    paths: about(
      "Globs for the files that this work changes.",
      list(v.pipe(words(), v.regex(/^(?![/~!]|\.\.\/|\w:)[^\\]*$/, "must be relative to the workspace and use /."))),
    ),
    keywords: about("Words that a prompt for this work has.", list(words())),
  };
  return strict({
    planReview: about("No change until a plan is written and reviewed.", flag()),
    delegateFirst: about("Work that goes to a sub-agent first.", list(strict({ agent: v.optional(name), ...work }))),
    collectResults: about("No change or stop while a finished sub-agent's result is unread.", flag()),
    requiredSkills: about("Skills to load before some work.", list(strict({ skill: name, ...work }))),
    exploreFirst: about("No change before a look at the workspace.", flag()),
    readBeforeWrite: about("No change to a file that was not read as it is now.", flag()),
    narratingComments: about("No new comment that narrates the edit or repeats the code.", flag()),
    finishTodos: about("No stop while the agent's own todos are open.", flag()),
    diagnostics: about(
      "A check that must pass before the agent stops.",
      strict({ command: words(), timeoutSeconds: about("Default: 60.", count()) }),
    ),
  });
}
