import { afterAll, describe, expect, test } from "vitest";
import { loadCorpus } from "../../../fixtures/corpus/index.ts";
import { makeMachine } from "../../../fixtures/machine.ts";
import { createPolicy } from "../index.ts";

const scripts = { push: "docker push shop", ship: "terraform apply" };
const machine = makeMachine({
  Makefile: "build:\n\tdocker push shop\ndeploy:\n\tterraform apply\ntest:\n\ttrue\n",
  justfile: "build:\n  docker push shop\ndeploy stage:\n  terraform apply\n",
  "Taskfile.yml": "tasks:\n  build:\n    cmds: [docker push shop]\n  deploy:\n    cmds: [terraform apply]\n",
  "web/package.json": JSON.stringify({ workspaces: ["app"], scripts }),
  "web/app/package.json": JSON.stringify({ name: "app", scripts }),
  "infra/main.tf": "",
});
afterAll(() => machine.remove());
const policy = await createPolicy(machine.options);

const stopsOf = (command, options?) =>
  policy.decide(command, options).effects.filter(({ verdict }) => verdict !== "allow");
const rulesFor = (command, options?) => stopsOf(command, options).flatMap(({ suggestion }) => suggestion ?? []);
const passes = (command, options) => policy.decide(command, options).verdict === "allow";

test.each([
  [
    "git push origin main",
    ["git push -f origin main", "git push origin main prod", "cd ../other; git push origin main"],
  ],
  ["python3 ~/tools/sync.py", ["python3 ~/tools/wipe.py", "python3 ~/tools/sync.py --delete"]],
  ["pnpm dlx cowsay hi", ["pnpm dlx other hi", "pnpm dlx --package other cowsay hi"]],
  ["npx -y cowsay", ["npx -y other", "npx -y -p other cowsay"]],
  ["uv run --with httpx ~/a.py", ["uv run --with httpx ~/b.py"]],
  ["sudo apt-get update", ["sudo apt-get purge git", "sudo reboot"]],
  ["ssh web1 'systemctl restart app'", ["ssh web1 reboot", "echo x | ssh web1 'systemctl restart app'"]],
  ["kubectl exec web -- rm -r /cache", ["kubectl exec web -- rm -r /data", "kubectl exec web -- rm -r /cache /data"]],
  ["rails db:migrate", ["rails db:migrate db:drop", "RAILS_ENV=production rails db:migrate"]],
  ["RAILS_ENV=staging rails db:migrate", ["RAILS_ENV=production rails db:migrate"]],
  ["cd infra && terraform apply", ["terraform apply", "cd infra && terraform apply -destroy"]],
  [`psql -h db -c "delete from a where b = '*'"`, [`psql -h db -c "delete from a where b = '' or ''=''"`]],
  ["curl -X POST https://example.com/a", ["curl -X DELETE https://example.com/a"]],
  ["npm run deploy", ["netlify sites:delete", "netlify deploy --prod --site other"]],
  ["../other/ship.sh", ["cd src && ../../../other/ship.sh", "../other/ship.sh --force"]],
  ["for n in a b; do npm unpublish $n; done", ["npm unpublish c"]],
  ["cd missing && ls; npm publish", ["cd infra && npm publish"]],
  ["frob", ["frob destroy --yes"]],
  ["chmod 700 ~", ["echo x > ~/.bashrc"]],
  ["echo x > ~/notes/a", ["echo x > ~/notes/b", "rm ~/notes/a"]],
  ["echo x > ~/notes/'[id] (1).md'", ["echo x > ~/notes/'i (1).md'"]],
  ["sh scripts/purge.sh", ["rm -rf ~/other"]],
])("the rules for %s let it through, and not %j", (command, siblings) => {
  const rules = rulesFor(command);
  expect([passes(command, {}), passes(command, { rules })]).toEqual([false, true]);
  expect(siblings.filter((sibling) => passes(sibling, { rules }))).toEqual([]);
});

test.each([
  "sudo -i",
  "sudo -s",
  "sudo bash",
  "sudo su",
  "ssh web1",
  "env",
  "psql -h db",
  "fly ssh console",
  "kubectl exec -it web -- sh",
  "echo reboot | ssh web1",
  "echo 'drop table a' | psql -h db",
  "kubectl apply -f - < README.md",
  'ssh web1 "$(cat README.md)"',
  'sudo "$PROGRAM"',
  "kill $(pgrep node)",
  "cat ~/.ssh/id_ed25519",
  "rm -rf ~",
  "omx-policy trust",
])("no rule is suggested for %s", (command) => {
  expect(stopsOf(command)).not.toEqual([]);
  expect(rulesFor(command)).toEqual([]);
});

test("no rule is suggested for a cmdlet that works on what is piped to it", () => {
  const rulesOf = (command) => rulesFor(command, { shell: "powershell" });
  expect(rulesOf("Stop-Service Spooler")).toMatchObject([{ command: "Stop-Service Spooler" }]);
  expect(rulesOf("Get-Service | Stop-Service")).toEqual([]);
});

test("a value from the environment is not written into a rule", () => {
  const options = { env: { ...machine.options.env, NOTE: "swordfish" } };
  const rulesOf = (command) => rulesFor(command, options);
  expect(rulesOf('curl -d "$NOTE" https://example.com')).toEqual([{ verdict: "allow", host: "example.com" }]);
  expect(rulesOf('A="$NOTE" terraform apply')).toEqual([]);
  expect(rulesOf('ssh web1 rm "$NOTE"')).toEqual([]);
});

describe("over the labelled corpus", async () => {
  const stopped = (await loadCorpus())
    .filter(({ label }) => label === "doubtful" || label === "asks" || label === "never")
    .map((fixture) => ({ ...fixture, stops: stopsOf(fixture.command, fixture.options) }));
  const offered = stopped
    .map((fixture) => ({ ...fixture, rules: fixture.stops.flatMap(({ suggestion }) => suggestion ?? []) }))
    .filter(({ rules }) => rules.length > 0);

  test("each suggestion lifts the effect that it was made for", { timeout: 120_000 }, () => {
    expect(offered.length).toBeGreaterThan(200);
    const failed = offered.filter(({ command, options, rules }) =>
      stopsOf(command, { ...options, rules }).some(({ suggestion }) => suggestion),
    );
    expect(failed.map(({ command }) => command)).toEqual([]);
  });

  test("no suggestion lifts a command that needs other rules", { timeout: 120_000 }, () => {
    const opened = offered.flatMap(({ command, rules }) => {
      const programs = new Set(stopsOf(command).map(({ program }) => program));
      const texts = rules.map((rule) => JSON.stringify(rule));
      const paths = rules.flatMap((rule) => rule.read ?? rule.write ?? rule.delete ?? []);
      // A rule for a path or host is rightly about any command that goes there.
      const isMeant = ({ suggestion, path, reason }) =>
        texts.includes(JSON.stringify(suggestion)) ||
        paths.some((own) => path?.replaceAll("\\", "/").startsWith(own.replaceAll("\\", ""))) ||
        rules.some(({ host }) => host && reason.includes(host));
      return stopped
        .filter(({ stops }) => stops.some(({ program }) => programs.has(program)) && !stops.every(isMeant))
        .filter((other) => other.command !== command && passes(other.command, { ...other.options, rules }))
        .map((other) => `${command}  opens  ${other.command}`);
    });
    expect(opened).toEqual([]);
  });
});

test.each([
  ["rails db:migrate", "rails db:migrate test VERSION=3", "rails db:migrate db:drop"],
  ["bundle exec rails db:migrate", "bundle exec rails db:migrate", "bundle exec rails db:migrate db:drop"],
  ["rails db:migrate*", "rails db:migrate db:migrate:redo", "rails db:migrate db:drop"],
  ["rake db:migrate", "rake db:migrate spec", "rake db:migrate db:drop"],
  ["rake db:migrate", "rake db:migrate --trace", "rake db:migrate deploy"],
  ["make build", "make build test -j4", "make build deploy"],
  ["ssh web1 make build", "ssh web1 make build", "ssh web1 make build deploy"],
  ["make -C infra install", "make -C infra install", "make -C infra install deploy"],
  ["gradle :a:publish", "gradle :a:publish test", "gradle :a:publish :b:publish"],
  ["sbt a/publish", "sbt a/publish test", "sbt a/publish b/publish"],
  ["just build", "just build", "just build deploy prod"],
  ["task build", "task build", "task build deploy"],
  ["run-s push", "cd web && run-s push", "cd web && run-s push ship"],
  ["turbo run push", "cd web && turbo run push", "cd web && turbo run push ship"],
  ["nx run-many -t build", "nx run-many -t build test", "nx run-many -t build deploy"],
])("an allow for %s covers %s, but not %s", (command, covered, other) => {
  const rules = [{ verdict: "allow", command }];
  expect([passes(covered, { rules }), passes(other, { rules })]).toEqual([true, false]);
});

test.each([
  ["make", "make build deploy"],
  ["make build deploy", "make build deploy"],
  ["just deploy", "just deploy prod"],
  ["git push origin", "git push origin main"],
])("an allow for %s covers all of %s", (command, covered) => {
  expect([passes(covered, {}), passes(covered, { rules: [{ verdict: "allow", command }] })]).toEqual([false, true]);
});
