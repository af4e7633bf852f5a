import { type Config, idleSettings, MANAGED_PATH, strayFiles } from "../config/index.ts";
import { type Finding, problem } from "../hosts/adapters/setup/index.ts";
import {
  isCatalogued,
  matcherOf,
  type Options,
  policyNow,
  RULES,
  readingsOf,
  type ToolUse,
  type UserRule,
  verdictOf,
} from "../policy/index.ts";

const MAX_FOLDERS = 20_000;

/** A wide `read` rule does not name the credentials that it takes in. */
const CREDENTIALS = ["~/.ssh/id_ed25519", "~/.aws/credentials", "~/.kube/config", "~/.netrc", "~/.gnupg/secring.gpg"];

/** Calls that an allow is about. */
function callsFor(rule: UserRule, home: string): ToolUse[] {
  const [kind, written] = matcherOf(rule);
  const call = { name: "", text: written, isCommand: false, isUnknown: false, operations: [] };
  if (kind === "command") return readingsOf(rule).map(({ pattern }) => ({ ...call, text: pattern, isCommand: true }));
  if (kind === "tool") return [{ ...call, name: written, isUnknown: true, titles: [written] }];
  if (kind !== "read" && kind !== "write" && kind !== "delete") return [];
  return [written.replace(/\*+/g, "x"), ...(kind === "read" ? CREDENTIALS : [])].map((path) => ({
    ...call,
    operations: [{ kind: kind === "write" ? "edit" : kind, path: path.replace(/^~/, () => home) }],
  }));
}

/** Each allow that lifts what the profile denies, with the ids of those denies. */
function liftedDenies({ options, folders, managed }: Config): string[] {
  const { profile = "default", rules = [] } = options;
  const where: Options = { workspace: folders.workspace };
  const [plain, configured] = [policyNow({ ...where, profile }), policyNow({ ...options, ...where })];
  const deniedBy = (policy: typeof plain, use: ToolUse, only?: UserRule[]) =>
    policy.decideTool(use, { rules: only }).effects.flatMap(({ verdict, rule }) => (verdict === "deny" ? rule : []));
  const isDenied = (id: keyof typeof RULES, { owner }: UserRule) =>
    verdictOf(id, profile) === "deny" &&
    (owner === "managed" || !managed?.profile || verdictOf(id, managed.profile) !== "deny");
  const ids = Object.keys(RULES) as (keyof typeof RULES)[];
  return rules.flatMap((rule) => {
    if (rule.verdict !== "allow") return [];
    const isNamed = (id: string) => (name?: string) => name === id || name === id.split("/")[0];
    const byId = ids.filter((id) => isNamed(id)(rule.rule) && !rule.except?.some(isNamed(id)) && isDenied(id, rule));
    const byCall = callsFor(rule, folders.home).flatMap((use) => {
      const before = deniedBy(plain, use);
      if (before.length === 0) return [];
      const stops = rules.filter(({ verdict }) => verdict !== "allow");
      const after = deniedBy(configured, use, [...stops, { ...rule, cwd: undefined, examples: undefined }]);
      return after.some((id) => id.includes(":")) ? [] : before.filter((id) => !after.includes(id));
    });
    const lifted = [...new Set([...byId, ...byCall])];
    return lifted.length > 0 ? `${rule.source} lifts the built-in deny for ${lifted.join(" and ")}.` : [];
  });
}

const OBSERVING = {
  all: "OBSERVE MODE: nothing is stopped. Calls that would have been are only logged.",
  unmanaged: `OBSERVE MODE: nothing is stopped, except by ${MANAGED_PATH}. Other calls that would have been are only logged.`,
} as const;

export const observeNotice = ({ observes }: Config): string | undefined => observes && OBSERVING[observes];

/** What `doctor` says about a config that loads. The runtime must have been started. */
export function configFindings(config: Config): Finding[] {
  const { managed, outdated, overruled, options } = config;
  const declared = Object.keys(options.programs ?? {}).filter(isCatalogued);
  const notes = [
    observeNotice(config),
    overruled,
    ...liftedDenies(config),
    ...declared.map(
      (name) => `"programs" replaces what is known of ${name}, and with it any built-in deny for that program.`,
    ),
    ...idleSettings(config),
    ...strayFiles(config, process.cwd(), MAX_FOLDERS),
  ];
  return [
    ...(managed ? [{ level: "ok", text: `The managed config ${MANAGED_PATH} is in force.` } as const] : []),
    ...(outdated ? [problem(outdated)] : []),
    ...notes.flatMap((text): Finding[] => (text ? [{ level: "note", text }] : [])),
  ];
}
