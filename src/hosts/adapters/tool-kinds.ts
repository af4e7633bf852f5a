import type { ToolKind } from "../gate/index.ts";

/** A descriptor's `tools`, from the names of each kind with spaces between them. */
export const toolKinds = (names: Readonly<Partial<Record<ToolKind, string>>>): ReadonlyMap<string, ToolKind> =>
  new Map(
    Object.entries(names).flatMap(([kind, list]) => list.split(/\s+/).map((name) => [name, kind as ToolKind] as const)),
  );
