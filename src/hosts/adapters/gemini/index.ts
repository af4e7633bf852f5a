import { toolKinds } from "../../gate/index.ts";
import type { Host } from "../host.ts";
import { geminiAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  tools: toolKinds({ harmless: "list_background_processes read_background_output" }),
  hook,
  setup: () => setup.geminiSetup(gemini, hook),
};
