import type { Family } from "../core/index.ts";
import { forges } from "./forges.ts";
import { git } from "./git.ts";
import { gitTools } from "./git-tools.ts";
import { otherSystems } from "./other-systems.ts";

export const vcsFamilies: Readonly<Record<string, Family>> = {
  Git: git,
  "Git hooks and extensions": gitTools,
  "GitHub and GitLab": forges,
  "Other version control systems": otherSystems,
};
