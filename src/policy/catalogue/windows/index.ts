import type { Family } from "../core/index.ts";

export const windowsFamilies: Readonly<Record<string, Family>> = {};
