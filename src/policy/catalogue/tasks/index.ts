import type { Family } from "../core/index.ts";

export const tasksFamilies: Readonly<Record<string, Family>> = {};
