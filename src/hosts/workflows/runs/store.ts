import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../../config/index.ts";
import { openLog, openRunMarker, runsFolder, type Scene, type Workspace } from "../session/index.ts";
import { type Actor, hasExpired, isOpen, type Ledger, RUN_LOG, type RunEvent } from "./machine/index.ts";

const logOf = (where: Workspace) => openLog(join(runsFolder(where), "events.jsonl"), RUN_LOG);

export const ownerOf = ({ host, session }: Pick<Scene, "host" | "session">): string => `${host}:${session}`;

export const actorOf = (scene: Scene): Actor => ({
  session: ownerOf(scene),
  child: scene.child || undefined,
  parent: scene.parent && ownerOf({ host: scene.host, session: scene.parent }),
});

function mark(where: Workspace): void {
  if (!existsSync(openRunMarker(where))) writeAtomically(openRunMarker(where), "");
}

/** Keeps the marker that hooks look for in step with the log. */
function marked(where: Workspace, ledger: Ledger): Ledger {
  if (ledger.runs.some(isOpen)) mark(where);
  else if (existsSync(openRunMarker(where))) {
    rmSync(openRunMarker(where), { force: true });
    // Another process may have started a run since the log was read.
    if (logOf(where).read().runs.some(isOpen)) mark(where);
  }
  return ledger;
}

/** `id` is the hook's, so that a repeat of the hook counts once. */
export function record(where: Workspace & { readonly id?: string }, event: RunEvent): Ledger {
  // A kill may leave a marker without a run, but not the reverse.
  if (event.type === "start") mark(where);
  return marked(where, logOf(where).append(event, where.id && `${where.id} ${event.type}`));
}

export function readLedger(where: Workspace): Ledger {
  const ledger = logOf(where).read();
  const now = Date.now();
  return ledger.runs.some((run) => hasExpired(run, now)) ? record(where, { type: "sweep" }) : marked(where, ledger);
}
