import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";

/** A folder may import only those before it, and only through their entry file. */
const LAYERS = [
  "grammar/",
  "parser/",
  "policy/effects/",
  "policy/paths/",
  "policy/catalogue/",
  "policy/evaluate/",
  "policy/rules/",
  "policy/",
  "config/",
  "audit/",
  "hosts/gate/",
  "hosts/workflows/",
  "hosts/adapters/",
  "cli/",
];

const layerOf = (path) => LAYERS.findIndex((folder) => path.startsWith(folder));

const imports = readdirSync(import.meta.dirname, { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /(?<!\.test)\.ts$/.test(path) && layerOf(path) >= 0)
  .flatMap((from) =>
    [
      ...readFileSync(join(import.meta.dirname, from), "utf8").matchAll(/^(?:import|export|\}) .*?from "([^"]+)";$/gm),
    ].map(([, target]) => ({ from, to: target.startsWith(".") ? posix.join(posix.dirname(from), target) : target })),
  );

const lines = (found) => found.map(({ from, to }) => `${from} imports ${to}`);
// The languages are not a layer yet.
const isLanguage = (path) => /^policy\/languages\/|^parser\/(?:cursor|awk|sed|patch|sql|cmd|just|taskfile)/.test(path);
const crossing = imports
  .filter(({ from, to }) => !isLanguage(from) && !isLanguage(to))
  .filter(({ from, to }) => layerOf(to) >= 0 && layerOf(to) !== layerOf(from));

test("imports point one way", () => {
  expect(crossing.length).toBeGreaterThan(100);
  expect(lines(crossing.filter(({ from, to }) => layerOf(to) > layerOf(from)))).toEqual([]);
});

test("a folder is imported through its entry file", () => {
  // These must find the WASM and the state folder before the engine is loaded.
  const direct = crossing.filter(
    ({ from, to }) => !to.endsWith("/index.ts") && !/^cli\/(?:brief|code-cache)/.test(from),
  );
  expect(lines(direct)).toEqual([]);
});

test("only the parser sees tree-sitter, and no source imports a fixture", () => {
  const isForbidden = ({ from, to }) => (to === "web-tree-sitter" && layerOf(from) > 1) || to.includes("fixtures/");
  expect(lines(imports.filter(isForbidden))).toEqual([]);
});
