import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { makeLoggedMachine } from "../../fixtures/audit/index.ts";
import { writeFiles } from "../../fixtures/machine.ts";
import { credentialNames, isCredential } from "../policy/index.ts";

const FILES = { claude: ".claude/settings.json", codex: ".codex/config.toml" };

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
  writeFiles(machine.home, { "tools/bwrap": "", "tools/socat": "", "tools/cargo": "" });
  symlinkSync("/bin/sh", inHome("tools/sh"));
});
afterEach(() => machine.remove());

const inHome = (path) => join(machine.home, path);
const run = (...args) => machine.run(args, { env: { PATH: inHome("tools") } });
// Trying a resident takes most of an install's time, and has no part in the sandbox.
const install = (...args) => run("install", ...args, "--no-resident");
const read = (host) => readFileSync(inHome(FILES[host]), "utf8");
const write = (host, text) => writeFiles(machine.home, { [FILES[host]]: text });

const PATHS_IN = {
  claude() {
    const { allowWrite, denyWrite, denyRead } = JSON.parse(read("claude")).sandbox.filesystem;
    return { write: allowWrite, read: denyWrite, deny: denyRead };
  },
  codex() {
    const rules = Object.entries(parse(read("codex")).permissions["omx-policy-worktree"].filesystem);
    const having = (wanted) => rules.flatMap(([path, access]) => (access === wanted ? path : []));
    return { write: having("write"), read: having("read"), deny: having("deny") };
  },
};

test("each name that is spelled out of the table is a credential", () => {
  const names = credentialNames();
  expect(names.filter((name) => !isCredential(`/home/dev/${name}`))).toEqual([]);
  expect(names).toEqual(expect.arrayContaining([".ssh", "_netrc", ".m2/settings.xml", ".m2/settings-security.xml"]));
});

describe.each(Object.keys(FILES))("%s", (host) => {
  test("gets the policy's paths, and doctor names a credential that came later", () => {
    const chrome = ".config/google-chrome/Default/Login Data";
    writeFiles(machine.home, { [chrome]: "", "dotfiles/pgpass": "" });
    writeFiles(machine.home, { ".config/omx-policy/config.json": '{"extraWorkspaces":["~/notes"]}' });
    writeFiles(machine.workspace, { ".omx-policy.json": '{"extraWorkspaces":["~/other"]}' });
    symlinkSync("dotfiles/pgpass", inHome(".pgpass"));
    symlinkSync("/dev/null", inHome(".pypirc"));
    expect(install(host, "--sandbox").stdout).toMatch(/sandbox:\n {2}- .*`git push`/s);
    const { write, read, deny } = PATHS_IN[host]();
    expect(write).toEqual(expect.arrayContaining(["~/.npm", "~/notes"]));
    expect(write).not.toContain("~/other");
    expect(read).toEqual(expect.arrayContaining(["~/.config/omx-policy", "~/.local/state/omx-policy"]));
    expect(deny).toEqual(expect.arrayContaining(["~/.ssh", "~/.kube", `~/${chrome}`, "~/dotfiles/pgpass"]));
    expect(deny.filter((path) => /^\/dev|\.pgpass|\.pypirc/.test(path))).toEqual([]);
    expect([".cargo/registry", "go"].map((folder) => existsSync(inHome(folder)))).toEqual([true, false]);
    expect(install(host, "--sandbox").stdout).toContain("Already installed");
    expect(run("doctor", host).stdout).toMatch(/Its sandbox is on(?!.*do not hide)/s);

    writeFiles(machine.home, { ".cache/huggingface/token": "" });
    expect(run("doctor", host).stdout).toContain("do not hide ~/.cache/huggingface/token.");
    install(host, "--sandbox");
    expect(run("doctor", host).stdout).not.toContain("do not hide");
  });

  test("keeps its sandbox through a plain install, and loses only that to uninstall --sandbox", () => {
    install(host, "--sandbox");
    expect(install(host).stdout).not.toContain("permission rules");
    expect(PATHS_IN[host]().deny).toContain("~/.ssh");
    run("uninstall", host, "--sandbox");
    expect(run("doctor", host).stdout).toMatch(/The hook is in.*(?:No sandbox is on|Codex's defaults)/s);
  });
});

test.each([
  ["claude", '{\n  "model": "a"\n}\n'],
  [
    "claude",
    '\uFEFF{\r\n\t"sandbox": { "enabled": false, "filesystem": { "denyRead": ["~/.ssh", "~/mine"] } }\r\n}\r\n',
  ],
  ["claude", '{\n  "sandbox": {\n    "enabled": true // mine\n  },\n  "permissions": { "deny": ["Bash(ls)"] }\n}\n'],
  ["codex", '#:schema ./schema.json\nmodel = "a" # mine\n\n[features] # mine\nhooks = true\n\n[tui]\nx = 1\n'],
  ["codex", '\uFEFFmodel = "a"\r\n\r\n[ "features" ]\r\nnetwork_proxy = true\r\n'],
  ["codex", 'notify = [\n  ["a"],\n]\n'],
  ["codex", 'model = "a"'],
])("uninstall gives %s back %j", (host, text) => {
  write(host, text);
  expect(install(host, "--sandbox").status).toBe(0);
  expect(run("doctor", host).stdout).toContain("Its sandbox is on");
  if (text.includes("\r")) expect(read(host)).not.toMatch(/[^\r]\n/);
  run("uninstall", host);
  expect(read(host).trimEnd()).toBe(text.trimEnd());
  expect(existsSync(inHome(".claude/omx-policy-sandbox.json"))).toBe(false);
});

test("what the user adds to Claude Code's lists afterwards stays", () => {
  install("claude", "--sandbox");
  write("claude", read("claude").replace('"~/.ssh"', '"~/.ssh", "~/mine"'));
  run("uninstall", "claude");
  expect(JSON.parse(read("claude"))).toEqual({ sandbox: { filesystem: { denyRead: ["~/mine"] } } });
});

test("what Codex or the user adds among our lines stays", () => {
  install("codex", "--sandbox");
  write("codex", `${read("codex").replace(/network_proxy.*\n/, "$&hooks = true\n")}"example.com" = "allow"\n`);
  install("codex", "--sandbox");
  expect(read("codex")).toContain('\n"example.com" = "allow"\n');
  expect(run("uninstall", "codex")).toMatchObject({ status: 3, stderr: expect.stringContaining("lines of your own") });
  write("codex", read("codex").replace('"example.com" = "allow"\n', ""));
  run("uninstall", "codex");
  expect(parse(read("codex"))).toEqual({ features: { hooks: true } });
});

test.each([
  ['sandbox_mode = "read-only"\n', "your own sandbox_mode"],
  ['default_permissions = ":read-only"\n', "your own default_permissions"],
  ["features = { hooks = true }\n", "under [features]"],
  ["[features\n", "config.toml:1"],
])("Codex's %j is left alone", (text, cause) => {
  write("codex", text);
  expect(install("codex", "--sandbox")).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
  expect([read("codex"), existsSync(inHome(".codex/hooks.json"))]).toEqual([text, false]);
});

test.runIf(process.platform === "linux")("a sandbox that would keep Claude Code from starting is refused", () => {
  const { status, stderr } = machine.run(["install", "claude", "--sandbox"], { env: { PATH: "/nowhere" } });
  expect([status, stderr]).toEqual([3, expect.stringContaining("needs bwrap and socat")]);
});

test.each([
  ["grok", { ".grok/config.toml": '[sandbox]\nprofile = "workspace"' }],
  ["gemini", { ".gemini/settings.json": '{"security":{"toolSandboxing":true}}' }],
  ["openclaw", { ".openclaw/openclaw.json": '{"agents":{"defaults":{"sandbox":{"mode":"all"}}}}' }],
  ["qwen", { ".qwen/settings.json": '{"tools":{"executionSandbox":{"filesystem":"read-only","network":"open"}}}' }],
  ["qwen", { ".qwen/settings.json": '{"tools":{"sandbox":"podman"}} // mine' }],
  ["copilot", { ".copilot/settings.json": '{"sandbox":{"enabled":true}}' }],
  ["cursor", { ".cursor/cli-config.json": '{"sandbox":{"mode":"enabled"}}' }],
])("doctor tells whether the sandbox of %s is on", (host, files) => {
  expect(install(host, "--sandbox").stderr).toContain("only for claude, codex");
  const says = () => install(host) && run("doctor", host).stdout;
  expect(says()).toContain("No sandbox is on");
  writeFiles(machine.home, files);
  expect(says()).toContain("Its sandbox is on");
});

test.each([
  ["copilot", { ".config/Code/User/settings.json": "{}" }, "No sandbox is on in VS Code"],
  ["copilot", { ".config/Code/User/settings.json": '{"chat.agent.sandbox.enabled":"off"}' }, "No sandbox is on in VS"],
  ["copilot", { ".config/Code/User/settings.json": '{"chat.agent.sandbox.enabled":"on"}' }, "is on, in VS Code"],
  [
    "cursor",
    { ".cursor/cli-config.json": '{"sandbox":{"mode":"enabled"}}', ".cursor/sandbox.json": '{"type":"insecure_none"}' },
    'switched off by "type"',
  ],
  ["opencode", {}, "OpenCode has none"],
  ["pi", {}, "pi has none"],
  ["kimi", {}, "Kimi Code has none"],
  ["cline", {}, "Cline has none"],
])("of the sandbox of %s with %j, doctor says: %s", (host, files, text) => {
  writeFiles(machine.home, files);
  install(host);
  expect(run("doctor", host).stdout).toContain(text);
});
