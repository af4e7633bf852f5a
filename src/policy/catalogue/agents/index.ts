import type { Family } from "../core/index.ts";
import { branchTools } from "./branches.ts";
import { browsers } from "./browsers.ts";
import { contextTools } from "./context.ts";
import { hosts } from "./hosts.ts";
import { trackers } from "./trackers.ts";

export const agentsFamilies: Readonly<Record<string, Family>> = {
  "Coding agents": hosts,
  "Context for agents": contextTools,
  "Issue trackers and plans": trackers,
  "Stacked branches, worktrees and checkpoints": branchTools,
  "Browser drivers": browsers,
};
