import type { Family } from "../core/index.ts";
import { git } from "./git.ts";
import { gitTools } from "./git-tools.ts";

export const vcsFamilies: Readonly<Record<string, Family>> = {
  Git: git,
  "Git hooks and extensions": gitTools,
};
