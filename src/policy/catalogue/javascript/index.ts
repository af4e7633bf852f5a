import type { Family } from "../core/index.ts";
import { bun } from "./bun.ts";
import { bundlers, frameworks, scaffolders, servers } from "./bundlers.ts";
import { deno } from "./deno.ts";
import { linters, typeCheckers } from "./linters.ts";
import { monorepos, releaseTools } from "./monorepos.ts";
import { node } from "./node.ts";
import { npm } from "./npm.ts";
import { pnpm } from "./pnpm.ts";
import { testRunners } from "./test-runners.ts";
import { utilities } from "./utilities.ts";
import { versionManagers } from "./versions.ts";
import { yarn } from "./yarn.ts";

export const javascriptFamilies: Readonly<Record<string, Family>> = {
  "JavaScript runtimes": { ...node, ...bun, ...deno },
  "JavaScript package and version managers": { ...npm, ...pnpm, ...yarn, ...versionManagers },
  "JavaScript test runners": testRunners,
  "JavaScript type checkers, linters and formatters": { ...typeCheckers, ...linters },
  "JavaScript bundlers, frameworks and scaffolders": { ...bundlers, ...frameworks, ...scaffolders, ...servers },
  "JavaScript monorepo and release tools": { ...monorepos, ...releaseTools },
  "JavaScript script utilities": utilities,
};
