import type { Family } from "../core/index.ts";
import { checkers } from "./checkers.ts";
import { environments, processManagers } from "./environments.ts";
import { generators } from "./generators.ts";
import { viewers } from "./viewers.ts";

export const developmentFamilies: Readonly<Record<string, Family>> = {
  "Development environments and version managers": environments,
  "Dev servers and process managers": processManagers,
  "More linters, formatters and test runners": checkers,
  "Code and documentation generators": generators,
  "Searching and viewing code": viewers,
};
