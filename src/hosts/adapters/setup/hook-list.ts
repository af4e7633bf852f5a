/** Our handlers in a file that lists hooks as `hooks.EVENT[].hooks[]`. */

import { isHookCommand } from "./hook-command.ts";
import type { JsonFile } from "./json-file.ts";
import { isSharedCommand } from "./shared-command.ts";

export type Fields = Readonly<Record<string, unknown>>;

/** One of our handlers in a host's settings. */
export interface InstalledHook {
  readonly file: JsonFile;
  readonly event: string;
  readonly group: number;
  /** Undefined where the handlers are not in groups. */
  readonly position: number | undefined;
  readonly matcher: unknown;
  readonly handler: Fields & { readonly command: string };
}

export interface Layout {
  readonly name: string;
  /** It lists them as `hooks.EVENT[]`, without groups, beside `"version": 1`. */
  readonly isFlat?: boolean;
}

const placeOf = ({ event, group, position }: Pick<InstalledHook, "event" | "group" | "position">) =>
  position === undefined ? ["hooks", event, group] : ["hooks", event, group, "hooks", position];

export function hooksIn(file: JsonFile, { name, isFlat }: Layout, event: string): InstalledHook[] {
  return file.list(["hooks", event]).flatMap((_, group) =>
    (isFlat ? [undefined] : [...file.list(["hooks", event, group, "hooks"]).keys()]).flatMap((position) => {
      const handler = file.get(placeOf({ event, group, position })) as InstalledHook["handler"] | null;
      if (!handler || !(isHookCommand(name, handler.command) || isSharedCommand(name, handler.command))) return [];
      return { file, event, group, position, handler, matcher: file.get(["hooks", event, group, "matcher"]) };
    }),
  );
}

export const seesEveryTool = ({ matcher = "" }: InstalledHook): boolean => ["", "*", ".*"].includes(matcher as string);

export function removeHooks(hooks: readonly InstalledHook[]): void {
  for (const hook of hooks.toReversed()) {
    const group = ["hooks", hook.event, hook.group];
    hook.file.remove(hook.file.list([...group, "hooks"]).length > 1 ? placeOf(hook) : group);
  }
}

/** Nothing changes its place, since Codex keeps its trust in each hook by position. */
export function putHook(file: JsonFile, host: Layout, event: string, handler: Fields): void {
  const hooks = hooksIn(file, host, event);
  const kept = hooks.find(seesEveryTool);
  if (host.isFlat && file.get(["version"]) === undefined) file.set(["version"], 1);
  if (kept) file.set(placeOf(kept), handler);
  else file.set(["hooks", event, -1], host.isFlat ? handler : { hooks: [handler] });
  removeHooks(hooks.filter((hook) => hook !== kept));
}
