import { hasGates } from "../../config/index.ts";
import /* defer */ * as context from "./context/index.ts";
import { joined, tellAt } from "./context-notes.ts";
import /* defer */ * as discipline from "./discipline/index.ts";
import type { JudgedCall, Listener, Scene } from "./session/index.ts";

// The config is tested here, so that what it does not switch on is never loaded.

const gatesFor = ({ config }: Scene): Listener => (hasGates(config.hosts.gates) ? discipline.disciplineListener() : {});

export const gatesListener: Listener = {
  beforeTool: (scene, judged) => gatesFor(scene).beforeTool?.(scene, judged),
  on: (scene, event) => gatesFor(scene).on?.(scene, event),
  stop: async (scene, stop) => gatesFor(scene).stop?.(scene, stop),
};

export const contextListener: Listener = {
  on(scene, event) {
    const { recap = true, fanOut, ultrathink, nestedInstructions } = scene.config.hosts.context ?? {};
    const source = event.type === "start" ? (event.source ?? "new") : event.type;
    if (source === "compaction" && nestedInstructions) context.forgetInstructions(scene);
    if (scene.child) return undefined;
    if (event.type === "prompt" && (fanOut || ultrathink))
      return tellAt(scene, "prompt", joined(context.hintsFor(scene, event.text)));
    // A session that goes on has had its recap.
    return source === "new" && recap ? tellAt(scene, "start", context.recap(scene)) : undefined;
  },
};

export const instructionsFor = (scene: Scene, judged: JudgedCall): string[] =>
  scene.config.hosts.context?.nestedInstructions ? context.nestedInstructions(scene, judged) : [];
