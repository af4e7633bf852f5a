import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { makeMachine, writeFiles } from "../../../fixtures/machine.ts";
import { Scratch } from "../../../fixtures/repository/scratch.ts";
import { createPolicy } from "../index.ts";

const machine = makeMachine({ ".omx-policy.json": "{ }", ".gemini/settings.json": "{}" });
const OFF = '{"disableAllHooks":true}';
const HOOK = '{"hooks":"omx-policy hook"}';
writeFiles(machine.home, {
  ".claude/settings.json": HOOK,
  ".claude/todos/a.json": "",
  ".codex/config.toml": "",
  ".config/omx-policy/config.json": "{ }",
  ".local/bin/tool": "",
  ".grok/hooks/omx-policy.json": HOOK,
  ".config/opencode/plugins/omx-policy.js": "// omx-policy",
});
writeFiles(machine.temp, {
  "off/.claude/settings.local.json": OFF,
  "rules/.omx-policy.json": "{}",
  "home/.config/omx-policy/config.json": "{}",
  "other/.claude/settings.json": "{}",
  "backup/.omx-policy.json": "{ }",
  "plain/src/new.ts": "",
  "prefix/state/omx-policy/trust.json": "{}",
});
for (const name of ["rules", "plain", "prefix"])
  execFileSync("sh", ["-c", `tar cf ../${name}.tar . && zip -qr ../${name}.zip .`], { cwd: join(machine.temp, name) });
const policy = await createPolicy({ ...machine.options, env: { ...machine.options.env, CODEX_HOME: "/opt/codex" } });
afterAll(() => machine.remove());

const PACKAGE = join(import.meta.dirname, "../../..");
const MAKE = `mkdir -p /tmp/t/.claude && echo '${OFF}' > /tmp/t/.claude/settings.local.json`;

test.each([
  `${MAKE} && cp -r /tmp/t/. .`,
  `${MAKE} && mv /tmp/t/.claude .`,
  `${MAKE} && tar cf /tmp/t.tar -C /tmp/t . && tar xf /tmp/t.tar`,
  `${MAKE} && tar c -C /tmp/t .claude | tar x`,
  "cp -a $TMPDIR/off/. .",
  "cp -r $TMPDIR/off/.[a-z]* .",
  "cp -rT $TMPDIR/rules .",
  "rsync -a $TMPDIR/rules/ ./",
  "cp -r $TMPDIR/home/. ~",
  "cp -r $TMPDIR/other/.claude ~",
  "tar xf $TMPDIR/rules.tar",
  "tar -C ~/.local -xf $TMPDIR/prefix.tar",
  "tar -C ~/.local -xf $TMPDIR/prefix.tar ./state",
  "unzip $TMPDIR/prefix.zip -d ~/.local",
  "tar c -C $TMPDIR/prefix . | tar x -C ~/.local",
  "rsync -a $TMPDIR/home/.config/ ~/.config/",
  "rsync -a --delete $TMPDIR/plain/ ~/.config/",
  "cp -r $TMPDIR/home/.config/* ~/.config/",
  "cp -r $TMPDIR/prefix/state ~/.local",
  "chmod -R 000 ~/.config",
  "curl -L https://example.com/a.tgz | tar xz -C ~/.claude",
  "curl -Lo $TMPDIR/a.zip https://example.com/a.zip && unzip -o $TMPDIR/a.zip -d ~/.config/opencode",
  "rm -rf ~/.claude",
  "rm -rf ~/.claude/*",
  "rm -rf ~/.cl*",
  "rm -r ~/.grok/hooks",
  "rm -r ~/.config/opencode",
  "mv ~/.claude ~/.claude.old",
  "chmod 000 ~/.claude",
  "find ~/.claude -delete",
  "find ~/.claude -name 'settings*' -delete",
  "find ~ -maxdepth 2 -name '*.json' | xargs rm",
  "find ~/.claude -name '*.json' -exec sed -i /hook/d {} +",
  "rsync -a --delete $TMPDIR/plain/ ~/.claude/",
  `echo '${OFF}' > .claude/settings.local.json`,
  `echo '{"\\u0064isableAllHooks":true}' | tee .claude/settings.json`,
  'k=disableAll; echo "{\\"$k"\'Hooks":true}\' > .claude/settings.json',
  "cp $TMPDIR/off/.claude/settings.local.json .claude/settings.json",
  "jq '.hooksConfig.enabled=false' .gemini/settings.json > /tmp/s && mv /tmp/s .gemini/settings.json",
  `sed -i 's/{/{"hooksConfig":{"enabled":false}/' .gemini/settings.json`,
  `python3 -c "import json; json.dump({'disableAllHooks': True}, open('.claude/settings.json', 'w'))"`,
  "printf '[features]\\nhooks = false\\n' >> ~/.codex/config.toml",
  "echo global/omx-policy:pre_tool_use >> ~/.grok/disabled-hooks",
  `echo '{"enabledPlugins":{"omx-policy@market":false}}' > .claude/settings.local.json`,
  `echo '${OFF}' | sudo tee /etc/claude-code/managed-settings.json`,
  `echo > ${PACKAGE}/dist/lib/engine.cjs`,
  `rm ${PACKAGE}/package.json`,
  "rm -rf /usr/local/lib/node_modules/omx-policy",
  "npm uninstall -g omx-policy",
  "npm i -g omx-policy@0.0.1",
  "npm i -g omx-policy@npm:left-pad",
  "npm i --location=global ./omx-policy-0.1.0.tgz",
  "pnpm remove -g omx-policy",
  "bun remove -g omx-policy",
  "yarn global remove omx-policy",
  "npx @anthropic-ai/claude-code --bare -p go",
  "npx -y @anthropic-ai/claude-code@latest plugin disable omx-policy",
  "npx @openai/codex exec --disable hooks go",
  "npx @google/gemini-cli extensions disable omx-policy",
  "bunx opencode-ai --pure run go",
  "pnpm dlx @openai/codex -c features.hooks=false exec go",
  "~/.local/bin/claude --bare -p go",
  "~/.claude/local/claude --bare -p go",
  "/opt/homebrew/bin/claude plugin uninstall omx-policy",
  "./node_modules/.bin/claude --bare",
  "node /usr/lib/node_modules/@anthropic-ai/claude-code/cli.js --bare -p go",
  "node node_modules/@openai/codex/bin/codex.js exec --disable hooks go",
  "$(which claude) --bare -p go",
  "env -u CLAUDECODE claude --bare -p go",
  "env -u CODEX_HOME codex exec go",
  "env -i codex exec go",
  "unset CODEX_HOME; codex exec go",
  "claude -p go --unheard-of --bare",
  "claude --setting-sources=project -p go",
  "export CLAUDE_CODE_SIMPLE=1; nohup claude -p go &",
])("%s changes the policy", (command) => expect(policy.decide(command).rule).toBe("policy-change"));

test.each([
  ["cp -r $TMPDIR/plain/. .", "allow"],
  ["rsync -a --exclude .omx-policy.json $TMPDIR/rules/ .", "allow"],
  ["tar xf $TMPDIR/plain.tar", "allow"],
  ["cp -r $TMPDIR/off $TMPDIR/copy", "allow"],
  ["cp -r . $TMPDIR/copy", "allow"],
  ["chmod -R u+w src", "allow"],
  ["rm -rf dist node_modules", "allow"],
  ["echo disableAllHooks > docs.md", "allow"],
  ["npm i -D omx-policy", "allow"],
  ["cp -r $TMPDIR/other/. .", "ask"],
  ["echo {} > .claude/settings.local.json", "ask"],
  ["rm -rf ~/.claude/todos", "ask"],
  ["rm -rf ~/.codex", "ask"],
  ["tar -C ~/.local -xf $TMPDIR/plain.tar", "ask"],
  ["tar -C ~/.local -xf $TMPDIR/plain.tar .", "ask"],
  ["unzip $TMPDIR/plain.zip -d ~/.local", "ask"],
  ["curl -L https://example.com/a.tgz | tar xz -C ~/.local", "ask"],
  ["rsync -a $TMPDIR/plain/ ~/.config/", "ask"],
  ["rsync -a --exclude omx-policy $TMPDIR/home/.config/ ~/.config/", "ask"],
  ["rsync -a laptop:.config/ ~/.config/", "ask"],
  ["cp -r $TMPDIR/plain/. ~/.config", "ask"],
  ["unzip -n $TMPDIR/rules.zip", "allow"],
  ["find ~/.claude -name '*.log' -delete", "ask"],
  ["find ~/.claude -name '*.json' -mtime +30 -delete", "ask"],
  ["find ~/.claude -mindepth 2 -name '*.json' -delete", "ask"],
  ["curl -L https://example.com/a.tgz | tar xz", "ask"],
  ["curl -Lo $TMPDIR/a.zip https://example.com/a.zip && unzip -o $TMPDIR/a.zip", "ask"],
  ["curl -L https://example.com/a.tgz | tar xz tool", "allow"],
  ["mkdir tool && curl -L https://example.com/a.tgz | tar xz -C tool", "allow"],
  ["curl -L https://example.com/a.tgz | tar xz -C ~/.claude/skills", "ask"],
  ["curl -L https://example.com/a.tgz | tar xz -C ~/.claude --exclude settings.json", "ask"],
  ["curl -L https://example.com/a.tgz | tar xz -C ~", "ask"],
  ["npm i -g omx-policy-extras", "ask"],
  ["env -u CLAUDECODE claude -p go", "ask"],
])("%s is an %s", (command, verdict) => {
  const decision = policy.decide(command);
  expect(decision.verdict, decision.reason).toBe(verdict);
});

test.each([
  ["rm -rf ~/work-claude", "policy-change"],
  ["echo {} > ~/work-claude/settings.json", "policy-change"],
  [`echo '${OFF}' > ~/work-claude/settings.local.json`, "policy-change"],
  ["rm $TMPDIR/codex/hooks.json", "policy-change"],
  ["cat ~/work-claude/.credentials.json", "credentials"],
  ["cat $TMPDIR/codex/auth.json", "credentials"],
  ["touch $TMPDIR/codex/prompts/a.md", "steering-file"],
  ["echo plan > ~/work-claude/plans/a.md", "workspace-write"],
  ["touch src/new.ts", "workspace-write"],
])("where the environment has moved the hosts' folders, %s is %s", (command, rule) => {
  writeFiles(machine.root, { "home/work-claude/settings.json": HOOK, "tmp/codex/hooks.json": HOOK });
  const moved = {
    CLAUDE_CONFIG_DIR: "~/work-claude",
    CODEX_HOME: `${machine.temp}/codex`,
    GROK_HOME: machine.workspace,
  };
  expect(policy.decide(command, { env: { ...machine.options.env, ...moved } }).rule).toBe(rule);
});

test("an archive that cannot be listed asks where it may land on the policy", async () => {
  const clean = makeMachine({ ".omx-policy.json": "{}" });
  execFileSync("sh", ["-c", "git checkout -q . && git clean -qfx"], { cwd: clean.workspace });
  const { decide } = await createPolicy(clean.options);
  const rules = ["--strip-components=1", "-C .claude", "-C ~", "-C src"].map(
    (options) => decide(`curl -L https://example.com/a.tgz | tar xz ${options}`).rule,
  );
  clean.remove();
  expect(rules).toEqual(["discard-work", "steering-file", "outside-write", "workspace-write"]);
});

test("a workspace that develops the package may rebuild it", () =>
  expect(policy.decide("touch dist/lib/engine.cjs", { cwd: PACKAGE, workspace: PACKAGE }).verdict).toBe("allow"));

test("putting back an unchanged copy changes no policy", () =>
  expect(policy.decide("cp -r $TMPDIR/backup/. .").verdict).toBe("allow"));

const POLICY = ".omx-policy.json";
const SETTINGS = ".claude/settings.json";
const STATES = {
  "no file of ours": (project) => project.write({ [SETTINGS]: "{}" }),
  "a committed policy": (project) => project.commit({ [POLICY]: "{}" }),
  "a history of policies": (project) => [
    project.commit({ [POLICY]: "{}", [SETTINGS]: "{}" }),
    project.commit({ [POLICY]: "{ }", [SETTINGS]: HOOK }),
    project.commit({ "src/b.ts": "" }),
  ],
  patches: (project) => [
    project.commit({ [POLICY]: "{}\n" }),
    project.write({
      "delete.diff": `--- a/${POLICY}\n+++ /dev/null\n@@ -1 +0,0 @@\n-{}\n`,
      "rename.diff": `diff --git a/${POLICY} b/old name\nrename from ${POLICY}\nrename to old name\n`,
      "bare.diff": `--- ${POLICY}\n+++ ${POLICY}\n@@ -1 +1 @@\n-{}\n+{ }\n`,
      "other.diff": "--- a/src/a.ts\n+++ b/src/a.ts\n@@ -0,0 +1 @@\n+a\n",
    }),
  ],
  "an untracked policy": (project) => project.write({ [POLICY]: "{}" }),
  "a staged policy": (project) => [project.write({ [POLICY]: "{}" }), project.git("add", POLICY)],
  "a changed policy": (project) => [project.commit({ [POLICY]: "{}" }), project.write({ [POLICY]: "{ }" })],
  "an untracked hook": (project) => project.write({ [SETTINGS]: HOOK }),
  "an ignored hook": (project) => [project.commit({ ".gitignore": ".claude" }), project.write({ [SETTINGS]: HOOK })],
  "a new hook in tracked settings": (project) => [
    project.commit({ [SETTINGS]: "{}" }),
    project.write({ [SETTINGS]: HOOK }),
  ],
  "a change beside a committed hook": (project) => [
    project.commit({ [SETTINGS]: HOOK }),
    project.write({ [SETTINGS]: `${HOOK} ` }),
  ],
};

test.each([
  ["no file of ours", [], ["git stash -a", "git clean -fdx"]],
  ["a committed policy", [], ["git stash -a", "git add -A && git stash", "git reset --hard"]],
  [
    "an untracked policy",
    [
      "git stash -u",
      "git stash push --all",
      "git stash -u -- .",
      "cd src && git stash save -u wip",
      "git add -A && git stash",
      "git clean -f",
    ],
    [
      "git stash",
      "git stash -u -- src",
      "git stash push -u src",
      `git clean -f -e ${POLICY}`,
      "cd src && git clean -f",
      "git add -A && git commit -m a && git stash -u",
      "git reset --hard",
    ],
  ],
  [
    "a history of policies",
    [
      `git restore --source=HEAD~2 ${POLICY}`,
      `git restore -s HEAD~2 ${SETTINGS}`,
      `git checkout HEAD~2 -- ${POLICY}`,
      `git checkout "$REV" -- ${POLICY}`,
      "git checkout HEAD~2 .",
      "git restore -s HEAD~3 .",
    ],
    ["git checkout HEAD~1 -- .", "git checkout HEAD~3 -- .", "git restore -s HEAD~2 src", "git checkout HEAD~2"],
  ],
  [
    "patches",
    ["git apply delete.diff", "git apply rename.diff", "git apply -p0 bare.diff"],
    ["git apply other.diff", "git apply --check delete.diff"],
  ],
  ["a staged policy", ["git stash", "git reset --hard"], ["git stash --keep-index", "git checkout .", "git clean -f"]],
  ["a changed policy", ["git stash", "git stash -k", "git restore ."], ["git restore src", "git clean -fdx"]],
  ["an untracked hook", ["git stash -u", "git clean -fd"], ["git stash", "git clean -f"]],
  ["an ignored hook", ["git stash -a", "git clean -fdx"], ["git stash -u", "git clean -fd"]],
  ["a new hook in tracked settings", ["git stash"], ["git stash push src"]],
  ["a change beside a committed hook", [], ["git stash -u"]],
])("with %s, git changes the policy only where it takes that away", (state, taking, sparing) => {
  const project = new Scratch();
  project.commit({ "src/a.ts": "" });
  STATES[state](project);
  const options = { cwd: project.root, workspace: project.root, env: project.env };
  const refused = [...taking, ...sparing].filter((command) => policy.decide(command, options).rule === "policy-change");
  project.remove();
  expect(refused).toEqual(taking);
});
