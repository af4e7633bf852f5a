import { existsSync, readdirSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute, relative, sep } from "node:path";
import type { BuildOptions, Plugin } from "rolldown";
import { computedData, deferredImports } from "./markers.ts";
import { notices } from "./notices.ts";
import { plainExports } from "./plain-exports.ts";
import { PUBLIC_ENTRIES } from "./types.ts";

const plugins = readdirSync("src/hosts/adapters")
  .map((host) => [host, `src/hosts/adapters/${host}/plugin.ts`] as const)
  .filter(([, path]) => existsSync(path));

/** Installed hooks and plugins name these files, so they never move. */
const INSTALLED_ENTRIES = { cli: "src/cli/main.ts", ...Object.fromEntries(plugins) };

function isWithin(place: string): (path: string) => boolean {
  const root = realpathSync(place);
  return (path) => path === root || path.startsWith(root + sep);
}

/**
 * Left alone, the bundler cuts shared code into a file for each set of users, and a hook would open dozens. Each of these
 * is one file: the modules that it picks, and all that they need which no earlier one has taken.
 */
const KEPT_TOGETHER = [
  { name: "startup", test: isWithin("src/cli/hook.ts") },
  { name: "engine", test: isWithin("src/index.ts") },
  { name: "hooks", test: isWithin("src/hosts/adapters/answer.ts") },
  { name: "shared-catalogue", test: isWithin("src/policy/catalogue"), minShareCount: 2 },
];

/** `catalogue-vcs` for `src/policy/catalogue/vcs/index.ts`, and `yaml` for anything in that package. */
function nameOf(path: string): string {
  if (!isAbsolute(path)) return "runtime";
  const parts = relative(".", path)
    .replace(/(?:.index)?\.ts$/, "")
    .split(sep);
  return parts[0] === "src" ? parts.slice(1).slice(-2).join("-") : (parts[1] ?? "package");
}

/** We hand tree-sitter its WASM, so it need not know its folder. A user's ES module bundle has no `__dirname`. */
const placelessTreeSitter: Plugin = {
  name: "placeless-tree-sitter",
  transform: { filter: { id: /web-tree-sitter\.cjs$/ }, handler: (code) => code.replaceAll("__dirname", '""') },
};

export const bundles: BuildOptions = {
  input: { ...PUBLIC_ENTRIES, ...INSTALLED_ENTRIES },
  platform: "node",
  // A direct `eval`, which tree-sitter has but never reaches, would keep the engine's names from being shortened.
  transform: { target: "node20", define: { eval: "globalThis.eval" } },
  resolve: {
    // The UMD build of jsonc-parser cannot be bundled.
    mainFields: ["module", "main"],
    // Its ES module starts Node's module loader.
    alias: { "web-tree-sitter": createRequire(import.meta.url).resolve("web-tree-sitter") },
  },
  // Importing does no work, so an index.ts brings only the modules whose exports are used.
  treeshake: { moduleSideEffects: false },
  plugins: [deferredImports(nameOf), computedData, placelessTreeSitter, plainExports, notices],
  output: {
    dir: "dist/lib",
    format: "cjs",
    strict: true,
    entryFileNames: "[name].cjs",
    chunkFileNames: ({ name, isEntry, moduleIds }) =>
      isEntry || KEPT_TOGETHER.some((group) => group.name === name)
        ? "[name].cjs"
        : `shared-${nameOf(moduleIds.at(-1) ?? name)}.cjs`,
    codeSplitting: { groups: KEPT_TOGETHER },
    esModule: true,
    // Functions keep their names, for the stack of a fault.
    minify: { mangle: { keepNames: true }, compress: { keepNames: { function: true, class: true } } },
    comments: false,
    // Node decodes a file faster when it is all ASCII.
    charset: "ascii",
    topLevelVar: true,
    // A host that outlives an upgrade loads new bundles beside old ones, where a short name could mean something else.
    minifyInternalExports: false,
    // `import()` would start Node's ES module loader, which costs a hook several milliseconds.
    dynamicImportInCjs: false,
  },
};
