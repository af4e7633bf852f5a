import type { Scene } from "../../workflows/index.ts";
import type { RunStatus } from "../../workflows/runs/index.ts";
import /* defer */ * as runs from "../../workflows/runs/index.ts";
import type { PluginApi, SessionExtension } from "./api.ts";
import { agentIn } from "./session.ts";

const NAMESPACE = "autopilot";

/** A run in a few fields, under the names that clients of `@oh-my-matrix/autopilot` know. */
export function projectionOf(run: RunStatus | undefined): object {
  if (!run || run.status === "cancelled") return { status: "idle", canStop: false, canResume: false };
  const fields = {
    ...{ status: run.status, runId: run.id, kind: run.kind, summary: run.summary, phase: run.phase },
    ...{ pauseReason: run.pauseReason, canStop: run.status === "running", canResume: run.status === "paused" },
    ...{ lastGoal: run.goal, missing: run.missing, runtimeMs: run.runtimeMs },
    ...{ totalContinuations: run.rounds, maxTotalContinuations: run.limits.maxRounds },
    ...{ totalTokensUsed: run.tokens, tokenBudget: run.limits.maxTokens },
    ...{ retryCount: run.retries, nextRetryAt: run.nextRetryAt },
    lastEvidenceCommands: run.evidence.map(({ command }) => command),
  };
  // The host drops a value that is not plain JSON.
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

export const SESSION_EXTENSION: SessionExtension = {
  namespace: NAMESPACE,
  description: "The session's omx-policy run.",
};

/** Stores the projection with the session, for `sessions.list`. The host caches that list, so it cannot be made on demand. */
export async function publish(api: PluginApi, scene: Scene | undefined): Promise<void> {
  try {
    const run = scene && runs.statusOf(scene);
    if (!run) return;
    const ours = { [api.id]: { [NAMESPACE]: projectionOf(run) } };
    await api.runtime.agent.session.patchSessionEntry({
      ...{ agentId: agentIn(scene.session), sessionKey: scene.session, preserveActivity: true },
      update: ({ pluginExtensions }) => ({ pluginExtensions: { ...pluginExtensions, ...ours } }),
    });
  } catch (error) {
    api.logger.warn(`omx-policy: ${error}`);
  }
}
