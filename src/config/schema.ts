import * as v from "valibot";
import { PROFILES, type Profile, ruleEntries, shapes, type Tailoring, tailoringEntries } from "../policy/index.ts";
import { type GateSettings, gatesSchema } from "./gates.ts";

export interface Role {
  readonly profile?: Profile;
  /** False bars it from starting sub-agents. */
  readonly spawn?: boolean;
}

/** What only the gates in hosts read. */
export interface HostSettings {
  /** `observe` stops nothing, and logs what would have been stopped. Default: `enforce`. */
  readonly mode?: "enforce" | "observe";
  readonly audit?: { readonly retentionDays?: number };
  /** Skip the host's own prompt for what is allowed: calls that only read, or all. */
  readonly autoApprove?: "read-only" | "all";
  /** By the name that the host gives an agent. */
  readonly roles?: Readonly<Record<string, Role>>;
  /** Tools that sub-agents may not call. */
  readonly highRiskTools?: readonly string[];
  readonly runs?: {
    readonly verify?: readonly string[];
    readonly maxRounds?: number;
    readonly stallRounds?: number;
    readonly keywords?: boolean;
  };
  readonly undo?: {
    readonly enabled?: boolean;
    readonly maxFileMegabytes?: number;
    readonly maxSeconds?: number;
    readonly maxPromptFiles?: number;
    readonly maxTotalMegabytes?: number;
    readonly retentionDays?: number;
  };
  readonly gates?: GateSettings;
  readonly context?: {
    readonly recap?: boolean;
    readonly fanOut?: boolean;
    readonly ultrathink?: boolean;
    readonly nestedInstructions?: boolean;
  };
}

export interface ConfigFile extends Tailoring, HostSettings {
  readonly profile?: Profile;
  /** Set if the file is for a later release. It says which, and what of the file is not in force. */
  readonly outdated?: string;
}

export const RELEASE = /^v?\d+(?:\.\d+){0,2}$/;

export function configSchema(): v.GenericSchema<ConfigFile> {
  const { about, choice, count, flag, list, strict, table, words } = shapes;
  return strict({
    $schema: v.optional(words()),
    version: about("The format of this file.", v.literal(1, "must be 1. A later format needs a later omx-policy.")),
    minVersion: about(
      "The first release that can read all of this file.",
      v.pipe(words(), v.regex(RELEASE, 'must be a release, such as "1.2.0".')),
    ),
    mode: about("observe stops nothing, and logs what would have been stopped.", choice(["enforce", "observe"])),
    ...tailoringEntries(strict(ruleEntries())),
    audit: about("The decision log.", strict({ retentionDays: about("Days to keep entries.", count()) })),
    autoApprove: about("Skip the host's own prompt for what is allowed.", choice(["read-only", "all"])),
    roles: about(
      "Profiles by the name that the host gives an agent.",
      table(strict({ profile: v.optional(choice(PROFILES)), spawn: about("May it start sub-agents?", flag()) })),
    ),
    highRiskTools: about("Tools that sub-agents may not call.", list(words())),
    runs: about(
      "Defaults for runs.",
      strict({
        verify: about("The checks that must pass.", list(words())),
        maxRounds: about("How many times a run may send the agent back to work.", count()),
        stallRounds: about("How many rounds without progress end a run.", count()),
        keywords: about("Do the bare words ulw and ultrawork start a loop?", flag()),
      }),
    ),
    undo: about(
      "Saving the files that git could not bring back.",
      strict({
        enabled: about("Default: true.", flag()),
        maxFileMegabytes: about("Larger files are not saved. Default: 100.", count()),
        maxSeconds: about(
          "The time for one save. Default: 3.",
          v.pipe(count(), v.maxValue(8, "must be at most 8, or a host would stop waiting for the gate.")),
        ),
        maxPromptFiles: about("How many files a prompt's save holds. Default: 5000.", count()),
        maxTotalMegabytes: about("The size of the store. Only in the user's config. Default: 2000.", count()),
        retentionDays: about("Days to keep saves. Only in the user's config. Default: 7.", count()),
      }),
    ),
    gates: about("Working habits that the agent is held to. All are off by default.", gatesSchema()),
    context: about(
      "What the agent is told.",
      strict({
        recap: about("Say where the last session left off. Default: true.", flag()),
        fanOut: about("Suggest sub-agents for large tasks. Default: false.", flag()),
        ultrathink: about("Ask for long thought when a prompt has this word. Default: false.", flag()),
        nestedInstructions: about("Pass on the nearest AGENTS.md below the root. Default: false.", flag()),
      }),
    ),
  });
}
