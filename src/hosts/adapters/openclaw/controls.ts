import { isObject } from "../../gate/index.ts";
import { notify, type Scene, sceneOf } from "../../workflows/index.ts";
import type { RunRequest } from "../../workflows/runs/index.ts";
import /* defer */ * as runs from "../../workflows/runs/index.ts";
import type { Command, PluginApi } from "./api.ts";
import { openRuns, sceneWithRun } from "./open-runs.ts";
import { projectionOf, publish } from "./projection.ts";
import { agentIn, refOf } from "./session.ts";
import { wake } from "./turns.ts";

type Params = Readonly<Record<string, unknown>>;

/** The host stores a key in lower case, but for the ids of some channels. */
function storedKey(api: PluginApi, given: unknown): string {
  if (typeof given !== "string" || !/^agent:[^:]+:./i.test(given))
    throw new Error('"sessionKey" must be a whole key, such as "agent:main:main".');
  const lower = given.toLowerCase();
  const sessions = lower === given ? [] : api.runtime.agent.session.listSessionEntries({ agentId: agentIn(lower) });
  return sessions.some(({ sessionKey }) => sessionKey === given) ? given : lower;
}

function sceneFor(api: PluginApi, { sessionKey, workspacePath }: Params): Scene {
  const ref = refOf(api, storedKey(api, sessionKey));
  const scene = sceneOf(ref);
  if (!scene) throw new Error(`the session works in ${ref.cwd}, which cannot be a workspace.`);
  const named = typeof workspacePath === "string" && sceneOf({ ...ref, cwd: workspacePath, project: workspacePath });
  if (workspacePath !== undefined && (!named || named.workspace !== scene.workspace))
    throw new Error(`"workspacePath" is not where the session works, which is ${scene.workspace}.`);
  return scene;
}

/** The engine checks each value. */
const requestOf = (params: Params) =>
  ({
    kind: "autopilot",
    goals: [params.goal],
    verify: typeof params.verify === "string" ? [params.verify] : params.verify,
    maxRounds: params.maxTotalContinuations,
    maxTokens: params.tokenBudget,
    maxDurationMs: params.maxDurationMs,
    repeatedErrors: params.toolErrorThreshold,
    trustWorkflow: params.trustWorkspace,
  }) as RunRequest;

function methodsOf(api: PluginApi): Record<string, (params: Params) => Promise<object>> {
  const inSession = (act: (scene: Scene, params: Params) => unknown) => async (params: Params) => {
    const scene = sceneFor(api, params);
    const result = await act(scene, params);
    await publish(api, scene);
    return {
      ok: true,
      projection: projectionOf(runs.statusOf(scene)),
      warnings: isObject(result) ? result.warnings : undefined,
    };
  };
  const woken = (scene: Scene) => wake(refOf(api, scene.session));
  const resume = inSession((scene, { runId }) => {
    // Without an id, the engine would take over another session's run.
    const id = runId ?? runs.statusOf(scene)?.id;
    if (id === undefined) throw new Error("this session has no open run.");
    runs.resumeRun(scene, String(id));
    woken(scene);
  });
  return {
    activate: inSession(async (scene, params) => {
      const started = await runs.startRun(scene, requestOf(params));
      woken(scene);
      return started;
    }),
    resume,
    resume_run: resume,
    stop: inSession((scene) => runs.pauseRun(scene)),
    cleanup: inSession((scene) => runs.cancelRun(scene)),
    setGoal: inSession((scene, params) => runs.setGoals(scene, requestOf(params).goals)),
    status: async (params) => ({ ok: true, projection: projectionOf(runs.statusOf(sceneFor(api, params))) }),
    list_resumable_sessions: async () => ({
      ok: true,
      sessions: openRuns(api).map(({ sessionKey, run }) => ({ sessionKey, ...projectionOf(run) })),
    }),
  };
}

const READING = new Set(["status", "list_resumable_sessions"]);

const COMMANDS = {
  autopilot: "Work on a goal until its checks pass: GOAL [--verify COMMAND]",
  loop: "Explore, implement and verify a goal: GOAL [--verify COMMAND]",
  lifecycle: "Take a goal from its definition to what was learnt: GOAL [--verify COMMAND]",
  status: "Show this session's run",
  approve: "Approve the run's plan",
  resume: "Go on with a paused run",
  cancel: "Cancel the run",
};

const commandOf = (api: PluginApi, name: string, description: string): Command => ({
  ...{ name, description, acceptsArgs: true, requireAuth: true },
  async handler({ sessionKey, agentId, args = "" }) {
    if (!sessionKey) return { text: "omx-policy: the host named no session." };
    const ref = refOf(api, sessionKey, agentId);
    const scene = sceneWithRun(ref);
    const { notice, handled } = await notify(ref, { type: "prompt", text: `/${name} ${args}` });
    if (notice && !handled) wake(ref);
    await publish(api, scene ?? sceneWithRun(ref));
    return { text: notice ?? "omx-policy: a run needs a main session that works in a project's folder." };
  },
});

/** The person's ways to steer a run: the Gateway's methods and slash commands. */
export function registerControls(api: PluginApi): void {
  for (const [name, method] of Object.entries(methodsOf(api)))
    api.registerGatewayMethod(
      `autopilot.${name}`,
      ({ params, respond }) =>
        method(params ?? {}).then(
          (payload) => respond(true, payload),
          (error) => respond(false, undefined, { code: "INVALID_REQUEST", message: `omx-policy: ${error.message}` }),
        ),
      { scope: READING.has(name) ? "operator.read" : "operator.admin" },
    );
  for (const [name, description] of Object.entries(COMMANDS))
    api.registerCommand(commandOf(api, `omx-${name}`, description));
}
