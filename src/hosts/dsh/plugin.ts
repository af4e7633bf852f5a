import { createGate, failureMessage, type GateResult, inTime, type ToolCall } from "../gates/index.ts";
import type { Context, Execution, Ruling, Session } from "./api.ts";
import { folderOf, PersistentShells } from "./persistent-shells.ts";

export const name = "omx-policy";
export const inject = ["tools"];

type Answer = Pick<GateResult, "verdict" | "message">;

const ALLOWED: Answer = { verdict: "allow", message: "" };
const failed = (error: unknown): Answer => ({ verdict: "deny", message: failureMessage(error) });

/** A planner's sub-agents only plan too. */
function isPlanning(context: Context, session: Session | undefined): boolean {
  if (!session) return false;
  if (session.events.findLast(({ type }) => type === "plan/mode")?.data?.active) return true;
  const { origin, parentSession } = session.header;
  return origin === "subagent" && !!parentSession && isPlanning(context, context.get("sessions")?.get(parentSession));
}

function callOf(context: Context, { name: tool, arguments: input, agent }: Execution): ToolCall {
  const session = agent?.session;
  const subagent = session?.header.origin === "subagent";
  const isAttended = session !== undefined && !subagent && context.get("apiProxy") !== undefined;
  return {
    ...{ host: "dsh", tool, input, subagent },
    session: session?.header.id,
    cwd: folderOf(agent),
    shell: tool === "bash" ? "bash" : undefined,
    role: session?.header.agentPreset,
    planMode: isPlanning(context, session),
    canAsk: isAttended && context.get("approval")?.effectivePolicy(session) === "ask",
  };
}

/** We ask for ourselves: the host's way hides our reason from the model, and the answer from our guard. */
async function ask(
  context: Context,
  { agent, name: toolName, callId, signal }: Execution,
  reason: string,
): Promise<Answer> {
  const outcome = await context.get("approval")?.request({ agent, toolName, callId, signal, reason });
  return outcome === "allowed-once"
    ? ALLOWED
    : { verdict: "deny", message: `${reason} It was not approved (${outcome}).` };
}

/** It never throws, which would keep the host from starting. Without a gate, each call is refused with the cause. */
export async function apply(context: Context): Promise<void> {
  const check = await inTime(createGate()).then(
    (gate) => gate.check,
    (error) => () => failed(error),
  );
  const shells = new PersistentShells(context);
  const answers = new WeakMap<Execution, Answer>();

  function answerFor(execution: Execution): Answer {
    try {
      const answer =
        answers.get(execution) ?? check({ ...callOf(context, execution), shellState: shells.stateFor(execution) });
      answers.set(execution, answer);
      return answer;
    } catch (error) {
      return failed(error);
    }
  }

  context.on("tools/pre-execute", async (execution, next): Promise<Ruling> => {
    const { verdict, message } = answerFor(execution);
    if (verdict === "deny") return { kind: "deny", reason: message };
    const others = await next();
    if (verdict === "ask" && others.kind !== "deny")
      answers.set(execution, await ask(context, execution, message).catch(failed));
    return others;
  });

  // Another plugin's listener can skip or overrule ours. Nothing overrules a guard.
  context.tools.guard((execution) => {
    const { verdict, message } = answerFor(execution);
    if (verdict !== "allow") return message;
    shells.willRun(execution);
    return undefined;
  });

  context.on("tools/result", (execution, result) => shells.hasRun(execution, result));
}
