import type { Host } from "../host.ts";
import { claudeAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";
import { claudeTools } from "./tools.ts";

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  tools: claudeTools,
  hook,
  setup: () => setup.claudeSetup(claude, hook),
};
