import type { Family } from "../core/index.ts";

export const databasesFamilies: Readonly<Record<string, Family>> = {};
