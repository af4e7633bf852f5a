import type { Host } from "../host.ts";
import { claudeAdapter as hook } from "./adapter.ts";
import /* defer */ * as setup from "./setup.ts";

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  hook,
  setup: () => setup.claudeSetup(claude, hook),
};
