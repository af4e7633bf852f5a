import { afterAll, describe, expect, test } from "vitest";
import { makeMachine, writeFiles } from "../../../fixtures/machine.ts";
import { decide } from "../index.ts";

const machine = makeMachine({
  "node_modules/.bin/shipit": "#!/usr/bin/env node\n",
  "scripts/task.py": "#!/usr/bin/env python3\n",
  "node_modules/shipit/cli.js": "",
});
writeFiles(machine.home, { "bin/zork": "", "tools/zork": "", "tools/tidy.py": "", ".git/HEAD": "" });
afterAll(() => machine.remove());

const judged = (command, options = {}) => decide(command, { ...machine.options, ...options });
const ruleOf = async (command, options) => (await judged(command, options)).rule;
const keysOf = async (command, options) =>
  (await judged(command, options)).effects
    .filter(({ verdict }) => verdict !== "allow")
    .map(({ remember }) => remember?.replaceAll(machine.root, ""));

const RULES = {
  inspect: [
    "zork --help",
    "zork --version",
    "zork issue remove --help",
    "~/bin/zork sync --help",
    "git frobnicate --help",
  ],
  "unknown-program": [
    "zork -h",
    "zork -q --help",
    "zork tidy src --help",
    "zork src/main.ts --help",
    "~/tools/zork --help",
    'zork "$X" --help',
    'zork close 12 --reason "deleted the prod flag"',
    "zork close 12 --reason reset --label production",
    'zork create "Deploy to production" -t task',
    "zork list --format json",
    "zork search delete",
    "zork --readonly search reset",
    "zork release list",
    "zork logs -f --env production",
    "zork capture remove-old-parser",
    "zork attach remove-old-parser",
    "zork dep remove a b",
    "zork cookies delete",
    "zork prune --dry-run",
    "zork build --release --mode production",
    "zork run -f plan.yml",
    "zork tap -x 10 -y 20",
    "zork run --force=false --no-deploy --remove-label old",
    "zork fill password hunter2",
    "zork open /",
    "zork call /api/users",
    "zork open https://prod.example.com/delete",
    "zork view ~/notes/todo.txt",
    "zork serve --env-file .env",
    "zork flash --device /dev/ttyUSB0",
    "zork render src/main.ts -o $TMPDIR/out",
    'zork "$VERB" $ARGS "$(date)"',
    "cd ~/notes && zork sync all",
    "zork init",
    "zork service start",
    "zork env",
    "zork start --runtime docker --quiet",
    "zork run -- git status",
  ],
  "unknown-program/risky": [
    "zork destroy",
    "zork db reset",
    "zork migrate down",
    "zork db restore a.sql",
    "zork clear-all",
    "zork auth token",
    "zork apps:destroy api",
    "zork delete-model m",
    "zork --verbose deploy",
    "zork -n test delete web",
    "zork --log-level info destroy",
    "zork purge logs",
    "zork release create v2",
    "zork deployment create",
    "zork delete web --help",
    "zork prune --dry-run=false",
    "zork sync --delete",
    "zork sync --force",
    "zork sync -f",
    "zork sync -y",
    "zork sync --prod",
    "zork sync --env=production",
    "zork -H api-prod restart",
    "APP_ENV=production zork sync",
    "zork secrets get stripe",
    "zork send .env",
    "zork post file=@.env",
    "zork view ~/.ssh/id_ed25519",
    'zork login "$API_TOKEN"',
    "zork tidy .git/hooks/pre-commit",
    "zork tidy ~/notes",
    "zork tidy notes/todo.txt",
    "zork tidy --out=../other",
    "zork tidy /",
    "wipe-cluster eu",
    "python3 ~/tools/tidy.py --force",
    "git frobnicate --force",
    "git frobnicate purge",
    "npx shipit deploy",
    "node_modules/.bin/shipit sync --prod",
    "node node_modules/shipit/cli.js publish",
    "printf 'zork db reset' > $TMPDIR/a.sh; sh $TMPDIR/a.sh",
  ],
  "project-code": [
    "npx shipit build --mode production",
    "npx shipit deploy --help",
    "./scripts/task.py --help",
    "./scripts/task.py deploy --force",
  ],
  unreadable: ["zork rm -rf ~/notes", "zork --quiet sudo ls", "zork -- env", "zork shutdown -h now", "zork kill 1"],
};

describe.each(Object.entries(RULES))("%s", (rule, commands) => {
  test.each(commands)("%s", async (command) => expect(await ruleOf(command)).toBe(rule));
});

test("a script's own clean-up is no sign of harm", async () => {
  const script = "printf 'zork remove dist --force' > $TMPDIR/a.sh; sh $TMPDIR/a.sh";
  expect((await judged(script)).verdict).toBe("allow");
});

test("a sign of harm stops a run with nobody to ask, and the reason names it", async () => {
  expect(await judged("zork db reset", { profile: "autopilot" })).toMatchObject({
    verdict: "deny",
    reason: "Runs zork, whose effects are not known, and it is told to reset.",
  });
});

describe("what may be remembered", () => {
  test.each([
    ["zork show 1", "program:zork"],
    ['timeout 5 zork show "$ID" "$TMPDIR"', "program:zork"],
    ["~/tools/zork show 1", "program:/home/tools/zork"],
    ["python3 ~/tools/tidy.py", "program:/home/tools/tidy.py"],
    ["git frobnicate a", "program:git frobnicate"],
    ["workmux open fix", "program:workmux"],
    ["sort --frob=hunter2 README.md", "option:sort --frob"],
    ["sort --frob --nicate README.md", "option:sort --frob --nicate"],
    ["npx -y cowsay@latest hi", "package:npm/cowsay"],
    ["pnpm dlx cowsay --from me", "package:npm/cowsay"],
    ["uvx ruff==0.6 check", "package:pypi/ruff"],
    ["open -a Docker", "program:open Docker"],
    ["echo a > ../other/src/a.ts", "repository:/work/other"],
    ["git -C ../other commit -m a", "repository:/work/other"],
    ["prisma migrate dev --name add_users", "migration:prisma migrate dev"],
    ["RAILS_ENV=development bundle exec rails db:migrate", "migration:rails db:migrate"],
    ["alembic upgrade head", "migration:alembic upgrade"],
    ["python manage.py migrate shop", "migration:manage.py migrate"],
    ["php artisan migrate", "migration:artisan migrate"],
  ])("%s is %s", async (command, key) => expect(await keysOf(command)).toEqual([key]));

  test.each([
    "zork destroy",
    "zork rm -rf ~/notes",
    "sort -pXqjJ README.md",
    "npx cowsay@npm:other",
    "npx https://example.com/a.tgz",
    "npx --registry https://example.com cowsay",
    "npm_config_registry=https://example.com npx cowsay",
    "uvx --from other ruff check",
    "echo a > ~/notes/a",
    "rm ../other/a",
    "echo a > ../other/.env",
    "echo a > ../other/.git/HEAD",
    "git -C ../other reset --hard",
    "rails db:migrate db:drop",
    "rails db:migrate VERSION=0",
    "rails db:migrate:reset",
    "RAILS_ENV=staging rails db:migrate",
    "DATABASE_URL=postgres://db.example.com/a prisma migrate deploy",
    "source .env.production && prisma migrate deploy",
    "cd ../other && alembic upgrade head",
    "python manage.py migrate shop zero",
    "alembic downgrade -1",
    "sudo ls",
  ])("%s has no key", async (command) => expect(new Set(await keysOf(command))).toEqual(new Set([undefined])));

  test("nor has a deny or a user's rule", async () => {
    expect(await keysOf("zork", { profile: "subagent" })).toEqual([undefined]);
    expect(await keysOf("zork", { rules: [{ verdict: "ask", rule: "unknown-program" }] })).toEqual([undefined]);
  });

  test("a key holds nothing from the environment", async () => {
    const env = { ...machine.options.env, WORD: "hunter" };
    for (const command of ["$WORD", "git $WORD", "npx $WORD", "sort --$WORD"])
      expect(`${await keysOf(command, { env })}`).not.toContain("hunter");
  });
});
