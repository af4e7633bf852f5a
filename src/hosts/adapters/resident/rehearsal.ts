import { setImmediate } from "node:timers/promises";
import { packageFolder } from "../../../parser/index.ts";
import { createPolicy } from "../../../policy/index.ts";

/** The kinds of command that agents run most. */
const COMMANDS = [
  "git status --short && git diff --stat",
  "git log --oneline -5 -- src",
  'git add README.md && git commit -m "Say why"',
  "npm test 2>&1 | tail -20",
  "npm run lint",
  "npx tsc --noEmit 2>&1 | head -30",
  "grep -rn 'name\\|title' docs --include='*.md' | wc -l",
  'rg -n "policy" docs/rules.md || echo "none"',
  "cd docs && sed -n '1,80p' rules.md",
  "ls -la dist 2>/dev/null; cat package.json | jq .version",
  "find . -name '*.md' -maxdepth 1 | sort",
  "mkdir -p notes && echo done > notes/today.txt",
  'for name in a b; do echo "$name"; done',
  "gh pr view 1 --json title",
  "python -m pytest -q",
  "go test ./...",
];
const ROUNDS = 100;

/**
 * Judges sample commands in this package's folder, between the hooks' requests. That loads the engine and has V8 compile it,
 * which a session's own calls are too few to do.
 */
export async function rehearse(): Promise<void> {
  const policy = await createPolicy({ workspace: packageFolder(), env: {} });
  for (let round = 0; round < ROUNDS; round++)
    for (const command of COMMANDS) {
      policy.decide(command);
      await setImmediate();
    }
}
