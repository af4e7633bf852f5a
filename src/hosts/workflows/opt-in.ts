import { hasGates } from "../../config/index.ts";
import /* defer */ * as context from "./context/index.ts";
import { tellAt } from "./context-notes.ts";
import /* defer */ * as discipline from "./discipline/index.ts";
import type { Listener, Scene } from "./session/index.ts";

// The config is tested here, so that what it does not switch on is never loaded.

const gatesFor = ({ config }: Scene): Listener => (hasGates(config.hosts.gates) ? discipline.disciplineListener() : {});

export const gatesListener: Listener = {
  beforeTool: (scene, judged) => gatesFor(scene).beforeTool?.(scene, judged),
  on: (scene, event) => gatesFor(scene).on?.(scene, event),
  stop: async (scene, stop) => gatesFor(scene).stop?.(scene, stop),
};

export const contextListener: Listener = {
  on(scene, event) {
    const settings = scene.config.hosts.context;
    if (scene.child) return undefined;
    if (event.type === "prompt" && settings?.fanOut) return tellAt(scene, "prompt", context.fanOutHint(event.text));
    // A session that goes on has had its recap.
    const isNew = event.type === "start" && (event.source ?? "new") === "new";
    return isNew && settings?.recap !== false ? tellAt(scene, "start", context.recap(scene)) : undefined;
  },
};
