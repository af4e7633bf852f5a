import type { Family } from "../core/index.ts";
import { node } from "./node.ts";
import { npm } from "./npm.ts";

export const javascriptFamilies: Readonly<Record<string, Family>> = {
  "JavaScript runtimes": node,
  "JavaScript package managers": npm,
};
