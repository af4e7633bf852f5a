import { basename, display, type Stream, type Value } from "../effects/index.ts";
import { isSecretName, nameMatcher, nameOf, sureNameMatcher } from "../paths/index.ts";
import type { Analysis } from "./analysis.ts";

/** To an archiver a star matches slashes too, so a path is matched as one name. */
const flat = (path: string): string => path.replace(/^\.\/|\/$/g, "").replaceAll("/", "\0");

/** Each stretch of whole names in a path. A pattern for a folder takes all below it. */
function stretchesOf(path: string, fromStart: boolean): string[] {
  const names = flat(path).split("\0");
  const starts = fromStart ? [names] : names.map((_, at) => names.slice(at));
  return starts.flatMap((rest) => rest.map((_, at) => rest.slice(0, at + 1).join("\0")));
}

/** The name of a secret file among the members that are picked from an archive. Each is as secret as a file of its name. */
export function secretMember(
  archive: Stream,
  patterns: readonly Value[],
  excludes: readonly Value[],
  analysis: Analysis,
): string | undefined {
  const named = patterns.map((pattern) => display(basename(pattern))).find(isSecretName);
  if (named !== undefined) return named;
  const picks = patterns.map((one) => nameMatcher(one.kind === "unknown" ? "*" : flat(display(one)), true, false));
  const spares = excludes.map((one) => sureNameMatcher(flat(display(one)), false));
  const found = analysis.setup.memberPaths({ archive }, analysis)?.find((path) => {
    if (!isSecretName(nameOf(path))) return false;
    analysis.spend((1 + picks.length + spares.length) * path.split("/").length ** 2);
    const isPicked = picks.length === 0 || stretchesOf(path, true).some((one) => picks.some((pick) => pick(one)));
    return isPicked && !stretchesOf(path, false).some((one) => spares.some((spare) => spare(one)));
  });
  return found && nameOf(found);
}
