import type { Family } from "../core/index.ts";
import { cTools } from "./c.ts";

export const languagesFamilies: Readonly<Record<string, Family>> = {
  "C and C++": cTools,
};
