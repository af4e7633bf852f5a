import type { Host } from "../host.ts";
import /* defer */ * as setup from "./setup.ts";

export const opencode: Host = {
  name: "opencode",
  title: "OpenCode",
  // Code mode has a confined interpreter, whose only reach is tools that pass the gate.
  tools: new Map([["execute", "harmless"]]),
  setup: () => setup.opencodeSetup(opencode),
};
