import { reportFault } from "../../debug.ts";
import { printable } from "../../policy/index.ts";
import { cutOffInTime, isObject } from "../gate/index.ts";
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
    if (isObject(event)) return event;
  } catch {
    // The parser's message would quote the event, which may hold a secret.
  }
  throw new Error("the hook's input is not a JSON object.");
}

function requestFor({ name: host, tools }: Host, event: HookEvent, context: HookContext): HookRequest {
  const origin = { host, env: context.env, id: context.id };
  const check: HookRequest["check"] = async (call) => {
    const gate = await createSessionGate();
    const judge = () => gate.beforeTool({ kind: tools?.get(call.tool), ...call, ...origin });
    return context.isWatched ? judge() : cutOffInTime(judge);
  };
  return { ...context, origin, event, check };
}

function handlerOf({ events, eventField, sentAs }: Adapter, event: HookEvent, ...roles: HookRole[]) {
  const sent = textIn(event, eventField);
  return roles.flatMap((role) => Object.entries(events[role])).find(([name]) => (sentAs?.(name) ?? name) === sent)?.[1];
}

/** Who sent an event that no adapter knows is in doubt, and so is the form of refusal that they would understand. */
class UnknownEventError extends Error {}

const CALL_FIELD = /^(?:tool_?(?:name|input|args|calls?|info)|command)$/i;
/** These only tell of a call, so nothing waits for their answer. */
const REPORT = /^(?:post|after|notification|permission_?denied)/i;

/** For an event without a handler. One that may be about to run a call is never met with silence. */
function passOver({ name, hook }: HookHost, event: HookEvent): undefined {
  if (hookHosts().some((other) => handlerOf(other.hook, event, "guard")))
    throw new UnknownEventError(`the event is not from ${name}.`);
  const sent = read(event, { [hook.eventField]: REQUIRED })[hook.eventField] ?? "";
  if (!REPORT.test(sent) && Object.keys(event).some((field) => CALL_FIELD.test(field)))
    throw new UnknownEventError(`it came in an event that the hook for ${name} does not know.`);
}

interface Sent {
  readonly host: HookHost;
  readonly event: HookEvent;
}

function senderOf(event: HookEvent, named: HookHost): Sent {
  for (const host of hookHosts()) {
    const own = host.hook.claim?.(event, named.name);
    if (own) return { host, event: own };
  }
  return { host: named, event };
}

async function replyTo(named: HookHost, { host, event }: Sent, context: HookContext): Promise<Reply> {
  const { hook } = host;
  const guard = handlerOf(hook, event, "guard");
  const isTurn = handlerOf(hook, event, "turn") !== undefined;
  const mayOverlap = context.scope || isTurn || host !== named;
  if (mayOverlap && overlap.isAnsweredElsewhere({ host, named, event, context, isTurn })) return guard && hook.pass;
  const request = requestFor(host, event, context);
  if (guard) return guard(request);
  const follow = handlerOf(hook, event, "after", "turn", "stop");
  // A refusal here would block the person's prompt, or never let the agent stop.
  if (follow)
    return follow(request).catch((error) => ({ systemMessage: printable(`omx-policy: ${reportFault(error)}`) }));
  return passOver(host, event);
}

/** Answers one event of a host. It uses nothing of this process, and never rejects: what goes wrong is a refusal. */
export async function answerHook(name: string, eventText: string, context: HookContext): Promise<HookAnswer> {
  const named = hookHosts().find((one) => one.name === name);
  let sent: Sent | undefined;
  try {
    if (!named) throw new Error(`"${name}" is not one of ${hostsWith("hook")}.`);
    sent = senderOf(parseEvent(eventText), named);
    return answerWith(await replyTo(named, sent, context));
  } catch (error) {
    const hook = error instanceof UnknownEventError ? undefined : (sent?.host ?? named)?.hook;
    return refusalAnswer(hook, reportFault(error));
  }
}
