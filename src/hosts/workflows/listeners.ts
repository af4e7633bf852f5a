import { contextListener, gatesListener } from "./opt-in.ts";
import /* defer */ * as runs from "./runs/index.ts";
import type { Listener } from "./session/index.ts";
import { hasOpenRun } from "./session/index.ts";

/** Without an open run, only a prompt can matter to runs, so they need not load. */
const openRunsListener: Listener = {
  beforeTool: (scene, judged) => (hasOpenRun(scene) ? runs.runsListener().beforeTool?.(scene, judged) : undefined),
  on: (scene, event) =>
    event.type === "prompt" || hasOpenRun(scene) ? runs.runsListener().on?.(scene, event) : undefined,
  stop: async (scene, stop) => (hasOpenRun(scene) ? runs.runsListener().stop?.(scene, stop) : undefined),
};

/** In the order in which they are heard. The first refusal or continuation wins. */
export const listeners = (): readonly Listener[] => [gatesListener, contextListener, openRunsListener];
