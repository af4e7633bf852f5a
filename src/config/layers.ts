import { isObject } from "../objects.ts";
import { isAsStrictAs, PROTECTED_BRANCHES, type Profile } from "../policy/index.ts";
import type { GateSettings } from "./gates.ts";
import type { ConfigFile } from "./schema.ts";

export interface Tightened {
  readonly kept: ConfigFile;
  /** What was left out, in words. */
  readonly held: readonly string[];
}

const LOOSENING = ["extraWorkspaces", "programs", "autoApprove", "runs", "undo"] as const;

/** The part of a project's file that can only stop more than the user's own config does. */
export function tighteningPart(project: ConfigFile, user: ConfigFile): Tightened {
  const { rules = [], roles = {}, profile, mode } = project;
  const keepsProfile = profile === undefined || isAsStrictAs(profile, user.profile ?? "default");
  const isTight = ([, role]: [string, (typeof roles)[string]]) =>
    role.spawn !== true && (role.profile ?? "read-only") === "read-only";
  // Diagnostics run a command, and the context is put before the agent.
  const gates = Object.entries(project.gates ?? {});
  const loosensGate = ([name, value]: [string, unknown]) =>
    name === "diagnostics" || (value === false && user.gates?.[name as keyof GateSettings] === true);
  const context = Object.entries(project.context ?? {});
  // A list takes the place of the usual one, unless it is added to the user's.
  const branches = project.protectedBranches;
  const dropped =
    branches && !user.protectedBranches ? PROTECTED_BRANCHES.filter((one) => !branches.includes(one)) : [];
  return {
    kept: {
      ...project,
      ...Object.fromEntries(LOOSENING.map((key) => [key, undefined])),
      profile: keepsProfile ? profile : undefined,
      mode: mode === "observe" ? undefined : mode,
      protectedBranches: branches && [...branches, ...dropped],
      rules: rules.filter(({ verdict }) => verdict !== "allow"),
      roles: Object.fromEntries(Object.entries(roles).filter(isTight)),
      gates: project.gates && Object.fromEntries(gates.filter((entry) => !loosensGate(entry))),
      context: project.context && Object.fromEntries(context.filter(([, isOn]) => !isOn)),
    },
    held: [
      ...rules.flatMap(({ verdict, source }) =>
        verdict === "allow" ? `the allow rule on line ${source?.split(":").at(-1)}` : [],
      ),
      ...(keepsProfile ? [] : ["profile"]),
      ...(mode === "observe" ? ["mode"] : []),
      ...(dropped.length > 0 ? [`leaving ${dropped.join(" ")} out of protectedBranches`] : []),
      ...LOOSENING.filter((key) => project[key] !== undefined),
      ...Object.entries(roles).flatMap((entry) => (isTight(entry) ? [] : `the role "${entry[0]}"`)),
      ...gates.filter(loosensGate).map(([name]) => `gates.${name}`),
      ...context.flatMap(([name, isOn]) => (isOn ? `context.${name}` : [])),
    ],
  };
}

function combined(lower: unknown, upper: unknown, depth: number): unknown {
  if (Array.isArray(lower) && Array.isArray(upper)) return [...lower, ...upper];
  if (!isObject(lower) || !isObject(upper) || depth === 0) return upper ?? lower;
  const keys = Object.keys({ ...lower, ...upper });
  return Object.fromEntries(
    keys.map((key) => [key, combined(lower[key], upper[key], key === "programs" ? 1 : depth - 1)]),
  );
}

/** Lists add up, tables merge by key, and otherwise the project's value wins. A program is replaced whole. */
export const layered = (user: ConfigFile, project: ConfigFile): ConfigFile => combined(user, project, 3) as ConfigFile;

/** The profile that was chosen, unless it would let through something that the managed one stops. */
export const profileUnder = (managed: ConfigFile | undefined, chosen: Profile): Profile =>
  managed?.profile && !isAsStrictAs(chosen, managed.profile) ? managed.profile : chosen;

/** The managed file's single values win, except over a stricter profile or mode. */
export function underManaged(own: ConfigFile, managed: ConfigFile): ConfigFile {
  return {
    ...layered(own, managed),
    profile: own.profile ? profileUnder(managed, own.profile) : managed.profile,
    mode: own.mode === "enforce" ? own.mode : (managed.mode ?? own.mode),
  };
}

/** What the managed file overrules of the user's and the project's settings, in words. */
export const overruled = (own: ConfigFile, merged: ConfigFile): string[] =>
  (["profile", "mode", "autoApprove"] as const).flatMap((key) =>
    own[key] !== undefined && own[key] !== merged[key] ? `"${key}": "${own[key]}"` : [],
  );
