import type { Cases } from "../core/index.ts";

const MONOREPO = {
  "pnpm-workspace.yaml": "packages:\r\n  - 'apps/*'\r\n",
  "apps/web/package.json": JSON.stringify({ name: "web", scripts: { wipe: "rm -r out" } }),
};

export const cases: Cases = {
  "pnpm install --frozen-lockfile --ignore-scripts --store-dir .store": ["install", "edit -r .store"],
  "pnpm add -g tsx": ["change-machine"],
  "pnpm test": ["verify"],
  "pnpm t": ["verify"],
  "pnpm -C src clean": ["delete -r dist"],
  "pnpm run '/^cle/'": ["delete -r dist"],
  "pnpm tsc --noEmit": ["verify"],
  "pnpm --filter web wipe": { files: MONOREPO, effects: ["delete -r apps/web/out"] },
  "pnpm -r run wipe": { files: MONOREPO, effects: ["delete -r apps/web/out"] },
  "pnpm -F web exec rm a": { files: MONOREPO, effects: ["delete apps/web/a"] },
  "pnpm exec -c 'rm a'": ["delete a"],
  "pnpm dlx --package=eslint eslint": ["run-package", "verify"],
  "pnpx -c eslint": ["run-package", "verify"],
  "pnpm publish --dry-run": ["run"],
  "pnpm config set --location project a b": ["edit .npmrc"],
  "pnpm deploy out": ["install", "edit -r out"],
  "pnpm add zod --node-linker=hoisted --pnpmfile hooks.cjs --state-dir ~/notes": ["install", "edit -r ~/notes"],
  "pnpm dedupe --check": ["fetch"],
  "pnpm recursive publish": ["change-remote"],
};
