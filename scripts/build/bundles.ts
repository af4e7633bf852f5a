import { createRequire } from "node:module";
import { join, relative, resolve, sep } from "node:path";
import type { Options } from "tsup";
import { groups } from "../../src/policy/catalogue/index.ts";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** A bundle that others load, and the source files that stand for it. */
interface Shared {
  readonly bundle: string;
  readonly files: readonly string[];
  /** The folders whose code is inside it, and so imports those files directly. */
  readonly owns: RegExp;
}

const SHARED: readonly Shared[] = [
  {
    bundle: "engine",
    files: ["policy/index.ts", "policy/effects/index.ts", "policy/catalogue/core/index.ts", "parser/index.ts"],
    owns: /^(?:engine\.ts|grammar\/|parser\/|policy\/(?!catalogue\/(?!core\/)[^/]+\/))/,
  },
  { bundle: "catalogue-inline", files: ["policy/catalogue/inline/index.ts"], owns: /^policy\/catalogue\/inline\// },
];

const inSource = (path: string): string => relative(resolve("src"), path).replaceAll(sep, "/");

export const catalogueEntries = Object.fromEntries(
  [...groups().map(({ id }) => id), "inline"].map((id) => [`catalogue-${id}`, `src/policy/catalogue/${id}/index.ts`]),
);

const lazyGroups = (): string =>
  `export const groups = () => [${groups().map(
    ({ id, programs }) =>
      `{ id: "${id}", programs: ${JSON.stringify(programs.join(" "))}.split(" "),
         load: () => require("./catalogue-${id}.cjs").${id}Families }`,
  )}];`;

/** Splits the package into CommonJS bundles, which can be loaded on first use without awaiting. */
export const bundles: Plugin = {
  name: "bundles",
  setup(build) {
    build.onResolve({ filter: /^\.\/[\w-]+\.cjs$/ }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: /^\..*\/index\.ts$/ }, ({ path, importer, resolveDir, kind }) => {
      const target = inSource(join(resolveDir, path));
      const shared = SHARED.find(({ files, owns }) => files.includes(target) && !owns.test(inSource(importer)));
      return shared && kind !== "entry-point" ? { path: `./${shared.bundle}.cjs`, external: true } : undefined;
    });
    // Its ES module starts Node's module loader, which costs a hook several milliseconds.
    build.onResolve({ filter: /^web-tree-sitter$/ }, ({ path }) => ({
      path: createRequire(resolve("package.json")).resolve(path),
    }));
    // Its UMD build cannot be bundled.
    build.onResolve({ filter: /^jsonc-parser$/ }, ({ path }) => ({
      path: createRequire(resolve("package.json")).resolve(`${path}/lib/esm/main.js`),
    }));
    build.onLoad({ filter: /catalogue[\\/]groups\.ts$/ }, () => ({ contents: lazyGroups() }));
  },
};
