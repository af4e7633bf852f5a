import { defineConfig } from "tsup";
import { bundles, innerEntries, plainEngineExports } from "./scripts/build/bundles.ts";
import { notices } from "./scripts/build/notices.ts";
import { PUBLIC_ENTRIES } from "./scripts/build/types.ts";

const PLUGINS = Object.fromEntries(
  ["openclaw", "dsh", "opencode"].map((host) => [host, `src/hosts/adapters/${host}/plugin.ts`]),
);

export default defineConfig({
  entry: { ...PUBLIC_ENTRIES, ...PLUGINS, cli: "src/cli/main.ts", ...innerEntries },
  outDir: "dist/lib",
  format: "cjs",
  target: "node20",
  minify: true,
  shims: true,
  // `import()` would start Node's ES module loader.
  esbuildOptions: (options) => Object.assign(options, { supported: { "dynamic-import": false } }),
  silent: true,
  plugins: [plainEngineExports],
  esbuildPlugins: [bundles, notices],
});
