import { existsSync, readdirSync, realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import type { BuildOptions } from "rolldown";
import { computedData, deferredImports } from "./markers.ts";
import { notices } from "./notices.ts";
import { PUBLIC_ENTRIES } from "./types.ts";

const plugins = readdirSync("src/hosts/adapters")
  .map((host) => [host, `src/hosts/adapters/${host}/plugin.ts`] as const)
  .filter(([, path]) => existsSync(path));

/** Installed hooks and plugins name these files, so they never move. */
const INSTALLED_ENTRIES = { cli: "src/cli/main.ts", ...Object.fromEntries(plugins) };

/**
 * Left alone, the bundler cuts shared code into a file for each set of users, and a hook would open dozens. Each of these
 * modules is kept in one file with all that it needs, apart from what an earlier one has taken.
 */
const KEPT_TOGETHER = {
  startup: realpathSync("src/cli/hook.ts"),
  engine: realpathSync("src/index.ts"),
  hooks: realpathSync("src/hosts/adapters/answer.ts"),
};

/** `catalogue-vcs` for `src/policy/catalogue/vcs/index.ts`, and `yaml` for anything in that package. */
function nameOf(path: string): string {
  const parts = relative(".", path)
    .replace(/(?:.index)?\.ts$/, "")
    .split(sep);
  return parts[0] === "src" ? parts.slice(1).slice(-2).join("-") : (parts[1] ?? "runtime");
}

export const bundles: BuildOptions = {
  input: { ...PUBLIC_ENTRIES, ...INSTALLED_ENTRIES },
  platform: "node",
  // A direct `eval`, which tree-sitter has but never reaches, would keep the engine's names from being shortened.
  transform: { target: "node20", define: { eval: "globalThis.eval" } },
  // The UMD build of jsonc-parser cannot be bundled.
  resolve: { mainFields: ["module", "main"] },
  // Importing does no work, so an index.ts brings only the modules whose exports are used.
  treeshake: { moduleSideEffects: false },
  plugins: [deferredImports(nameOf), computedData, notices],
  output: {
    dir: "dist/lib",
    format: "cjs",
    strict: true,
    entryFileNames: "[name].cjs",
    chunkFileNames: ({ name, isEntry, moduleIds }) =>
      isEntry || name in KEPT_TOGETHER ? "[name].cjs" : `shared-${nameOf(moduleIds.at(-1) ?? name)}.cjs`,
    codeSplitting: {
      groups: Object.entries(KEPT_TOGETHER).map(([name, root]) => ({ name, test: (path) => path === root })),
    },
    // Shared code is exported through getters, which other bundles would call for every use of the engine.
    footer: ({ isEntry }) => (isEntry ? "" : "module.exports = { ...exports };"),
    esModule: true,
    minify: true,
    comments: false,
    topLevelVar: true,
    // A host that outlives an upgrade loads new bundles beside old ones, where a short name could mean something else.
    minifyInternalExports: false,
    externalLiveBindings: false,
    // `import()` would start Node's ES module loader, which costs a hook several milliseconds.
    dynamicImportInCjs: false,
  },
};
