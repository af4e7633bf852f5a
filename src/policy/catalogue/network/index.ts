import type { Family } from "../core/index.ts";

export const networkFamilies: Readonly<Record<string, Family>> = {};
