import { hasGates } from "../../config/index.ts";
import { fanOutHint, recap } from "./context/index.ts";
import { disciplineListener } from "./discipline/index.ts";
import type { Listener, Scene } from "./session/index.ts";

// The gates and the context are bundles that load when first called, so the config is tested here.

const gatesFor = ({ config }: Scene): Listener => (hasGates(config.hosts.gates) ? disciplineListener() : {});

export const gatesListener: Listener = {
  beforeTool: (scene, judged) => gatesFor(scene).beforeTool?.(scene, judged),
  on: (scene, event) => gatesFor(scene).on?.(scene, event),
  stop: async (scene, stop) => gatesFor(scene).stop?.(scene, stop),
};

export const contextListener: Listener = {
  on(scene, event) {
    const settings = scene.config.hosts.context;
    if (scene.child) return undefined;
    if (event.type === "prompt" && settings?.fanOut) return { context: fanOutHint(event.text) };
    // A session that goes on has had its recap.
    const isNew = event.type === "start" && (event.source ?? "new") === "new";
    return isNew && settings?.recap !== false ? { context: recap(scene) } : undefined;
  },
};
