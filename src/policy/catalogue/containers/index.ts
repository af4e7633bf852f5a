import type { Family } from "../core/index.ts";

export const containersFamilies: Readonly<Record<string, Family>> = {};
