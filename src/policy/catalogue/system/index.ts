import type { Family } from "../core/index.ts";

export const systemFamilies: Readonly<Record<string, Family>> = {};
