import type { Host } from "../host.ts";
import { codexAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";
import { codexTools } from "./tools.ts";

export const codex: Host = {
  name: "codex",
  title: "Codex CLI",
  tools: codexTools,
  hook,
  setup: () => setup.codexSetup(codex, hook),
};
