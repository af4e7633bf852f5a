import { isDeepStrictEqual } from "node:util";
import JSON5 from "json5";
import { ConfigError } from "../../../config/index.ts";
import { isObject } from "../../gate/index.ts";

interface Entry {
  readonly enabled?: unknown;
  readonly hooks?: { readonly allowConversationAccess?: unknown; readonly allowPromptInjection?: unknown };
}

/** What we read of `openclaw.json`. */
export interface Settings {
  readonly $include?: unknown;
  readonly agents?: { readonly defaults?: { readonly sandbox?: { readonly mode?: string } } };
  readonly plugins?: {
    readonly $include?: unknown;
    readonly enabled?: unknown;
    readonly allow?: unknown;
    readonly deny?: unknown;
    readonly entries?: Readonly<Record<string, Entry | undefined>>;
  };
}

export function parseSettings(path: string, text: string): Settings {
  try {
    return (text.trim() && JSON5.parse(text)) || {};
  } catch (error) {
    throw new ConfigError(path, (error as { lineNumber?: number }).lineNumber, `${(error as Error).message}.`);
  }
}

/** Where the list has entries, only those plugins load. */
export const allowList = ({ plugins }: Settings): unknown[] => (Array.isArray(plugins?.allow) ? plugins.allow : []);

function parsedIfValid(text: string): unknown {
  try {
    return JSON5.parse(text);
  } catch {
    return undefined;
  }
}

const valueAt = (root: unknown, at: readonly string[]): unknown =>
  at.reduce((value, key) => (isObject(value) ? value[key] : undefined), root);

/** A copy with another value at a place. Undefined takes the key out. */
function withValue(root: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const { [key]: old, ...others } = isObject(root) ? root : {};
  const inner = withValue(old, rest, value);
  return inner === undefined ? others : { ...others, [key]: inner };
}

/** The parser gives no positions. So each match is replaced in turn, until that value and nothing else has changed. */
function tryEdit(text: string, at: readonly string[], value: unknown, pattern: RegExp, replacement: string) {
  const wanted = withValue(JSON5.parse(text), at, value);
  for (const { index } of text.matchAll(new RegExp(pattern, "g"))) {
    const edited = text.slice(0, index) + text.slice(index).replace(pattern, replacement);
    if (isDeepStrictEqual(parsedIfValid(edited), wanted)) return edited;
  }
  return undefined;
}

const ALLOW = ["plugins", "allow"];
const switchOf = (id: string) => ["plugins", "entries", id, "enabled"];
/** Without it, the host drops the hooks at the start and the end of a turn. */
const grantOf = (id: string) => ["plugins", "entries", id, "hooks", "allowConversationAccess"];

function switchedOn(text: string, at: readonly string[]): string | undefined {
  const settings: unknown = JSON5.parse(text);
  const missing = at.findIndex((_, index) => valueAt(settings, at.slice(0, index + 1)) === undefined);
  if (missing < 0) return valueAt(settings, at) === true ? text : tryEdit(text, at, true, /false/, "true");
  const member = at
    .slice(missing)
    .reduceRight((inner, key) => `{ "${key}": ${inner} }`, "true")
    .slice(2, -2);
  return (
    tryEdit(text, at, true, /\{(\s*)(?=\})/, `{${member}$1`) ?? tryEdit(text, at, true, /\{(\s*)/, `{$1${member},$1`)
  );
}

/** The Gateway starts a plugin only if the settings name it. */
export function enabling(path: string, text: string, id: string): string {
  const settings = parseSettings(path, text);
  const list = allowList(settings);
  const started = switchedOn(text.trim() ? text : "{}\n", switchOf(id));
  // The user's own refusal stands.
  const enabled = valueAt(settings, grantOf(id)) === false ? started : started && switchedOn(started, grantOf(id));
  const isAllowed = list.length === 0 || list.includes(id);
  const edited = isAllowed ? enabled : enabled && tryEdit(enabled, ALLOW, [id, ...list], /\[(\s*)/, `[$1"${id}",$1`);
  if (edited !== undefined) return edited;
  throw new ConfigError(
    path,
    undefined,
    `"plugins" could not be edited. Check that it has no key twice, and no value of the wrong type.`,
  );
}

const withComma = (item: string): RegExp => new RegExp(String.raw`${item}\s*,\s*|,\s*${item}|${item}`);
const keyPattern = (key: string): string => String.raw`["']?${key}["']?\s*:\s*`;

/** Takes out a switch that is on, with the objects that hold nothing else. It goes alone only if `mayGoAlone`. */
function withoutSwitch(text: string, at: readonly string[], mayGoAlone: boolean): string {
  const removals = at.slice(0, mayGoAlone ? undefined : -1).map((_, depth) => {
    const member = at
      .slice(depth, -1)
      .reduceRight(
        (inner, key) => String.raw`${keyPattern(key)}\{\s*${inner}[\s,]*\}`,
        `${keyPattern(at.at(-1) ?? "")}true`,
      );
    return tryEdit(text, at.slice(0, depth + 1), undefined, withComma(member), "");
  });
  return removals.find((edited) => edited !== undefined) ?? text;
}

/** An entry with settings of the user's stays. So does an only name in `allow`, since an empty list lets every plugin load. */
export function withoutEnabling(path: string, text: string, id: string): string {
  const list = allowList(parseSettings(path, text));
  if (!text.trim()) return text;
  const others = list.filter((entry) => entry !== id);
  const unlisted = (others.length > 0 && tryEdit(text, ALLOW, others, withComma(`["']${id}["']`), "")) || text;
  return withoutSwitch(withoutSwitch(unlisted, grantOf(id), true), switchOf(id), false);
}
