import type { Plugin } from "rolldown";

const GETTER =
  /^Object\.defineProperty\(exports, ['"]([\w$]+)['"], \{\s+enumerable: true,\s+get: function ?\(\) \{\s+return ([\w$]+);\s+\}\s+\}\);$/gm;

/**
 * Rolldown exports shared code through getters, which are slow to define and are called at every use. Plain properties
 * do the same as long as no export is reassigned.
 */
export const plainExports: Plugin = {
  name: "plain-exports",
  transform: {
    filter: { id: /\.ts$/, code: /^export (?:let|var) /m },
    handler() {
      this.error("Export a constant or a function: other bundles would not see this variable change.");
    },
  },
  renderChunk: (code) => code.replace(GETTER, "exports.$1 = $2;"),
};
