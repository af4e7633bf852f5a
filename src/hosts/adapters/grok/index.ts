import type { Host } from "../host.ts";
import { grokAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

export const grok: Host = { name: "grok", title: "Grok Build", hook, setup: () => setup.grokSetup(grok, hook) };
