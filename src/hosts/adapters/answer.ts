import { reportFault } from "../../debug.ts";
import { printable } from "../../policy/index.ts";
import { cutOffInTime } from "../gate/index.ts";
import { createSessionGate } from "../workflows/index.ts";
import type { Adapter, HookAnswer, HookContext, HookEvent, HookRequest, HookRole, Reply } from "./hooks/index.ts";
import { REQUIRED, read, textIn } from "./hooks/index.ts";
import type { Host } from "./host.ts";
import { HOSTS, hostsWith } from "./index.ts";
import /* defer */ * as overlap from "./overlap.ts";

type HookHost = Host & { readonly hook: Adapter };

const hookHosts = (): HookHost[] => HOSTS.filter((host): host is HookHost => host.hook !== undefined);

const answerWith = (reply: Reply): HookAnswer => ({
  stdout: reply ? `${JSON.stringify(reply)}\n` : "",
  stderr: "",
  exitCode: 0,
});

/** Blocks a call that could not be judged, in a form that the host honours. `message` says what went wrong. */
function refusalAnswer(hook: Adapter | undefined, message: string): HookAnswer {
  const line = `omx-policy (gate-error): The call could not be judged: ${printable(message).replace(/\.?$/, ".")} Stop and tell the user.`;
  return hook?.deny ? answerWith(hook.deny(line)) : { stdout: "", stderr: `${line}\n`, exitCode: 2 };
}

function parseEvent(text: string): HookEvent {
  try {
    const event: unknown = JSON.parse(text.trim());
    if (typeof event === "object" && event !== null) return event as HookEvent;
  } catch {
    // The parser's message would quote the event, which may hold a secret.
  }
  throw new Error("the hook's input is not a JSON object.");
}

function requestFor({ name: host, tools }: Host, event: HookEvent, context: HookContext): HookRequest {
  const origin = { host, env: context.env, id: context.id };
  const check: HookRequest["check"] = async (call) => {
    const gate = await createSessionGate();
    return cutOffInTime(() => gate.beforeTool({ kind: tools?.get(call.tool), ...call, ...origin }));
  };
  return { ...context, origin, event, check };
}

function handlerOf({ events, eventField, sentAs }: Adapter, event: HookEvent, ...roles: HookRole[]) {
  const sent = textIn(event, eventField);
  return roles.flatMap((role) => Object.entries(events[role])).find(([name]) => (sentAs?.(name) ?? name) === sent)?.[1];
}

/** The host that sent the event would not understand the named host's refusal. */
class WrongHostError extends Error {}

async function replyTo(named: HookHost, event: HookEvent, context: HookContext): Promise<Reply> {
  const host = hookHosts().find(({ hook }) => hook.borrows?.isOwnEvent(event)) ?? named;
  const { hook } = host;
  // Judged twice, a call would be logged twice and asked about twice, and would use up its allow-once on the first.
  if (host !== named && hook.borrows?.hasOwnHook(context.env)) return undefined;
  const isTurn = handlerOf(hook, event, "turn") !== undefined;
  if ((context.scope || isTurn) && overlap.isAnsweredElsewhere({ host, named, event, context, isTurn }))
    return undefined;
  const request = requestFor(host, event, context);
  const guard = handlerOf(hook, event, "guard");
  if (guard) return guard(request);
  const follow = handlerOf(hook, event, "after", "turn", "stop");
  // A refusal here would block the person's prompt, or never let the agent stop.
  if (follow)
    return follow(request).catch((error) => ({ systemMessage: printable(`omx-policy: ${reportFault(error)}`) }));
  if (hookHosts().some((other) => handlerOf(other.hook, event, "guard")))
    throw new WrongHostError(`the event is not from ${host.name}.`);
  read(event, { [hook.eventField]: REQUIRED });
  return undefined;
}

/** Answers one event of a host. It uses nothing of this process, and never rejects: what goes wrong is a refusal. */
export async function answerHook(name: string, eventText: string, context: HookContext): Promise<HookAnswer> {
  const host = hookHosts().find((one) => one.name === name);
  try {
    if (!host) throw new Error(`"${name}" is not one of ${hostsWith("hook")}.`);
    return answerWith(await replyTo(host, parseEvent(eventText), context));
  } catch (error) {
    return refusalAnswer(error instanceof WrongHostError ? undefined : host?.hook, reportFault(error));
  }
}
