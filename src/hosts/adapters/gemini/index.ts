import type { Host } from "../host.ts";
import { geminiAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

export const gemini: Host = { name: "gemini", title: "Gemini CLI", hook, setup: () => setup.geminiSetup(gemini, hook) };
