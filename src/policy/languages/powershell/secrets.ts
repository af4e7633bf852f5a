import type { Origin } from "../../effects/index.ts";
import { asShown } from "../../evaluate/index.ts";
import type { Shell } from "./shell.ts";

/**
 * A command's output is objects that the next step may only test or store, so the read of a secret counts as a load
 * until its text comes to a place where it can be seen. This reports that it has.
 */
export function reveal(origin: Origin | undefined, shell: Shell): void {
  const read = origin?.secret ?? origin?.loaded;
  if (read) shell.analysis.emit(asShown(read), shell.trail);
}

/** What is made of a variable from a secret file may be used, as that may, but not printed. */
export const loadedIn = (origin: Origin | undefined): Origin | undefined =>
  origin?.loaded && { loaded: origin.loaded, credentials: origin.credentials };
