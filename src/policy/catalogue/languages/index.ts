import type { Family } from "../core/index.ts";

export const languagesFamilies: Readonly<Record<string, Family>> = {};
