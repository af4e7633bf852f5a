import type { Family } from "../core/index.ts";
import { applications } from "./applications.ts";
import { checkers } from "./checkers.ts";
import { condaTools } from "./conda.ts";
import { interpreters } from "./interpreter.ts";
import { pipTools } from "./pip.ts";
import { projectManagers } from "./projects.ts";
import { testing } from "./testing.ts";
import { uvTools } from "./uv.ts";

export const pythonFamilies: Readonly<Record<string, Family>> = {
  "Python interpreters": interpreters,
  "Python packages": pipTools,
  uv: uvTools,
  "Conda and pixi": condaTools,
  "Python project managers": projectManagers,
  "Python test runners": testing,
  "Python linters and formatters": checkers,
  "Python servers, notebooks and documentation": applications,
};
