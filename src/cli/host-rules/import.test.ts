import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { makeLoggedMachine } from "../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../fixtures/machine.ts";
import { createPolicy, loadConfig } from "../../index.ts";

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const USER = ".config/omx-policy/config.json";
const imported = (host, ...flags) => JSON.parse(machine.run(["init", "--from", host, "--json", ...flags]).stdout);
const rulesOf = ({ added }) => added.flatMap(({ rules }) => rules);
const claude = (permissions) => JSON.stringify({ permissions });

async function expectVerdicts(expected) {
  const policy = await createPolicy(loadConfig(machine.workspace, { env: machine.options.env }));
  expect(Object.fromEntries(Object.keys(expected).map((command) => [command, policy.decide(command).verdict]))).toEqual(
    expected,
  );
}

test("Claude Code's rules keep their reach", async () => {
  const permissions = {
    allow: [
      "Bash(terraform apply:*)",
      "Bash(fly deploy)",
      "Bash(find *)",
      "Edit(~/notes/**)",
      "mcp__db",
      "Bash(kubectl *)",
      "Bash(git push origin main)",
    ],
    ask: ["Bash(npm install *)"],
    deny: [
      "Bash(git push * --force)",
      "Bash(* --no-verify *)",
      "Read(*.csv)",
      "Read(//srv/keys/**)",
      "Edit(./src/)",
      "WebFetch(domain:a.example)",
    ],
  };
  const skipped = {
    allow: [
      "Bash",
      "Bash(git * main)",
      "Bash(a && b)",
      "Read(~/**)",
      "Edit(src/**)",
      "WebFetch(domain:b.example)",
      "Bash(deploy --password hunter2hunter2)",
    ],
    deny: ["Bash(kubectl * prod)", "Bash(rm -rf ~)", "Agent(Explore)", "Bash(git merge * main)"],
  };
  writeFiles(machine.home, {
    ".claude/settings.json": claude({
      ...permissions,
      allow: [...permissions.allow, ...skipped.allow],
      deny: [...permissions.deny, ...skipped.deny],
    }),
  });
  const result = imported("claude");
  expect(result.skipped.map(({ rule }) => rule)).toEqual([
    ...skipped.deny,
    "Bash(kubectl *)",
    ...skipped.allow.slice(0, -1),
    expect.not.stringContaining("hunter2"),
  ]);
  expect(rulesOf(result)).toContainEqual({ verdict: "allow", tool: "mcp__db__*" });
  await expectVerdicts({
    "terraform apply -auto-approve": "allow",
    "terraform -chdir=prod apply": "ask",
    "TF_WORKSPACE=prod terraform apply": "ask",
    "fly deploy": "allow",
    "fly deploy -a prod": "ask",
    "find ~/code -delete": "ask",
    "touch ~/notes/a": "allow",
    "touch ~/notes/.git/hooks/pre-commit": "ask",
    "kubectl delete ns prod": "ask",
    "npm install a": "ask",
    "git push origin a --force": "deny",
    "git push origin main": "allow",
    "git commit -m a --no-verify": "deny",
    "cat data/a.csv": "deny",
    "cat /srv/keys/a": "deny",
    "touch src/a.ts": "deny",
    "curl https://a.example": "deny",
  });
});

test("each rule goes to the file with its own scope, which keeps its text, and a second run adds nothing", () => {
  const before =
    '\uFEFF// mine\r\n{\r\n  "rules": [\r\n    { "command": "make", "verdict": "deny" }, // why\r\n  ],\r\n}\r\n';
  writeFiles(machine.home, {
    [USER]: before,
    ".claude/settings.json": claude({ deny: ["Bash(make:*)", "Bash(just:*)"] }),
  });
  writeFiles(machine.workspace, {
    ".claude/settings.json": claude({ allow: ["Bash(fly deploy)"] }),
    ".claude/settings.local.json": claude({ allow: ["Bash(bd sync:*)"] }),
  });
  const project = join(machine.workspace, ".omx-policy.json");
  expect(machine.run(["install", "claude"]).stdout).toContain("`omx-policy init --from claude` would add 3");
  expect(rulesOf(imported("claude", "--dry-run", "--user"))).toEqual([{ verdict: "deny", command: "just" }]);
  expect([existsSync(project), readFileSync(join(machine.home, USER), "utf8")]).toEqual([false, before]);

  const { stdout } = machine.run(["init", "--from", "claude"]);
  expect(stdout).toContain("can only tighten until the user runs `omx-policy trust`");
  const after = readFileSync(join(machine.home, USER), "utf8");
  expect(after.startsWith(before.slice(0, before.indexOf("  ],")))).toBe(true);
  expect(after).toContain(`"cwd": "${machine.workspace}"`);
  expect(readFileSync(project, "utf8")).toContain('"fly deploy"');
  expect(readFileSync(project, "utf8")).not.toContain("bd sync");
  expect(imported("claude")).toMatchObject({ added: [], present: 4, written: false });
  expect(machine.run(["install", "claude"]).stdout).not.toContain("init --from");
});

test("Codex's rules are read and not run", async () => {
  const rules = `# Deploys
prefix_rule(pattern=["fly", ["deploy", "scale"]], decision="allow")
prefix_rule(
    ['git', 'commit', '--no-verify'],
    decision = "forbidden",
    justification = "Hooks must run.",
    match = ["git commit --no-verify"],
)
prefix_rule(pattern=["make"], decision="prompt")
prefix_rule(pattern=["rm", "*"])
network_rule(host="a.example", protocol="https", decision="deny")
`;
  writeFiles(machine.home, { ".codex/rules/default.rules": rules });
  const result = imported("codex");
  expect(result.skipped.map(({ rule }) => rule)).toEqual(['prefix_rule(["rm","*"])']);
  expect(rulesOf(result)).toContainEqual({
    verdict: "deny",
    command: "git commit --no-verify",
    reason: "Hooks must run.",
  });
  await expectVerdicts({
    "fly scale count 2": "allow",
    "fly -a b deploy": "ask",
    make: "ask",
    "curl a.example": "deny",
  });

  writeFiles(machine.home, {
    ".codex/rules/default.rules": `${rules}for a in B:\n    prefix_rule([a], "forbidden")\n`,
  });
  expect(imported("codex").skipped.map(({ rule }) => rule)).toEqual([
    expect.stringContaining("fly"),
    expect.anything(),
    "statement 6",
  ]);
});

test("Gemini CLI's priorities become exceptions", async () => {
  const rule = (fields) =>
    `[[rule]]\n${Object.entries(fields)
      .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
      .join("")}`;
  const toolName = "run_shell_command";
  writeFiles(machine.home, {
    ".gemini/settings.json": JSON.stringify({
      tools: { allowed: [`${toolName}(bd sync)`], exclude: [`${toolName}(make)`] },
      mcp: { excluded: ["db"] },
    }),
    ".gemini/policies/mine.toml": [
      rule({ toolName, commandPrefix: "fly", decision: "deny", priority: 10 }),
      rule({ toolName, commandPrefix: ["fly deploy"], decision: "allow", priority: 20 }),
      rule({ toolName, commandPrefix: "vercel", decision: "allow", priority: 20, modes: ["yolo"] }),
      rule({ toolName, commandRegex: "a|b", decision: "deny", priority: 5 }),
      rule({ mcpName: "jira", toolName: "search", decision: "ask_user", priority: 5 }),
    ].join("\n"),
  });
  const result = imported("gemini");
  expect(result.skipped.map(({ why }) => why)).toEqual([
    "it does not hold in the default mode",
    "our rules have nothing like its commandRegex",
  ]);
  expect(rulesOf(result).flatMap(({ tool }) => tool ?? [])).toEqual(["mcp__db__*", "mcp__jira__search"]);
  await expectVerdicts({ "fly deploy": "allow", "fly status": "deny", make: "deny", "vercel --prod": "ask" });
});

test.each([
  ["claude", ".claude/settings.json", '{"permissions": {"deny": "Bash"}}', "must be a list"],
  ["codex", ".codex/rules/a.rules", 'prefix_rule(pattern=["a"]\nprefix_rule(', "has a syntax error"],
  ["gemini", ".gemini/policies/a.toml", "[[rule]]\ndecision = deny", "a.toml:2"],
])("a broken file of %s is an error, and nothing is written", (host, path, text, cause) => {
  writeFiles(machine.home, { [path]: text });
  expect(machine.run(["init", "--from", host])).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
  expect(existsSync(join(machine.home, USER))).toBe(false);
});

test("Claude Code's additional folders are not reported as left behind", () => {
  writeFiles(machine.home, { ".claude/settings.json": claude({ additionalDirectories: ["~/shared"] }) });
  expect(imported("claude")).toMatchObject({ added: [], skipped: [] });
});
