// Writes to settings that could keep a host from running this guard.
import { display } from "../effects/index.ts";
import { hostFiles } from "../paths/index.ts";
import type { Files } from "./files.ts";

let hookFiles: readonly string[] | undefined;

export function hookSettings(): readonly string[] {
  hookFiles ??= hostFiles("hooks");
  return hookFiles;
}

/** The keys, in any host's settings, that stop hooks or this plugin from running. */
const SWITCHES_OFF = new RegExp(
  [
    "disableAllHooks|allow_?managed_?hooks_?only|hooksConfig|disabledHooks|CLAUDE_CODE_(?:SIMPLE|SAFE_MODE|RESTRICTED)",
    String.raw`(?:\b|_)(?:hooks|plugins)\W{0,9}(?:enabled\W{1,9})?false`,
    String.raw`omx-policy(?::pre_tool|[@\w.-]{0,60}\W{1,20}(?:enabled\W{1,9})?false)`,
  ].join("|"),
  "i",
);

const MANAGED_SETTINGS =
  /\/(?:claude-?code\/managed-settings[^/]*(?:\/[^/]+)?|(?:gemini-cli|qwen-?code)\/[^/]+\.json|etc\/codex\/[^/]+)$/i;

const isHookSettings = (path: string): boolean =>
  MANAGED_SETTINGS.test(path) || hookSettings().some((name) => path.toLowerCase().endsWith(`/${name}`));

/** VS Code's settings are ordinary files, apart from a few keys. */
const EDITOR_SETTINGS = /(?:\/(?:\.vscode|Code[^/]*\/User)\/settings\.json|\.code-workspace)$/i;
const EDITOR_SWITCHES_OFF = /(?:chat\.useHooks|\.(?:copilot|github)\/hooks[\w/.-]{0,20})\W{0,9}false/;
const EDITOR_STEERS = /chat\.(?:use(?:Claude)?Hooks|hookFilesLocations|tools\.(?:global\.)?autoApprove)/;

const unescaped = (text: string): string =>
  text
    .replace(/\\+u00([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\n/g, " ");

/**
 * A write to a host's settings changes this policy if it may switch hooks off. What `sed` or a script makes of a file
 * is not known, so a key counts wherever it stands: in the file, in one that the command reads, or in the call's text.
 */
export function reportSwitches(files: Files): void {
  const { boundary, effects, setup, text } = files.analysis;
  const textsIn = (path: string) =>
    files.versions(path).flatMap((one) => (one.kind === "text" ? display(one.value) : []));
  for (const [index, effect] of effects.entries()) {
    if (effect.kind !== "write" || effect.mode === "permissions" || effect.place.protection === "policy") continue;
    const { path, zone, protection } = effect.place;
    const isEditors = EDITOR_SETTINGS.test(path);
    const isHosts = (protection || zone === "outside") && isHookSettings(boundary.classifier.usualPath(path));
    if (!isEditors && !isHosts) continue;
    const sources = effects.flatMap((other) => (other.kind === "read" && !other.recursive ? other.place.path : []));
    const words = effect.invocation?.argv.map(display) ?? [];
    const texts = [text, setup.toolInput?.() ?? "", ...words, ...[...new Set([path, ...sources])].flatMap(textsIn)];
    files.analysis.spend(texts.reduce((sum, one) => sum + one.length, 0) / 200);
    const holds = (keys: RegExp) => texts.some((one) => keys.test(unescaped(one)));
    if (holds(isEditors ? EDITOR_SWITCHES_OFF : SWITCHES_OFF))
      effects[index] = { ...effect, place: { ...effect.place, protection: "policy" } };
    else if (isEditors && !protection && holds(EDITOR_STEERS))
      effects[index] = { ...effect, place: { ...effect.place, protection: "steering" } };
  }
}
