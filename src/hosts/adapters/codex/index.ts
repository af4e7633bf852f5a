import type { Host } from "../host.ts";
import { codexAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

export const codex: Host = { name: "codex", title: "Codex CLI", hook, setup: () => setup.codexSetup(codex, hook) };
