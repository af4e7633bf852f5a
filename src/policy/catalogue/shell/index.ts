import type { Family } from "../core/index.ts";

export const shellFamilies: Readonly<Record<string, Family>> = {};
