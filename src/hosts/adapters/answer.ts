import { printable } from "../../policy/index.ts";
import { createSessionGate } from "../workflows/index.ts";
import { claudeAdapter } from "./claude/index.ts";
import { codexAdapter } from "./codex/index.ts";
import { geminiAdapter } from "./gemini/index.ts";
import { grokAdapter, hasGrokHook, isGrokEvent } from "./grok/index.ts";
import type { Adapter, HookAnswer, HookContext, HookEvent, HookRequest, Reply } from "./hooks/index.ts";

const ADAPTERS = { grok: grokAdapter, claude: claudeAdapter, codex: codexAdapter, gemini: geminiAdapter };

type HookHost = keyof typeof ADAPTERS;

const isHookHost = (name: string): name is HookHost => Object.hasOwn(ADAPTERS, name);

const answerWith = (reply: Reply): HookAnswer => ({
  stdout: reply ? `${JSON.stringify(reply)}\n` : "",
  stderr: "",
  exitCode: 0,
});

/** Blocks a call that could not be judged, in a form that the host honours. `message` says what went wrong. */
export function refusalAnswer(host: string, message: string): HookAnswer {
  const line = `omx-policy (gate-error): The call could not be judged: ${printable(message).replace(/\.?$/, ".")} Stop and tell the user.`;
  // Grok also runs Claude's hooks. Exit status 2 is the one refusal that every host understands.
  return isHookHost(host) && host !== "claude"
    ? answerWith(ADAPTERS[host].deny(line))
    : { stdout: "", stderr: `${line}\n`, exitCode: 2 };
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

function requestFor(host: HookHost, event: HookEvent, context: HookContext): HookRequest {
  const text = (field: string) => (typeof event[field] === "string" && event[field]) || undefined;
  const origin = { host, env: context.env, id: context.id };
  return {
    ...context,
    origin,
    event,
    text,
    required(field) {
      const value = text(field);
      if (value === undefined) throw new Error(`the event has no ${field}.`);
      return value;
    },
    check: async (call) => (await createSessionGate()).beforeTool({ ...call, ...origin }),
  };
}

/** The host that sent the event would not understand the named host's refusal. */
class WrongHostError extends Error {}

async function replyTo(named: HookHost, event: HookEvent, context: HookContext): Promise<Reply> {
  const host = isGrokEvent(event) ? "grok" : named;
  // Judged twice, a call would be logged twice and asked about twice, and would use up its allow-once on the first.
  if (host !== named && hasGrokHook(context.env)) return undefined;
  const { events, follows, eventField }: Adapter = ADAPTERS[host];
  const request = requestFor(host, event, context);
  const name = request.text(eventField);
  if (name !== undefined && Object.hasOwn(events, name)) return events[name]?.(request);
  // A refusal here would block the person's prompt, or never let the agent stop.
  if (name !== undefined && Object.hasOwn(follows, name))
    return follows[name]?.(request).catch((error) => ({ systemMessage: printable(`omx-policy: ${error.message}`) }));
  const isOthers = (other: Adapter) => Object.hasOwn(other.events, request.text(other.eventField) ?? "");
  if (Object.values(ADAPTERS).some(isOthers)) throw new WrongHostError(`the event is not from ${host}.`);
  request.required(eventField);
  return undefined;
}

/** Answers one event of a host. It uses nothing of this process, and never rejects: what goes wrong is a refusal. */
export async function answerHook(host: string, eventText: string, context: HookContext): Promise<HookAnswer> {
  try {
    if (!isHookHost(host)) throw new Error(`"${host}" is not one of ${Object.keys(ADAPTERS).join(", ")}.`);
    return answerWith(await replyTo(host, parseEvent(eventText), context));
  } catch (error) {
    return refusalAnswer(
      error instanceof WrongHostError ? "" : host,
      error instanceof Error ? error.message : String(error),
    );
  }
}
