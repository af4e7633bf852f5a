import { createRequire } from "node:module";
import { join, relative, resolve, sep } from "node:path";
import type { Options } from "tsup";
import * as runs from "../../src/hosts/workflows/runs/index.ts";
import { groups } from "../../src/policy/catalogue/index.ts";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** A bundle that others load. */
interface Inner {
  readonly entry: string;
  /** The source files that stand for it. Default: its entry. */
  readonly files?: readonly string[];
  /** The importers that get the bundle in place of those files. */
  readonly loadedBy: RegExp;
  /** The functions that they import, if it is to be loaded only when one of those is called. */
  readonly onCall?: readonly string[];
}

const INNER: Readonly<Record<string, Inner>> = {
  engine: {
    entry: "engine.ts",
    files: [
      "parser/index.ts",
      "policy/index.ts",
      "policy/effects/index.ts",
      "policy/catalogue/core/index.ts",
      "policy/evaluate/index.ts",
      "policy/catalogue/index.ts",
      "policy/paths/index.ts",
    ],
    loadedBy:
      /^(?!engine\.ts|grammar\/|parser\/|policy\/)|\/powershell\/|^policy\/catalogue\/(?!core\/)[^/]+\/|^policy\/languages\/(?!bash\/)[^/]+\//,
  },
  ...Object.fromEntries(
    Object.entries({
      cmd: "Cmd",
      filters: "Awk Editor Jq Sed",
      "one-liners": "Expect Perl Php Ruby",
      powershell: "PowerShell Shell",
      recipes: "Just Make Task",
      script: "JavaScript Python",
      sql: "Sql",
    }).map(([name, readers]) => [
      name,
      {
        entry: `policy/languages/${name}/index.ts`,
        loadedBy: /^policy\/languages\/index/,
        onCall: readers.split(" ").map((reader) => `run${reader}`),
      },
    ]),
  ),
  hooks: { entry: "hosts/adapters/answer.ts", loadedBy: /^cli\/hook\.ts/ },
  listeners: { entry: "hosts/workflows/listeners.ts", loadedBy: /load-listeners/ },
  discipline: {
    entry: "hosts/workflows/discipline/index.ts",
    loadedBy: /^hosts\/workflows\/opt-in/,
    onCall: ["disciplineListener"],
  },
  context: {
    entry: "hosts/workflows/context/index.ts",
    loadedBy: /^hosts\/workflows\/opt-in/,
    onCall: ["recap", "fanOutHint"],
  },
  commands: { entry: "cli/all-commands.ts", loadedBy: /^cli\/main\.ts/ },
  judging: { entry: "cli/judging-commands.ts", loadedBy: /^cli\/main\.ts/ },
  runs: {
    entry: "hosts/workflows/runs/index.ts",
    loadedBy: /^(?!hosts\/workflows\/runs\/)/,
    onCall: Object.keys(runs),
  },
  workflow: {
    entry: "hosts/workflows/runs/workflow/index.ts",
    loadedBy: /^hosts\/workflows\/runs\//,
    onCall: ["readWorkflow", "workflowPath"],
  },
};

const inSource = (path: string): string => relative(resolve("src"), path).replaceAll(sep, "/");

export const innerEntries = Object.fromEntries([
  ...Object.entries(INNER).map(([name, { entry }]) => [name, `src/${entry}`]),
  ...groups().map(({ id }) => [`catalogue-${id}`, `src/policy/catalogue/${id}/index.ts`]),
]);

const lazyGroups = (): string =>
  `export const groups = () => [${groups().map(
    ({ id, programs }) =>
      `{ id: "${id}", get programs() { return ${JSON.stringify(programs.join(" "))}.split(" ") },
         load: () => require("./catalogue-${id}.cjs").${id}Families }`,
  )}];`;

/** Splits the package into CommonJS bundles, which can be loaded on first use without awaiting. */
export const bundles: Plugin = {
  name: "bundles",
  setup(build) {
    build.onResolve({ filter: /^\.\/[\w-]+\.cjs$/ }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ path, importer, resolveDir, kind }) => {
      const target = inSource(join(resolveDir, path));
      const [name] =
        Object.entries(INNER).find(
          ([, { entry, files = [entry], loadedBy }]) => files.includes(target) && loadedBy.test(inSource(importer)),
        ) ?? [];
      if (!name || kind === "entry-point") return undefined;
      return INNER[name]?.onCall ? { path: name, namespace: "on-call" } : { path: `./${name}.cjs`, external: true };
    });
    build.onLoad({ filter: /./, namespace: "on-call" }, ({ path }) => ({
      contents: INNER[path]?.onCall
        ?.map((name) => `export const ${name} = (...args) => require("./${path}.cjs").${name}(...args);`)
        .join("\n"),
    }));
    // Most decisions match no glob, so it is not evaluated at start-up.
    build.onResolve({ filter: /^picomatch$/, namespace: "file" }, ({ path }) => ({ path, namespace: "on-first-call" }));
    build.onLoad({ filter: /./, namespace: "on-first-call" }, ({ path }) => ({
      contents: `const real = () => require("${path}");
        export default new Proxy(real, { apply: (_, self, args) => real()(...args), get: (_, key) => real()[key] });`,
      resolveDir: resolve(),
    }));
    // Its ES module starts Node's module loader, which costs a hook several milliseconds.
    build.onResolve({ filter: /^web-tree-sitter$/ }, ({ path }) => ({
      path: createRequire(resolve("package.json")).resolve(path),
    }));
    // Its UMD build cannot be bundled.
    build.onResolve({ filter: /^jsonc-parser$/ }, ({ path }) => ({
      path: createRequire(resolve("package.json")).resolve(`${path}/lib/esm/main.js`),
    }));
    build.onLoad({ filter: /load-listeners\.ts$/ }, () => ({
      contents: 'export const loadListeners = () => require("./listeners.cjs").listeners();',
    }));
    build.onLoad({ filter: /catalogue[\\/]groups\.ts$/ }, () => ({ contents: lazyGroups() }));
  },
};

/** esbuild exports through getters, which other bundles would call for every use of the engine. */
export const plainEngineExports: NonNullable<Options["plugins"]>[number] = {
  name: "plain-engine-exports",
  renderChunk: (code, { path }) =>
    path.endsWith("engine.cjs") ? { code: `${code}module.exports = { ...module.exports };\n` } : undefined,
};
