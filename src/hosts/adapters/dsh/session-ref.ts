import type { SessionRef } from "../../workflows/index.ts";
import type { Context, Session } from "./api.ts";

export const folderOf = (session: Session | undefined): string => session?.header.cwd ?? process.cwd();

/** A fork has a `parentSession` too. */
const isSubagent = (session: Session | undefined): boolean => session?.header.origin === "subagent";

/** The person's session above a sub-agent, which owns the run. Undefined if a session between them has closed. */
function rootAbove(
  { header: { parentSession, delegationDepth } }: Session,
  context: Pick<Context, "get">,
): string | undefined {
  if (delegationDepth === 1 || !parentSession) return parentSession;
  const parent = context.get("sessions")?.get(parentSession);
  return parent && isSubagent(parent) ? rootAbove(parent, context) : parent?.header.id;
}

/** A planner's sub-agents only plan too. */
function isPlanning(context: Pick<Context, "get">, session: Session | undefined): boolean {
  if (!session) return false;
  if (session.events.findLast(({ type }) => type === "plan/mode")?.data?.active) return true;
  const { origin, parentSession } = session.header;
  return origin === "subagent" && !!parentSession && isPlanning(context, context.get("sessions")?.get(parentSession));
}

export function refOf(session: Session | undefined, context: Pick<Context, "get">): SessionRef {
  const subagent = isSubagent(session);
  const parent = session && subagent ? rootAbove(session, context) : undefined;
  const [role, planMode] = [session?.header.agentPreset, isPlanning(context, session)];
  return {
    host: "dsh",
    session: session?.header.id,
    cwd: folderOf(session),
    subagent,
    parent,
    role,
    planMode,
    readsInstructions: () => true,
  };
}
