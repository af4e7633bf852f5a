import { type Action, type Effect, type Place, textOf } from "../effects/index.ts";
import { nativePath } from "../paths/index.ts";
import { describeLoss, losesWork } from "./loss.ts";
import type { RuleId } from "./table.ts";

const MAX_SUBJECT = 160;
const MAX_PATH = 1024;

const shortened = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);

const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}]/gu;

/** Spells out control and direction characters, so that a command's text cannot act on a terminal or a page. */
export const printable = (text: string): string =>
  !/[^ -~]/.test(text)
    ? text
    : text.replace(UNPRINTABLE, (character) => {
        const code = character.codePointAt(0) ?? 0;
        return { "\n": "\\n", "\r": "\\r", "\t": "\\t" }[character] ?? `\\u{${code.toString(16)}}`;
      });

const ACTIONS: Readonly<Record<Action, (subject: string) => string>> = {
  inspect: (subject) => `Changes nothing (${subject})`,
  fetch: (subject) => `Reads from the network (${subject})`,
  verify: (subject) => `Verifies the project (${subject})`,
  run: (subject) => `Runs project code (${subject})`,
  install: (subject) => `Installs the project's dependencies (${subject})`,
  "stop-job": (subject) => `Stops a job that this command started (${subject})`,
  "stop-dev-process": (subject) => `Stops a dev server or another process of the project (${subject})`,
  "use-container": (subject) => `Starts, stops or uses a local container (${subject})`,
  "run-package": (subject) => `Downloads and runs a package that the project does not have (${subject})`,
  "change-remote": (subject) => `Changes something remote (${subject})`,
  "change-machine": (subject) => `Changes this machine (${subject})`,
  "show-secrets": (subject) => `Prints secrets or the whole environment (${subject})`,
  "show-credential": (subject) => `Reads the user's credentials (${subject})`,
  "send-secret": (subject) => `Sends a secret over the network (${subject})`,
  "send-credential": (subject) => `Sends a credential to a host that is not known to be its own (${subject})`,
  "run-download": (subject) => `Runs a download that nobody has read (${subject})`,
  "wipe-disk": (subject) => `Formats or overwrites a disk (${subject})`,
  "fork-bomb": (subject) => `Starts processes without end (the function ${subject})`,
  "change-policy": (subject) => `Changes this policy's own config, state or hooks (${subject})`,
  "unknown-program": (subject) => `Runs ${subject}, whose effects are not known`,
  "unknown-option": (subject) => `Uses an option whose effects are not known (${subject})`,
  unreadable: (subject) => `Cannot be read: ${subject}`,
  "syntax-error": (subject) => `Cannot be read because of a syntax error: ${subject}`,
  limit: (subject) => `Cannot be read: it is past the limit of ${subject}`,
};

const WRITE_VERBS = {
  replace: "Writes",
  edit: "Changes",
  create: "Creates",
  permissions: "Changes the permissions of",
} as const;
const READ_VERBS = { show: "Reads", load: "Uses", send: "Sends" } as const;

function remark(place: Place, rule: RuleId): string {
  if (rule === "catastrophe")
    return place.zone === "disk" ? ", which is a disk" : ", which the project or the machine cannot do without";
  if (rule === "policy-change") return ", which belongs to this policy";
  if (rule === "steering-file") return ", which runs later or steers the agent";
  if (rule === "outside-write") return ", which is outside the workspace";
  if (rule === "unreadable") return ", a path that is known only at run time";
  if (place.holdsCredentials) return ", with the user's credentials below it";
  if (place.secret)
    return place.secret === "credential" ? ", which holds the user's credentials" : ", which holds secrets";
  return rule === "discard-work" ? ", which is everything in the workspace" : "";
}

function clause(effect: Effect, rule: RuleId): string {
  if (!("place" in effect)) {
    const subject = shortened(effect.subject, MAX_SUBJECT);
    if (rule === "policy-change")
      return effect.invocation?.argv.some((word) => textOf(word) === "undo")
        ? "Restores saved files over present ones, while an agent may only run `omx-policy undo ID --missing`"
        : ACTIONS["change-policy"](subject);
    if (rule === "change-remote/discuss") return `Works on a pull request or issue of this repository (${subject})`;
    if (rule === "unknown-program/risky") return `${ACTIONS[effect.kind](subject)}, and ${effect.sign}`;
    return effect.wrapped && rule === "unreadable"
      ? `Runs ${subject}, which is not known and may run the harmful command in its arguments`
      : ACTIONS[effect.kind](subject);
  }
  const path = shortened(nativePath(effect.place.path), MAX_PATH);
  const isLoss = rule === "discard-work" && losesWork(effect) && !effect.place.secret;
  const loss = isLoss ? shortened(describeLoss(effect, effect.place.path), MAX_PATH) : undefined;
  if (effect.kind === "vcs" && effect.destination) {
    const { remote, branch, isProtected } = effect.destination;
    const name = effect.invocation?.concealed ? `of \`${effect.subject}\`` : `${branch} of ${remote}`;
    return `Pushes commits from the repository at ${path} to the ${isProtected ? "protected " : ""}branch ${shortened(name, MAX_SUBJECT)}`;
  }
  if (effect.kind === "vcs") {
    const verb = {
      inspect: "Reads",
      change: "Changes",
      worktree: "Adds a worktree to",
      discard: rule === "workspace-delete" ? "Loses no work in" : "Discards work in",
      push: "Pushes commits from",
    }[effect.operation];
    return `${verb} the repository at ${path} (${shortened(effect.subject, MAX_SUBJECT)})${rule === "discard-work" ? (loss ?? "") : remark(effect.place, rule)}`;
  }
  const verb =
    effect.kind === "read"
      ? READ_VERBS[effect.use]
      : effect.kind === "write"
        ? WRITE_VERBS[effect.mode]
        : effect.moved
          ? "Moves"
          : "Deletes";
  return `${verb} ${path}${loss ?? remark(effect.place, rule)}`;
}

const chain = (via: readonly string[]): string =>
  via.length > 0 ? `, through ${via.map((step) => shortened(step, MAX_SUBJECT)).join(" → ")}` : "";

/** One sentence that names the real path or target, and the scripts that lead there. */
export const describe = (effect: Effect, rule: RuleId): string =>
  printable(`${clause(effect, rule)}${chain(effect.via)}.`);

export const describeCommand = (command: string, via: readonly string[]): string =>
  printable(`Runs ${shortened(command, MAX_SUBJECT)}${chain(via)}.`);
