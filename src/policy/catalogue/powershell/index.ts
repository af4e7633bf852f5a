import type { Family } from "../core/index.ts";

export const powershellFamilies: Readonly<Record<string, Family>> = {};
