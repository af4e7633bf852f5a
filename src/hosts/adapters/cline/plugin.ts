import { fileURLToPath } from "node:url";
import { MessageChannel, type MessagePort, parentPort, Worker } from "node:worker_threads";
import { failureMessage, messageOf, refusal, type Speaker } from "../../gate/index.ts";
import { type Answer, answer, type Request } from "./guard.ts";

// Cline runs a call whose hook throws or takes three seconds, which a large save may. So the gate works in a thread of
// its own, and this one stays free to refuse in time.

const PATIENCE_MS = 2500;

const refused = (reason: string): Answer => ({ skip: true, reason });

const tooLate = (): Answer =>
  refused(
    messageOf(
      refusal(
        "gate-error",
        "The call was not judged in the time that Cline allows.",
        "Try once more, then tell the user.",
      ),
    ),
  );

/** The other thread's work. Requests are answered in their order, so no call overtakes the save for a prompt. */
export function serve(): void {
  let queue = Promise.resolve();
  parentPort?.on("message", ({ request, port }: { request: Request; port: MessagePort }) => {
    queue = queue.then(async () =>
      port.postMessage(await answer(request).catch((error) => refused(failureMessage(error)))),
    );
  });
}

function startThread(): (request: Request) => Promise<Answer> {
  const code = `require(${JSON.stringify(fileURLToPath(import.meta.url))}).serve()`;
  const worker = new Worker(code, { eval: true });
  let failure: Answer | undefined;
  worker.on("error", (error) => {
    failure = refused(failureMessage(error));
  });
  worker.unref();
  return async (request) => {
    if (failure) return failure;
    const { port1, port2 } = new MessageChannel();
    let timer: NodeJS.Timeout | undefined;
    return new Promise<Answer>((resolve) => {
      timer = setTimeout(() => resolve(failure ?? tooLate()), PATIENCE_MS);
      port1.once("message", resolve);
      worker.postMessage({ request, port: port2 }, [port2]);
    }).finally(() => {
      clearTimeout(timer);
      port1.close();
    });
  };
}

interface Setting {
  readonly cwd?: string;
  readonly session?: { readonly sessionId?: string };
  readonly workspaceInfo?: { readonly rootPath?: string };
}

/** The hooks of one session, which its sub-agents share. */
export function plugin({ cwd, session, workspaceInfo }: Setting) {
  const send = startThread();
  const speaker: Speaker = { host: "cline", session: session?.sessionId, cwd: cwd ?? workspaceInfo?.rootPath ?? "" };
  void send({ ...speaker, type: "start" });
  return {
    async beforeRun({ snapshot }: { readonly snapshot: { readonly parentAgentId?: string | null } }) {
      const result = snapshot.parentAgentId ? undefined : await send({ ...speaker, type: "prompt" });
      return result && "appendContext" in result ? result : undefined;
    },
    beforeTool: ({ toolCall, input }: { readonly toolCall: { readonly toolName: string }; readonly input: unknown }) =>
      send({ ...speaker, type: "call", tool: toolCall.toolName, input }),
  };
}
