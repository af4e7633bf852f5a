import { createGate, failureMessage, inTime, reportRun } from "../../gate/index.ts";
import { createSessionGate, type SessionCall, type SessionResult } from "../../workflows/index.ts";
import type { Context, Execution, PresetContext, Ruling } from "./api.ts";
import { dsh } from "./index.ts";
import { addLifecycle, isLifecycleTool } from "./lifecycle.ts";
import { PersistentShells } from "./persistent-shells.ts";
import { refOf } from "./session-ref.ts";
import { Turns } from "./turns.ts";

export const name = "omx-policy";
export const inject = ["tools"];

type Answer = Pick<SessionResult, "verdict" | "message" | "note"> & { readonly followed?: boolean };

const ALLOWED: Answer = { verdict: "allow", message: "" };
const failed = (error: unknown): Answer => ({ verdict: "deny", message: failureMessage(error) });

function callOf(context: Context, { name: tool, arguments: input, agent, callId }: Execution): SessionCall {
  const session = agent?.session;
  const ref = refOf(session, context);
  const isAttended = session !== undefined && !ref.subagent && context.get("apiProxy") !== undefined;
  return {
    ...ref,
    ...{ tool, input, callId, kind: dsh.tools?.get(tool) },
    shell: tool === "bash" ? "bash" : undefined,
    canAsk: isAttended && context.get("approval")?.effectivePolicy(session) === "ask",
    remembers: true,
  };
}

/** We ask for ourselves: the host's way hides our reason from the model, and the answer from our guard. */
async function ask(context: Context, execution: Execution, reason: string): Promise<Answer> {
  const { agent, name: toolName, callId, signal } = execution;
  const outcome = await context.get("approval")?.request({ agent, toolName, callId, signal, reason });
  if (outcome !== "allowed-once") return { verdict: "deny", message: `${reason} It was not approved (${outcome}).` };
  reportRun(callOf(context, execution));
  return ALLOWED;
}

/** A run does not see the lifecycle's own tools: taking a note would pass for the work that the next phase needs. */
async function createCheck(): Promise<(call: SessionCall) => Answer> {
  const [gate, sessions] = await Promise.all([createGate(), createSessionGate()]);
  return (call) => (isLifecycleTool(call.tool) ? gate.check(call) : sessions.beforeTool(call));
}

/** It never throws, which would keep the host from starting. Without a gate, each call is refused with the cause. */
async function guard(context: Context): Promise<void> {
  const check = await inTime(createCheck()).catch((error) => () => failed(error));
  const shells = new PersistentShells(context);
  const turns = new Turns(context, shells);
  const answers = new WeakMap<Execution, Answer>();
  const followed = new WeakMap<Execution, SessionCall>();

  function answerFor(execution: Execution): Answer {
    try {
      const known = answers.get(execution);
      if (known) return known;
      const call = { ...callOf(context, execution), shellState: shells.stateFor(execution) };
      const answer = check(call);
      answers.set(execution, answer);
      if (answer.verdict !== "deny" && answer.followed) followed.set(execution, call);
      const note = answer.note;
      if (note && execution.agent) turns.tell(execution.agent, note);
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

  context.on("tools/result", (execution, result) => {
    shells.hasRun(execution, result);
    const call = followed.get(execution);
    if (call && execution.agent) turns.afterTool(execution.agent, call, result);
  });
  turns.listen();
}

let isGuarding = false;

/** The host's own row has no config. The preset's row names the preset that it extends. */
export async function apply(context: Context & PresetContext, config?: { readonly extends?: string }): Promise<void> {
  if (config?.extends === undefined) {
    isGuarding = true;
    return guard(context);
  }
  if (!isGuarding)
    throw new Error(
      "omx-policy: this preset needs the guard. Run `omx-policy install dsh --preset`, and start DSH again.",
    );
  return addLifecycle(context, config.extends);
}
