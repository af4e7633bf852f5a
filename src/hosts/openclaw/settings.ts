import { isDeepStrictEqual } from "node:util";
import JSON5 from "json5";
import { ConfigError } from "../../config/index.ts";

/** What we read of `openclaw.json`. */
export interface Settings {
  readonly $include?: unknown;
  readonly plugins?: {
    readonly $include?: unknown;
    readonly enabled?: unknown;
    readonly allow?: unknown;
    readonly deny?: unknown;
    readonly entries?: Readonly<Record<string, { readonly enabled?: unknown } | undefined>>;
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

/** The parser gives no positions. So each match is replaced in turn, until the list and nothing else has changed. */
function withAllowList(path: string, text: string, allow: unknown[], pattern: RegExp, replacement: string): string {
  const before = parseSettings(path, text);
  const wanted = { ...before, plugins: { ...before.plugins, allow } };
  for (const { index } of text.matchAll(new RegExp(pattern, "g"))) {
    const edited = text.slice(0, index) + text.slice(index).replace(pattern, replacement);
    if (isDeepStrictEqual(parsedIfValid(edited), wanted)) return edited;
  }
  throw new ConfigError(path, undefined, `plugins.allow could not be edited. Set it to ${JSON.stringify(allow)}.`);
}

function parsedIfValid(text: string): unknown {
  try {
    return JSON5.parse(text);
  } catch {
    return undefined;
  }
}

export function allowing(path: string, text: string, id: string): string {
  const list = allowList(parseSettings(path, text));
  if (list.length === 0 || list.includes(id)) return text;
  return withAllowList(path, text, [id, ...list], /\[(\s*)/, `[$1"${id}",$1`);
}

/** An only entry stays, since an empty list would let every plugin load. */
export function withoutAllowing(path: string, text: string, id: string): string {
  const list = allowList(parseSettings(path, text));
  const others = list.filter((entry) => entry !== id);
  if (others.length === 0 || others.length === list.length) return text;
  return withAllowList(path, text, others, new RegExp(String.raw`,\s*["']${id}["']|["']${id}["'](?:\s*,\s*)?`), "");
}
