import { createGate, failureMessage, inTime, type ToolCall } from "../gates/index.ts";

interface SessionInfo {
  readonly parentID?: string;
}

interface PluginInput {
  readonly directory: string;
  readonly client: { readonly session: { get(request: { path: { id: string } }): Promise<{ data?: SessionInfo }> } };
}

interface Hooks {
  "chat.params"(input: { sessionID: string; message?: { agent?: string } }): Promise<void>;
  "tool.execute.before"(input: { tool: string; sessionID: string }, output: { args: unknown }): Promise<void>;
}

/** The host drops a plugin that throws while it starts, so the gate is loaded inside the hook, where a throw denies. */
export async function plugin(host: PluginInput): Promise<Hooks> {
  const agents = new Map<string, string | undefined>();

  async function sessionOf(id: string): Promise<Pick<ToolCall, "cwd" | "role" | "planMode">> {
    const { data } = await host.client.session.get({ path: { id } });
    if (!data) throw new Error("the host does not know the session.");
    const agent = agents.get(id);
    const parent = data.parentID === undefined ? undefined : await sessionOf(data.parentID);
    // The agent `plan` is the host's plan mode. It may start sub-agents, which then only plan too.
    return {
      cwd: host.directory,
      role: agent === "plan" ? undefined : agent,
      planMode: agent === "plan" || parent?.planMode,
    };
  }

  async function refusalOf(tool: string, session: string, input: unknown): Promise<string | undefined> {
    const [gate, context] = await inTime(Promise.all([createGate(), sessionOf(session)]));
    // Code mode has a confined interpreter, whose only reach is tools that pass this hook.
    const kind = tool === "execute" ? "harmless" : undefined;
    const { verdict, message } = gate.check({ ...context, host: "opencode", session, tool, input, kind });
    return verdict === "allow" ? undefined : message;
  }

  return {
    // The hook's own `agent` may be the one that writes titles. The message names the one that calls tools.
    async "chat.params"({ sessionID, message }) {
      if (message?.agent) agents.set(sessionID, message.agent);
    },
    async "tool.execute.before"(call, output) {
      const refusal = await (async () => refusalOf(call.tool, call.sessionID, output.args))().catch(failureMessage);
      if (refusal !== undefined) throw new Error(refusal);
    },
  };
}
