import { contextListener, gatesListener } from "./opt-in.ts";
import { runsListener } from "./runs/index.ts";
import type { Listener } from "./session/index.ts";
import { hasOpenRun } from "./session/index.ts";

/** Runs are a bundle that loads when first called. Without an open run, only a prompt can matter to them. */
const openRunsListener: Listener = {
  beforeTool: (scene, judged) => (hasOpenRun(scene) ? runsListener().beforeTool?.(scene, judged) : undefined),
  on: (scene, event) => (event.type === "prompt" || hasOpenRun(scene) ? runsListener().on?.(scene, event) : undefined),
  stop: async (scene, stop) => (hasOpenRun(scene) ? runsListener().stop?.(scene, stop) : undefined),
};

/** In the order in which they are heard. The first refusal or continuation wins. */
export const listeners = (): readonly Listener[] => [gatesListener, contextListener, openRunsListener];
