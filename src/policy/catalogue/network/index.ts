import type { Family } from "../core/index.ts";
import { curl } from "./curl.ts";
import { wget } from "./wget.ts";

export const networkFamilies: Readonly<Record<string, Family>> = {
  "HTTP clients and downloaders": { ...curl, ...wget },
};
