import type { Family } from "../core/index.ts";

export const pythonFamilies: Readonly<Record<string, Family>> = {};
