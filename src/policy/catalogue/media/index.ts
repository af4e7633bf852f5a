import type { Family } from "../core/index.ts";

export const mediaFamilies: Readonly<Record<string, Family>> = {};
