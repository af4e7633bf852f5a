import { existsSync } from "node:fs";
import { openRunMarker, type Scene, type SessionRef, sceneOf } from "../../workflows/index.ts";
import type { RunStatus } from "../../workflows/runs/index.ts";
import /* defer */ * as runs from "../../workflows/runs/index.ts";
import type { PluginApi } from "./api.ts";
import { HOST, refOf } from "./session.ts";

/** The scene, if its workspace has an open run. Without one, the engine is not loaded. */
export function sceneWithRun(ref: SessionRef): Scene | undefined {
  const scene = sceneOf(ref);
  return scene && existsSync(openRunMarker(scene)) ? scene : undefined;
}

/** Runs are stored by workspace, so this names one session in each folder that the host works in. */
function sessionsByFolder({ runtime }: PluginApi): string[] {
  const agents = Object.keys(runtime.config.current().agents?.entries ?? {});
  return (agents.length > 0 ? agents : ["main"]).flatMap((agentId) => {
    const placed = runtime.agent.session.listSessionEntries({ agentId }).flatMap(({ sessionKey, entry }) => {
      const folder = entry.spawnedCwd ?? entry.spawnedWorkspaceDir;
      return folder && !entry.spawnedBy ? [[folder, sessionKey] as const] : [];
    });
    return [`agent:${agentId}:main`, ...new Map(placed).values()];
  });
}

/** The running and paused runs of this host's sessions. */
export function openRuns(api: PluginApi): { sessionKey: string; run: RunStatus }[] {
  const found = new Map<string, RunStatus>();
  for (const key of sessionsByFolder(api)) {
    try {
      const scene = sceneWithRun(refOf(api, key));
      for (const run of scene ? runs.statusesIn(scene) : [])
        if (run.session?.startsWith(`${HOST}:`) && (run.status === "running" || run.status === "paused"))
          found.set(run.session.slice(HOST.length + 1), run);
    } catch (error) {
      // One workspace's broken config must not hold up the others.
      api.logger.warn(`omx-policy: ${error}`);
    }
  }
  return [...found].map(([sessionKey, run]) => ({ sessionKey, run }));
}
