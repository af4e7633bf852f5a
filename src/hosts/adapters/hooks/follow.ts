import { shortHash } from "../../../config/index.ts";
import { keepNote, reportRun, takeNotes } from "../../gate/index.ts";
import {
  beforeStop,
  type Note,
  notify,
  type SessionCall,
  type SessionEvent,
  type SessionRef,
  type Stop,
  type ToolOutcome,
} from "../../workflows/index.ts";
import type { Handler, HookRequest, Own, Reply } from "./adapter.ts";
import { textIn } from "./fields.ts";

/** How to read one host's events. */
interface Reader {
  who(request: HookRequest): Own<SessionRef>;
  call(request: HookRequest): Own<SessionCall>;
  /** `child` is the sub-agent that the call has waited for. */
  outcome(request: HookRequest): ToolOutcome & { readonly child?: string };
  readonly stop?: Stop;
  /** The field of a stop that lists what still runs in the background. */
  readonly tasksField?: string;
  /** The message that sends the agent back to work comes in again as a prompt, and nothing marks it as ours. */
  readonly echoesStops?: boolean;
}

const SOURCES = [
  ["resume", "resume"],
  ["load", "resume"],
  ["fork", "resume"],
  ["compact", "compaction"],
] as const;

/** Every host with hooks takes these forms. */
function replyFor({ context, notice, handled }: Note, { event }: HookRequest): Reply {
  if (handled) return { decision: "block", reason: notice };
  const hookSpecificOutput = context && { hookEventName: textIn(event, "hook_event_name"), additionalContext: context };
  return context || notice ? { systemMessage: notice, hookSpecificOutput } : undefined;
}

/** A server or a monitor may never end, so only other agents are waited for. */
const childrenIn = (tasks: unknown): string[] =>
  [tasks]
    .flat()
    .flatMap((task) => (/^(?:subagent|workflow)$/.test(textIn(task, "type") ?? "") ? (textIn(task, "id") ?? "") : []));

/** The handlers of the events that block no tool call. */
export function followers(reader: Reader) {
  const refOf = (request: HookRequest) => ({ ...reader.who(request), ...request.origin });
  const tell = async (request: HookRequest, event: SessionEvent) => {
    const ref = refOf(request);
    // The end of a sub-agent may be reported in its own name, but it is news for the parent.
    const isOwnEnd = event.type === "child-finished" && [ref.agent, ref.session].includes(event.child);
    const parent = { ...ref, session: ref.parent ?? ref.session, parent: undefined, agent: undefined, child: false };
    return replyFor(await notify(isOwnEnd ? parent : ref, event), request);
  };
  const start: Handler = (request) => {
    const source = SOURCES.find(([name]) => name === textIn(request.event, "source"))?.[1] ?? "new";
    return tell(request, { type: "start", source });
  };
  /** `typed` gives the part of the prompt that the person typed, if any. */
  const prompt =
    (typed = (text: string, _: HookRequest): string | undefined => text): Handler =>
    async (request) => {
      const text = typed(textIn(request.event, "prompt") ?? "", request);
      if (text === undefined) return undefined;
      const isOurs = reader.echoesStops && takeNotes(refOf(request), "stops").includes(shortHash(text.trim()));
      return isOurs ? undefined : tell(request, { type: "prompt", text });
    };
  const afterTool: Handler = async (request) => {
    const { child, ...outcome } = reader.outcome(request);
    const call = { ...reader.call(request), ...request.origin };
    // An interrupt may have come while the host was still asking.
    if (request.event.is_interrupt !== true) reportRun(call);
    if (child) await tell(request, { type: "child-finished", child });
    return tell(request, { type: "after-tool", call, outcome });
  };
  /** `delivered`: the host hands the result to the parent, which has nothing to fetch. */
  const childStop =
    (idField: string, replyField: string, delivered?: true): Handler =>
    (request) => {
      const [child, result] = [textIn(request.event, idField), request.event[replyField]];
      return tell(request, { type: "child-finished", child, result, delivered });
    };
  const stop: Handler = async (request) => {
    const awaits = childrenIn(reader.tasksField && request.event[reader.tasksField]);
    const answer = await beforeStop(refOf(request), { ...reader.stop, awaits });
    if (answer.kind !== "continue") return replyFor(answer, request);
    if (reader.echoesStops) keepNote(refOf(request), "stops", shortHash(answer.message.trim()));
    return { decision: "block", reason: answer.message };
  };
  return { tell, start, prompt, afterTool, childStop, stop };
}
