import type { Family } from "../core/index.ts";

export const javascriptFamilies: Readonly<Record<string, Family>> = {};
