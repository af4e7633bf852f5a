import type { Family } from "../core/index.ts";
import { condaTools } from "./conda.ts";
import { interpreters } from "./interpreter.ts";
import { pipTools } from "./pip.ts";
import { testing } from "./testing.ts";
import { uvTools } from "./uv.ts";

export const pythonFamilies: Readonly<Record<string, Family>> = {
  "Python interpreters": interpreters,
  "Python packages": pipTools,
  uv: uvTools,
  "Conda and pixi": condaTools,
  "Python test runners": testing,
};
