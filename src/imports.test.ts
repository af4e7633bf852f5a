import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";

/** A folder may import only those before it, and only through their entry file. */
const LAYERS = [
  "grammar/",
  "parser/",
  "policy/effects/",
  "policy/paths/",
  "policy/repository/",
  "policy/catalogue/",
  "policy/evaluate/",
  "policy/languages/",
  "policy/loss/",
  "policy/rules/",
  "policy/",
  "config/",
  "audit/",
  "undo/",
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
const crossing = imports.filter(({ from, to }) => layerOf(to) >= 0 && layerOf(to) !== layerOf(from));

test("imports point one way", () => {
  expect(crossing.length).toBeGreaterThan(100);
  expect(lines(crossing.filter(({ from, to }) => layerOf(to) > layerOf(from)))).toEqual([]);
});

test("a folder is imported through its entry file", () => {
  // What is loaded on first use takes single files: an entry file would load every parser, or a whole group.
  const isLoadedLater = ({ from, to }) =>
    /^policy\/(?:languages\/(?!bash\/)|catalogue\/(?!core\/))[^/]+\//.test(from) &&
    /^(?:parser|policy\/catalogue(?!\/core))\//.test(to);
  const direct = crossing.filter((one) => !one.to.endsWith("/index.ts") && !isLoadedLater(one));
  expect(lines(direct)).toEqual([]);
});

test("languages reach each other only through their table", () => {
  const languageOf = (path) => /^policy\/languages\/([^/]+)\//.exec(path)?.[1];
  const reaching = imports.filter(
    ({ from, to }) => languageOf(to) && languageOf(to) !== languageOf(from) && from !== "policy/languages/index.ts",
  );
  // The one-liners share the values of Python and JavaScript.
  const isShared = ({ from, to }) => languageOf(from) === "one-liners" && languageOf(to) === "script";
  expect(lines(reaching.filter((one) => !isShared(one)))).toEqual([]);
});

test("no cycle of imports crosses a folder, not even of types", () => {
  const targets = new Map(imports.map(({ from }) => [from, []]));
  for (const { from, to } of imports) targets.get(from).push(to);
  const leadsBack = ({ from, to }) => {
    const reached = new Set([to]);
    for (const file of reached) for (const next of targets.get(file) ?? []) reached.add(next);
    return reached.has(from);
  };
  const leaving = imports.filter(({ from, to }) => posix.dirname(from) !== posix.dirname(to));
  expect(lines(leaving.filter(leadsBack))).toEqual([]);
});

test("only the parser sees tree-sitter, and no source imports a fixture", () => {
  const isForbidden = ({ from, to }) => (to === "web-tree-sitter" && layerOf(from) > 1) || to.includes("fixtures/");
  expect(lines(imports.filter(isForbidden))).toEqual([]);
});
