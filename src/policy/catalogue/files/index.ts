import type { Family } from "../core/index.ts";

export const filesFamilies: Readonly<Record<string, Family>> = {};
