import type { Family } from "../core/index.ts";

export const vcsFamilies: Readonly<Record<string, Family>> = {};
