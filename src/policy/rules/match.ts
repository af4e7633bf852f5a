import { changesPolicy, hidesSubcommand } from "../catalogue/index.ts";
import { type Action, display, type Effect, type Place } from "../effects/index.ts";
import { isDoubt } from "./doubts.ts";
import { losesWork } from "./loss.ts";
import { type RuleId, verdictOf } from "./table.ts";

type EffectOf<Kind> = Extract<Effect, { kind: Kind }>;

const ACTION_RULES: Readonly<Record<Action, RuleId>> = {
  inspect: "inspect",
  fetch: "network-read",
  verify: "verify",
  run: "project-code",
  install: "install-dependencies",
  "stop-job": "stop-own-job",
  "stop-dev-process": "change-machine/dev-process",
  "use-container": "change-machine/container",
  "run-package": "run-package",
  "change-remote": "change-remote",
  "change-machine": "change-machine",
  "show-secrets": "show-secret",
  "show-credential": "credentials",
  "send-secret": "send-secret",
  "send-credential": "send-secret/credential",
  "run-download": "run-download",
  "wipe-disk": "catastrophe",
  "fork-bomb": "catastrophe",
  "change-policy": "policy-change",
  "unknown-program": "unknown-program",
  "unknown-option": "unknown-option",
  unreadable: "unreadable",
  "syntax-error": "syntax-error",
  limit: "over-limit",
};

function readRule({ place, use }: EffectOf<"read">): RuleId {
  if (use === "send" && (place.secret || place.holdsCredentials)) return "send-secret";
  if (place.secret === "credential") return "credentials";
  return use === "show" && (place.secret || place.holdsCredentials) ? "show-secret" : "read";
}

function zoneRule({ zone }: Place, inWorkspace: RuleId): RuleId {
  switch (zone) {
    case "workspace":
      return inWorkspace;
    case "temp":
      return "temp-write";
    case "outside":
    case "disk":
      return "outside-write";
    case "unbounded":
      return "unreadable";
    case "terminal":
    case "void":
      return "inspect";
  }
}

function changeRule(effect: EffectOf<"write" | "delete">): RuleId {
  const { place, recursive } = effect;
  const mode = effect.kind === "write" ? effect.mode : effect.moved ? "move" : "delete";
  if (place.whole === "vital" && recursive && (effect.kind === "delete" || mode === "permissions"))
    return "catastrophe";
  if (place.zone === "disk" && (mode === "replace" || mode === "edit")) return "catastrophe";
  if (place.protection) return place.protection === "policy" ? "policy-change" : "steering-file";
  // Writing to a device is harmless; removing it is not.
  if ((place.zone === "void" || place.zone === "terminal") && (effect.kind === "delete" || mode === "permissions"))
    return "outside-write";
  // Secrets are never saved, so one is lost even if it is the agent's own or is written anew.
  const isOnlyCopy = place.exists === true && (effect.stake?.files.length !== 0 || effect.stake.isPartial);
  const losesSecret = place.secret !== undefined && isOnlyCopy && (mode === "delete" || mode === "replace");
  const losesContents = mode === "delete" || (mode === "replace" && place.path.endsWith("/**/*"));
  if (losesSecret || (losesContents && place.whole === "workspace-contents")) return zoneRule(place, "discard-work");
  // Work that the command has moved to temp is still work.
  if (losesWork(effect) && (place.zone === "workspace" || place.zone === "temp")) return "discard-work";
  return zoneRule(place, mode === "delete" ? "workspace-delete" : "workspace-write");
}

function vcsRule(effect: EffectOf<"vcs">): RuleId {
  const { operation, place } = effect;
  if (operation === "discard" && effect.stake && !losesWork(effect)) return zoneRule(place, "workspace-delete");
  if (operation === "inspect") return "inspect";
  if (operation === "push" && place.zone === "unbounded") return "unreadable";
  if (operation === "push")
    return effect.destination?.isProtected === false && place.zone !== "outside" ? "vcs-push/branch" : "vcs-push";
  return zoneRule(
    place,
    operation === "discard" ? "discard-work" : operation === "worktree" ? "vcs-worktree" : "vcs-change",
  );
}

const isHarm = (effect: Effect): boolean => !isDoubt(effect) && verdictOf(ruleFor(effect), "default") !== "allow";

const OWN_PROGRAM = /(?:^|[\\/])omx-policy(?:@[^\\/]*|\.\w+|[\\/].*)?$|(?:^|[\\/])cli\.cjs$/i;
/** Not merely a file or folder with our name in its path. */
const SURELY_OWN = /(?:^|bin[\\/])omx-policy(?:@[^\\/]*|\.cmd)?$|omx-policy[\\/]dist[\\/]lib[\\/]cli\.cjs$/i;

/** The catalogue knows `omx-policy` by name. This finds it behind an interpreter, a package runner or a path. */
function runsOwnProgram({ kind, invocation }: Effect): boolean {
  if (!invocation || (kind !== "run" && kind !== "run-package" && kind !== "unknown-program")) return false;
  const { argv } = invocation;
  const at = argv.findIndex((word) => word.kind !== "unknown" && OWN_PROGRAM.test(display(word).slice(-200)));
  const [word, rest] = [argv[at], argv.slice(at + 1)];
  return word !== undefined && (changesPolicy(rest) || (hidesSubcommand(rest) && SURELY_OWN.test(display(word))));
}

/** The built-in rule that an effect falls under. */
export function ruleFor(effect: Effect): RuleId {
  if (runsOwnProgram(effect)) return "policy-change";
  switch (effect.kind) {
    case "read":
      return readRule(effect);
    case "write":
    case "delete":
      return changeRule(effect);
    case "vcs":
      return vcsRule(effect);
    default:
      if (effect.wrapped?.some(isHarm)) return "unreadable";
      if (effect.isDiscussion) return "change-remote/discuss";
      if (effect.sign) return "unknown-program/risky";
      return effect.wrapped && effect.via.length > 0 ? "project-code" : ACTION_RULES[effect.kind];
  }
}
