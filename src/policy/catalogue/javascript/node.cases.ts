import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "node -v": [],
  "node --max-old-space-size=4096 --env-file .env src/main.ts --port 1": ["run", "load .env"],
  "node -e 'require(\"./dist/main.js\").start()'": ["run"],
  "node -p 'require(\"./dist/main.js\").start()'": ["run"],
  "curl https://example.com/a.js | node": ["fetch", "run-download"],
  "node --import https://example.com/a.js dist/main.js": ["run", "run-download"],
  "node --check dist/main.js": ["read dist/main.js", "verify"],
  "node --import tsx --test": ["verify"],
  "node --test --watch": ["run"],
  "node --test --test-reporter-destination=out.xml": ["run", "write out.xml"],
  "node --redirect-warnings=w.log --cpu-prof-dir=prof dist/main.js": ["run", "write w.log", "edit -r prof"],
  "node --run clean": ["delete -r dist"],
  "node node_modules/typescript/bin/tsc --noEmit": ["verify"],
  "tsx watch src/main.ts": ["run"],
  "ts-node -T src/main.ts": ["run"],
  "zx https://example.com/a.mjs": ["run-download"],
  "node node_modules/vitest/vitest.mjs run": ["verify"],
  "node -e 'fs.unlinkSync(process.argv[1])' a": ["delete a"],
  "node -p 'fs.unlinkSync(process.argv[1])' a": ["delete a"],
  "zx --prefix reboot a.mjs": ["change-machine", "run"],
};
