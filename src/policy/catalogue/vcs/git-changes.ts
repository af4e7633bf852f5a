import {
  type Arguments,
  type Call,
  flag,
  known,
  type Part,
  textOf,
  type Value,
  type WorkTreeUse,
} from "../core/index.ts";
import { pathspecFiles } from "./git-command.ts";
import { changes, topLevel, useWorkTree } from "./repository.ts";

export const HEAD = known("HEAD");

const hasMagic = (pathspec: Value): boolean => /^:(?!\/)/.test(textOf(pathspec) ?? "");

/** At least the files that a pathspec takes. */
function mayTake(pathspec: Value, call: Call): Value[] {
  if (pathspec.kind === "unknown" || (hasMagic(pathspec) && /^:\([^)]*(?:icase|attr)/.test(textOf(pathspec) ?? "")))
    return [topLevel(call)];
  // The shell hands git a pattern that matches nothing as it is.
  const isPassedOn =
    pathspec.kind === "glob" && pathspec.source === "shell" && call.matches(pathspec.pattern).length === 0;
  const text = isPassedOn ? pathspec.pattern : textOf(pathspec);
  if (text === undefined) return [pathspec];
  // A wildcard matches slashes too, so only the text before the first and after the last says anything.
  const [, start, end] = /^([^*?[]*)[*?[].*?([^*?[\]/]*)$/s.exec(text.slice(0, 1024)) ?? [];
  // A file with that very name, such as `app/[id]/page.tsx`, is the likely meaning of brackets.
  const isLiteral = start === undefined || (!/[*?]/.test(text) && call.exists(text));
  const path = pathspecFiles(known(isLiteral ? text : `${start.slice(0, start.lastIndexOf("/") + 1)}*${end}`), call);
  return path ? [path] : [];
}

type Discard = Omit<WorkTreeUse, "paths" | "kind" | "parts"> & Partial<Pick<WorkTreeUse, "kind" | "parts">>;

/** Reports throwing away the changes that pathspecs cover. Without any, it is those in the whole work tree. */
export function discardChanges(call: Call, pathspecs: readonly Value[], how: Discard): void {
  const paths = pathspecs.flatMap((pathspec) => mayTake(pathspec, call));
  useWorkTree(call, "discard", {
    kind: "revert",
    parts: ["tracked"],
    ...how,
    paths: paths.length > 0 ? paths : [topLevel(call)],
  });
}

/** Reports dropping what is staged, while the work tree stays as it is. */
export const unstages = (call: Call): void => useWorkTree(call, "change", { kind: "unstage", parts: [], paths: [] });

/** For a command that can stop at a conflict. Giving up takes the resolutions that are not committed with it. */
export const GIVES_UP = { "--abort --skip": flag };

export function changeOrGiveUp(args: Arguments<"--abort">, call: Call): void {
  if (!args.has("--abort")) changes(call);
  else useWorkTree(call, "change", { kind: "abort", parts: ["tracked"], paths: [topLevel(call)], source: HEAD });
}

/** Reports putting changes into git. It counts only for pathspecs that are plain enough to be sure of. */
export function keepChanges(
  call: Call,
  kind: "add" | "commit" | "stash",
  pathspecs: readonly Value[],
  parts: readonly Part[],
  source?: Value,
): void {
  const isSure = pathspecs.every((one) => (one.kind === "glob" ? one.several : one.kind === "known" && !hasMagic(one)));
  const named = pathspecs.flatMap((pathspec) => pathspecFiles(pathspec, call) ?? []);
  const paths = pathspecs.length > 0 ? named : [topLevel(call)];
  useWorkTree(call, "change", isSure ? { kind, parts, paths, source, takesIndex: pathspecs.length === 0 } : undefined);
}
