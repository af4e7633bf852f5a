import { existsSync } from "node:fs";
import { bashOrZshAt, failureMessage, inTime } from "../../gate/index.ts";
import { createSessionGate, type SessionCall } from "../../workflows/index.ts";
import type { Hooks, PluginInput } from "./api.ts";
import { refOf, sessionHooks } from "./hooks.ts";
import { opencode } from "./index.ts";

/** The host drops a plugin that throws while it starts, so the gate is loaded inside the hook, where a throw denies. */
export async function plugin(host: PluginInput): Promise<Hooks> {
  const agents = new Map<string, string | undefined>();
  const followedSessions = new Set<string>();
  let shellPath = process.env.SHELL;
  const notes = new Map<string | undefined, string>();

  async function sessionOf(id: string): Promise<Omit<SessionCall, "tool" | "input">> {
    const { data } = await host.client.session.get({ path: { id } });
    if (!data) throw new Error("the host does not know the session.");
    const agent = agents.get(id);
    const parent = data.parentID === undefined ? undefined : await sessionOf(data.parentID);
    // The agent `plan` is the host's plan mode. It may start sub-agents, which then only plan too.
    return {
      ...refOf(host, id, data.parentID),
      role: agent === "plan" ? undefined : agent,
      planMode: agent === "plan" || parent?.planMode,
    };
  }

  async function refusalOf(
    tool: string,
    session: string,
    input: unknown,
    callId?: string,
  ): Promise<string | undefined> {
    const [gate, context] = await inTime(Promise.all([createSessionGate(), sessionOf(session)]));
    // In place of a shell that it cannot use, it takes zsh on a Mac and bash elsewhere.
    const shell = (shellPath && existsSync(shellPath) && bashOrZshAt(shellPath)) || "bash-or-zsh";
    const kind = opencode.tools?.get(tool);
    const { verdict, message, followed, note } = gate.beforeTool({ ...context, tool, input, kind, shell, callId });
    if (followed) followedSessions.add(session);
    if (note && callId) notes.set(callId, note);
    return verdict === "allow" ? undefined : message;
  }

  return {
    ...sessionHooks(host, followedSessions, notes),
    async config({ shell }) {
      shellPath = shell || process.env.SHELL;
    },
    // The hook's own `agent` may be the one that writes titles. The message names the one that calls tools.
    async "chat.params"({ sessionID, message }) {
      if (message?.agent) agents.set(sessionID, message.agent);
    },
    async "tool.execute.before"(call, output) {
      const refusal = await (async () => refusalOf(call.tool, call.sessionID, output.args, call.callID))().catch(
        failureMessage,
      );
      if (refusal !== undefined) throw new Error(refusal);
    },
  };
}
