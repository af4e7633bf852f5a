import type { Family } from "../core/index.ts";

export const cloudFamilies: Readonly<Record<string, Family>> = {};
