import type { Family } from "../core/index.ts";

export const textFamilies: Readonly<Record<string, Family>> = {};
