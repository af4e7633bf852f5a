/**
 * A host runs every hook that it finds, so a call could be judged by the user's and again by a project's, a plugin's
 * or one that it borrows from another host.
 * It would be logged twice, and use up its allow-once on the first. So the hook with less authority keeps quiet.
 */

import { keepNote, timeOfNote } from "../gate/index.ts";
import { type HookContext, type HookEvent, textIn } from "./hooks/index.ts";
import type { Host } from "./host.ts";
import /* defer */ * as setup from "./setup/index.ts";

interface Hearing {
  /** The host that sent the event. It may have borrowed the hook from the `named` one. */
  readonly host: Host;
  readonly named: Host;
  readonly event: HookEvent;
  readonly context: HookContext;
  /** The event is a start or a prompt, which every hook signs for. */
  readonly isTurn: boolean;
}

/** Hooks for one event start together. */
const SAME_EVENT_MS = 5000;

const SESSION_FIELDS = ["conversation_id", "session_id", "sessionId"];

const topicOf = (host: string, scope = "user"): string => `${host}-${scope}-hook`;

/** The event's name in the host's settings. */
function nameOf(event: HookEvent, { hook }: Host): string {
  const sent = hook && textIn(event, hook.eventField);
  const names = Object.values(hook?.events ?? {}).flatMap(Object.keys);
  return names.find((name) => (hook?.sentAs?.(name) ?? name) === sent) ?? "";
}

/**
 * Settings alone do not show that a hook runs: a host can be told to load only the project's. So the other hook must
 * also have been heard whenever this one last was.
 */
export function isAnsweredElsewhere({ host, named, event, context, isTurn }: Hearing): boolean {
  const { env, cwd, scope } = context;
  const session = SESSION_FIELDS.map((field) => textIn(event, field)).find(Boolean);
  if (!session) return false;
  const speaker = { host: host.name, session, env, cwd };
  const isBorrowed = host !== named;
  const own = topicOf(named.name, scope);
  const heardAt = isBorrowed || scope === "project" || scope === "plugin" ? timeOfNote(speaker, own) : undefined;
  if (isTurn) keepNote(speaker, own, "");
  if (heardAt === undefined && !isBorrowed) return false;
  const site = setup.currentSite({ env, cwd: env.CLAUDE_PROJECT_DIR || cwd });
  const places = [...new Set([host, named])].flatMap((one) => setup.placesOf(one.setup(), site));
  const rank = places.findIndex((place) => topicOf(place.name, place.scope) === own);
  return places.slice(0, Math.max(rank, 0)).some((place) => {
    const topic = topicOf(place.name, place.scope);
    // A sub-agent's session may have had no such event. The host's own user hook needs no trust, so it is relied on.
    const isHeard =
      heardAt === undefined
        ? topic === topicOf(host.name)
        : (timeOfNote(speaker, topic) ?? 0) > heardAt - SAME_EVENT_MS;
    const findings = isHeard && setup.inspectSafely(place, site);
    return findings && setup.isSound(findings) && (place.hears?.(site, nameOf(event, host)) ?? true);
  });
}
