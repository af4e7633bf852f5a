import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "deno run -A src/main.ts": ["run"],
  "deno run https://example.com/a.ts": ["run-download"],
  "deno run jsr:@std/http": ["run-package"],
  "deno eval 'import(\"./src/main.ts\")'": ["run"],
  "deno task --cwd . wipe": { files: { "deno.json": '{"tasks":{"wipe":{"command":"rm a"}}}' }, effects: ["delete a"] },
  "deno test --allow-net": ["verify"],
  "deno test --watch --junit-path r.xml": ["run", "write r.xml"],
  "deno lint --fix": ["edit -r ."],
  "deno lint --rules": [],
  "deno fmt --check": ["verify"],
  "deno fmt src": ["edit -r src"],
  "deno install -g --root bin jsr:@std/http": ["change-machine", "edit -r bin"],
  "deno bundle -o a.js --outdir out src/main.ts": ["run", "write a.js", "edit -r out"],
  "deno outdated --update": ["install"],
  "deno publish --dry-run": ["run"],
  "deno doc --html --output=/etc mod.ts": ["edit -r /etc"],
};
