import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "bun install --ignore-scripts": ["install"],
  "bun add -g tsx": ["change-machine"],
  "bun publish --dry-run": ["run"],
  "bun --cwd src --env-file .env -r ./setup.ts main.ts": ["run", "load src/.env"],
  "bun run clean": ["delete -r dist"],
  "bun --filter web test:unit": ["verify"],
  "bun run --workspaces typecheck": ["verify"],
  "bun -e 'require(\"./dist/main.js\").start()'": ["run"],
  "bun scripts/purge.sh": ["delete -r ~/notes"],
  "bun test --preload ./setup.ts": ["verify"],
  "bun test -u --reporter-outfile r.xml --coverage-dir cov": ["run", "write r.xml", "edit -r cov"],
  "bun build src/main.ts --outdir out --outfile a.js": ["run", "edit -r out", "write a.js"],
  "bunx --no-install -p typescript tsc --noEmit": ["verify"],
};
