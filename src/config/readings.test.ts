import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { makeMachine, writeFiles } from "../../fixtures/machine.ts";
import { decide } from "../policy/index.ts";
import { idleSettings, readConfig } from "./index.ts";

const machine = makeMachine();
writeFiles(machine.home, { "code/a/file": "", "code/.hidden/file": "" });
symlinkSync(join(machine.home, "notes"), join(machine.home, "code/link"));
afterAll(() => machine.remove());

function configured(settings) {
  writeFiles(machine.home, { ".config/omx-policy/config.json": JSON.stringify(settings, null, 1) });
  return readConfig(machine.options);
}
const deny = (rule) => ({ rules: [{ verdict: "deny", ...rule }] });
const allow = (rule) => ({ rules: [{ verdict: "allow", ...rule }] });

test.each([
  [deny({ command: "git commit:*" }), "git commit -m x", "deny"],
  [deny({ command: "Bash(git commit *)" }), "git commit -m x", "deny"],
  [deny({ command: "Bash(git commit:*)" }), "git status", "allow"],
  [deny({ command: "npm run db:*" }), "npm run db:seed", "deny"],
  [allow({ command: "terraform apply:*" }), "terraform apply plan", "allow"],
  [allow({ command: "Bash(terraform apply)" }), "terraform apply", "allow"],
  [allow({ command: "Bash(terraform apply)" }), "terraform apply -destroy", "ask"],
  [allow({ command: "npm run deploy:*" }), "npm run deploy", "ask"],
  [allow({ command: "Bash(npm run deploy:*)" }), "npm run deploy", "allow"],
  [deny({ write: "src\\main.ts" }), "echo x >> src/main.ts", "deny"],
  [deny({ write: "src\\*.ts" }), "echo x >> src/main.ts", "deny"],
  [{ protectedPaths: ["src\\**"] }, "echo x >> src/main.ts", "ask"],
  [allow({ write: "~/code\\a" }), "touch ~/code/a/new", "allow"],
  [allow({ write: "~/code\\*" }), "touch ~/code/new", "ask"],
  [deny({ host: ".example.com" }), "curl https://a.example.com", "deny"],
  [deny({ host: "example.com." }), "curl https://example.com", "deny"],
  [{ extraWorkspaces: ["~/code/*"] }, "touch ~/code/a/new", "allow"],
  [{ extraWorkspaces: ["~/code/*"] }, "touch ~/code/new", "ask"],
  [{ extraWorkspaces: ["~/code/*"] }, "touch ~/code/.hidden/new", "ask"],
  [{ extraWorkspaces: ["~/code/*"] }, "touch ~/code/link/new", "ask"],
  [{ extraWorkspaces: ["~/code/**"] }, "touch ~/code/new", "allow"],
  [{ extraWorkspaces: ["../oth*"] }, "touch ../other/new", "allow"],
])("under %j, %s is %s", async (settings, command, verdict) => {
  const config = configured(settings);
  expect((await decide(command, { ...machine.options, ...config.options })).verdict).toBe(verdict);
  expect(idleSettings(config)).toEqual([]);
});

test.each([
  [deny({ command: "Read(./x)" }), 5, '"read": "./x"'],
  [deny({ command: "^rm -rf" }), 5, "one program"],
  [deny({ tool: "Bash(git *)" }), 5, '"command": "git *"'],
  [deny({ host: "a.com,b.com" }), 5, "one host"],
  [allow({ command: "Bash(*)" }), 5, "would allow more"],
  [allow({ command: "Bash(git * main)" }), 5, "would allow more"],
  [{ secretPaths: ["a", "~bob/key"] }, 4, "plain path"],
  [{ extraWorkspaces: ["~/nothing/*"] }, 3, "No folder"],
  [{ protectedBranches: ["origin/main"] }, 3, "without its remote"],
  [{ programs: { "my tool": {} } }, 3, "name alone"],
])("%j is reported", (settings, line, advice) => {
  const config = configured(settings);
  const [message, ...others] = idleSettings(config);
  expect(message).toContain(`${config.userPath}:${line}: `);
  expect(message).toContain(advice);
  expect(others).toEqual([]);
});
