import { keepNote, takeNotes } from "../gate/index.ts";
import { contextListener, gatesListener } from "./opt-in.ts";
import /* defer */ * as roles from "./roles/index.ts";
import /* defer */ * as runs from "./runs/index.ts";
import type { Listener, Scene } from "./session/index.ts";
import { commandIn, hasOpenRun, isFollowed, readPackaged } from "./session/index.ts";

/** Without an open run, only a prompt can matter to runs, so they need not load. */
const openRunsListener: Listener = {
  beforeTool: (scene, judged) => (hasOpenRun(scene) ? runs.runsListener().beforeTool?.(scene, judged) : undefined),
  on: (scene, event) =>
    event.type === "prompt" || hasOpenRun(scene) ? runs.runsListener().on?.(scene, event) : undefined,
  stop: async (scene, stop) => (hasOpenRun(scene) ? runs.runsListener().stop?.(scene, stop) : undefined),
};

/** The commands that are only instructions for the agent, each in `prompts/NAME.md`. */
export const PROMPTS = ["handoff", "init-deep"];

const HANDOFF = "handoff";

/** A person who asks for a handoff is leaving, so that one turn is not sent back to work. */
export const endsHandoff = (scene: Scene): boolean => !scene.child && takeNotes(scene, HANDOFF).length > 0;

const commandsListener: Listener = {
  on(scene, event) {
    const command = event.type === "prompt" && !scene.child ? commandIn(event.text) : undefined;
    if (command?.name === "handoff" && isFollowed(scene)) keepNote(scene, HANDOFF, "asked");
    else if (event.type === "prompt" && !scene.child) takeNotes(scene, HANDOFF);
    if (command?.name === "agent") return roles.holdTo(scene, command.rest);
    const isPrompt = command && PROMPTS.includes(command.name);
    return isPrompt ? { context: readPackaged(`prompts/${command.name}.md`).body } : undefined;
  },
};

/** In the order in which they are heard. The first refusal or continuation wins. */
export const listeners = (): readonly Listener[] => [
  gatesListener,
  contextListener,
  commandsListener,
  openRunsListener,
];
