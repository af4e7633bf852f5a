import { keepNote, lastNote, type Speaker } from "../../gate/index.ts";
import { type Handler, REQUIRED, read } from "../hooks/index.ts";

// A sub-agent has a session of its own. Only the event for its start, which comes in the parent's, links the two.

export const parentOf = (child: Speaker): string | undefined => lastNote(child, "parent");

export const childStart: Handler = async ({ event, origin }) => {
  const { sessionId, subagentId, cwd } = read(event, { sessionId: REQUIRED, subagentId: REQUIRED, cwd: REQUIRED });
  // The child of a sub-agent works for the person's session too.
  const parent = parentOf({ ...origin, cwd, session: sessionId }) ?? sessionId;
  keepNote({ ...origin, cwd, session: subagentId }, "parent", parent);
  return undefined;
};
