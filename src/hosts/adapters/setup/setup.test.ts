import { spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { built, makeLoggedMachine } from "../../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../../fixtures/machine.ts";
import { hookCommand, isHookCommand, pathsOf } from "./hook-command.ts";
import { JsonFile } from "./json-file.ts";

const FILES = {
  grok: ".grok/hooks/omx-policy.json",
  claude: ".claude/settings.json",
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
};

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const env = { PATH: process.env.PATH };
const run = (...args) => machine.run(args, { env });
const pathOf = (host) => join(machine.home, FILES[host]);
const read = (host) => readFileSync(pathOf(host), "utf8");
const write = (host, text) => writeFiles(machine.home, { [FILES[host]]: text });

function doctor(...hosts) {
  const { stdout, status } = run("doctor", ...hosts, "--json");
  const report = JSON.parse(stdout);
  const findings = [...report.hosts.flatMap((host) => host.findings), ...report.config, ...report.log];
  const textsOf = (wanted) => findings.flatMap(({ level, text }) => (level === wanted ? text : [])).join("\n");
  return { status, report, problems: textsOf("problem"), notes: textsOf("note") };
}

describe.each(Object.keys(FILES))("%s", (host) => {
  test("installs once, passes the probe, and uninstalls", () => {
    expect(run("install", host, "--dry-run").stdout).toContain(`hook ${host}`);
    expect(run("uninstall", host).stdout).toContain("Not installed");
    expect(existsSync(dirname(pathOf(host)))).toBe(false);
    expect(run("install", host).status).toBe(0);
    const text = read(host);
    expect(run("install", host).stdout).toContain("Already installed");
    expect(read(host)).toBe(text);
    const { problems, report } = doctor(host);
    expect(problems).toMatch(host === "codex" ? /^The hook is not trusted[^\n]*$/ : /^$/);
    expect(report.hosts[0].findings).toContainEqual({ level: "ok", text: expect.stringContaining("was refused") });
    expect(run("log").stdout).not.toContain("probe");
    run("uninstall", host);
    expect(doctor(host)).toMatchObject({ status: 1, report: { hosts: [{ status: "not-installed" }] } });
    expect(existsSync(pathOf(host))).toBe(host !== "grok");
  });
});

const THEIRS = '{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "./mine.sh" }] }';

test.each([
  '{\n  "model": "a" // mine\n}\n',
  '\uFEFF{\r\n\t// first\r\n\t"env": {"A":"日本"},\r\n\t"model": "a", /* last */\r\n}\r\n',
  `{\n    "hooks": {\n        // why\n        "Stop": [${THEIRS}]\n    }\n}`,
  `{\n  "hooks": {\n    "PreToolUse": [\n      ${THEIRS} // mine\n    ]\n  }\n}\n`,
  `{\n  "hooks": {\n    "PreToolUse": [\n      ${THEIRS},\n      // later\n    ]\n  }\n}\n`,
  '{\n  "hooks": {\n    // none yet\n  }\n}\n',
  '{ "model": "a", "env": {"A":"b"} }',
  "{}\n",
])("keeps the user's text through install and uninstall: %j", (text) => {
  write("claude", text);
  expect(run("install", "claude").status).toBe(0);
  const installed = read("claude");
  expect(installed).toContain("hook claude");
  for (const line of text.match(/\/\/.*|\/\* .* \*\/|^\uFEFF|\{ "matcher.*\] \}/g) ?? [])
    expect(installed).toContain(line);
  if (text.includes("\r")) expect(installed).not.toMatch(/[^\r]\n/);
  run("uninstall", "claude");
  expect(read("claude")).toBe(text);
});

test("edits give the same values as changing the parsed object", () => {
  const layouts = fc.constantFrom(0, 2, "\t");
  const object = fc.dictionary(
    fc.constantFrom("a", "b", "c"),
    fc.array(fc.jsonValue({ maxDepth: 2 }), { minLength: 1 }),
  );
  fc.assert(
    fc.property(object, layouts, fc.constantFrom("a", "z"), (value, indent, key) => {
      const text = JSON.stringify(value, null, indent);
      const before = JSON.parse(text);
      const file = new JsonFile("sample", text);
      file.set([key, -1], { ours: true });
      expect(JSON.parse(file.text)).toEqual({ ...before, [key]: [...(before[key] ?? []), { ours: true }] });
      file.remove([key, before[key]?.length ?? 0]);
      expect(file.text).toBe(text);
    }),
  );
});

test("keeps a link and the file's mode", () => {
  const target = join(machine.home, "dotfiles/claude.json");
  writeFiles(machine.home, { "dotfiles/claude.json": "{}" });
  chmodSync(target, 0o664);
  mkdirSync(dirname(pathOf("claude")));
  symlinkSync("../dotfiles/claude.json", pathOf("claude"));
  run("install", "claude");
  expect(lstatSync(pathOf("claude")).isSymbolicLink()).toBe(true);
  expect(readFileSync(target, "utf8")).toContain("hook claude");
  expect(statSync(target).mode & 0o777).toBe(0o664);
});

test("uninstall leaves no hook behind a hard link to a file of its own", () => {
  const other = join(machine.home, "grok-hooks.json");
  run("install", "grok");
  linkSync(pathOf("grok"), other);
  run("uninstall", "grok");
  expect(readFileSync(other, "utf8")).not.toContain("hook grok");
});

test("keeps a hard link, through install and uninstall", () => {
  const [other, before] = [join(machine.home, "dotfiles/claude.json"), '{\n  "model": "é"\n}\n'];
  writeFiles(machine.home, { "dotfiles/claude.json": before });
  mkdirSync(dirname(pathOf("claude")));
  linkSync(other, pathOf("claude"));
  run("install", "claude");
  expect(readFileSync(other, "utf8")).toContain("hook claude");
  expect(readdirSync(dirname(pathOf("claude"))).filter((name) => name.startsWith("settings"))).toEqual([
    "settings.json",
  ]);
  run("uninstall", "claude");
  expect([readFileSync(other, "utf8"), statSync(other).nlink]).toEqual([before, 2]);
});

test.each([
  ['{\n"a": 1\n"b": 2}', "settings.json:3: a comma is missing"],
  ["[]", "must hold a JSON object"],
  ['{"hooks": []}', "must be an object"],
  ['{"hooks": {"PreToolUse": {}}}', "must be a list"],
  ['{"hooks": {}, "hooks": {}}', "given twice"],
])("refuses %j and leaves it alone", (text, cause) => {
  write("claude", text);
  expect(run("install", "claude")).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
  expect(read("claude")).toBe(text);
});

test("replaces hooks of ours that were written by hand, and keeps their neighbours", () => {
  const ours = { type: "command", command: "npx omx-policy hook claude" };
  const theirs = { type: "command", command: "./mine.sh" };
  write("claude", JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Bash", hooks: [ours, theirs] }] } }));
  run("install", "claude");
  expect(JSON.parse(read("claude")).hooks.PreToolUse).toEqual([
    { matcher: "Bash", hooks: [theirs] },
    { hooks: [{ type: "command", command: expect.not.stringContaining("npx"), timeout: 30, onFailure: "block" }] },
  ]);
});

test.each([".npm/_npx/1a2b/node_modules/omx-policy", "app/node_modules/omx-policy"])(
  "copies the package out of %s, and blocks once the copy is gone",
  (place) => {
    const root = join(machine.home, place);
    for (const name of ["dist", "skills", "prompts"])
      cpSync(join(built("cli"), "../../..", name), join(root, name), { recursive: true });
    writeFiles(machine.home, { "app/package.json": "{}", [`${place}/package.json`]: "{}" });
    const variables = { ...machine.options.env, ...env, XDG_STATE_HOME: join(machine.home, "it's $HOME `id`") };
    for (let time = 0; time < 2; time++)
      spawnSync(process.execPath, [join(root, "dist/lib/cli.cjs"), "install", "grok"], { env: variables });
    rmSync(root, { recursive: true });
    expect(doctor("grok")).toMatchObject({ status: 0, problems: "" });
    expect(read("grok")).not.toContain("$HOME");
    rmSync(variables.XDG_STATE_HOME, { recursive: true });
    expect(doctor("grok").problems).toMatch(/it's \$HOME `id`.*which is gone.*\nA harmless probe was blocked/);
  },
);

test("a slash command that is the user's own is left alone", () => {
  const [own, ours] = ["loop", "cancel"].map((name) => `.claude/commands/omx-${name}.md`);
  writeFiles(machine.home, { [own]: "Mine" });
  run("install", "claude");
  expect(existsSync(join(machine.home, ours))).toBe(true);
  run("uninstall", "claude");
  expect([readFileSync(join(machine.home, own), "utf8"), existsSync(join(machine.home, ours))]).toEqual([
    "Mine",
    false,
  ]);
});

test("once the package is gone, no hook but the guard blocks, and with no run none is started after a tool", () => {
  const site = { node: process.execPath, packageRoot: join(machine.home, "gone"), state: machine.state };
  const statuses = () =>
    ["guard", "after", "turn", "stop"].map(
      (role) => spawnSync("sh", ["-c", hookCommand("grok", site, "sh", false, role)], { input: "{}" }).status,
    );
  expect(statuses()).toEqual([2, 0, 1, 1]);
  writeFiles(machine.state, { followed: "" });
  expect(statuses()).toEqual([2, 1, 1, 1]);
});

test.each([
  ["omx-policy hook claude", true],
  ["npx -y omx-policy@1.2.0 hook claude || exit 2", true],
  ["/usr/local/bin/omx-policy hook claude", true],
  ['node "/my tools/dist/lib/cli.cjs" hook claude', true],
  // As release 0.1.0 wrote them.
  [
    "OMX_POLICY_FLAG_FOLDER='/s' PERL_BADLANG=0 '/usr/bin/perl' '/p/c.pl' '/n' '/p/dist/lib/cli.cjs' hook claude --resident '/s/a' || exit 2",
    true,
  ],
  [
    "test -e '/s/followed' || exec cat >/dev/null; OMX_POLICY_FLAG_FOLDER='/s' '/n' '/p/dist/lib/cli.cjs' hook claude || exit 1",
    true,
  ],
  ["omx-policy hook codex", false],
  ["my-omx-policy hook claude", false],
  ["tee -a ~/calls.log | omx-policy hook claude", false],
  ["echo omx-policy hook claude >> log", false],
  ["echo omx-policy hook claude", false],
  ["omx-policy hook claude && ./mine.sh", false],
])("%s is ours: %s", (command, isOurs) => {
  expect(isHookCommand("claude", command)).toBe(isOurs);
});

test("every command that we write is known as ours", () => {
  const site = { node: "/it's $a/nodejs", packageRoot: "/O'Neil $b", state: "/my 'state'" };
  for (const role of ["guard", "after", "turn", "stop"])
    for (const [shell, resident] of [
      ["sh", false],
      ["sh", true],
      ["powershell", false],
    ])
      expect(isHookCommand("grok", hookCommand("grok", site, shell, resident, role))).toBe(true);
});

test("quotes for PowerShell", () => {
  const command = hookCommand("grok", { node: "C:\\Program Files\\node.exe", packageRoot: "/O'Neil" }, "powershell");
  expect(command).toContain("& 'C:\\Program Files\\node.exe' '/O''Neil/dist/lib/cli.cjs' hook grok");
  expect(pathsOf(command)).toEqual(["C:\\Program Files\\node.exe", "/O'Neil/dist/lib/cli.cjs"]);
});

test("where no resident can start, install does without", () => {
  writeFiles(machine.state, { resident: "a file in its folder's place" });
  run("install", "grok");
  expect(run("doctor", "grok")).toMatchObject({ status: 0, stdout: expect.stringContaining("starts a process") });
});

test("the resident is the default, and is switched off by installing again", () => {
  run("install", "grok");
  expect(run("doctor", "grok")).toMatchObject({ status: 0, stdout: expect.stringContaining("asks a resident") });
  const { PostToolUse, Stop } = JSON.parse(read("grok")).hooks;
  expect([PostToolUse, Stop].map(([{ hooks }]) => hooks[0].command.includes("--resident"))).toEqual([true, false]);
  run("install", "grok", "--no-resident");
  expect(read("grok")).not.toMatch(/--resident|--wake/);
  run("uninstall", "grok");
  expect(existsSync(join(machine.state, "resident"))).toBe(false);
});

test.each([
  ["grok", { ".grok/disabled-hooks": "global/omx-policy:pre_tool_use[0].hooks[0]\n" }, "switched off"],
  ["claude", { "../work/shop/.claude/settings.local.json": '{"disableAllHooks":true}' }, "disableAllHooks"],
  ["claude", { [FILES.claude]: "// mine\n{}" }, "Take out its comments"],
  ["codex", { [FILES.codex]: "\uFEFF{}" }, "byte order mark"],
  ["codex", { ".codex/config.toml": "[features]\nhooks = false" }, "[features]"],
  ["codex", { ".codex/config.toml": "\n[features" }, "config.toml:2"],
  ["gemini", { [FILES.gemini]: '{"a":1,}' }, "trailing commas"],
  ["gemini", { [FILES.gemini]: '{"hooksConfig":{"enabled":false}}' }, "hooksConfig.enabled"],
  ["gemini", { [FILES.gemini]: '{"hooksConfig":{"disabled":["omx-policy"]}}' }, "hooksConfig.disabled"],
])("install and doctor say that %s will not run the hook with %j", (host, files, cause) => {
  writeFiles(machine.home, files);
  expect(run("install", host).stdout).toContain(cause);
  expect(doctor()).toMatchObject({ status: 1, problems: expect.stringContaining(cause) });
});

test("doctor finds a hook that lets everything through, and trust in an earlier hook", () => {
  const command = `'/usr/bin/true' '${built("cli")}' hook codex`;
  write("codex", JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ command }] }] } }));
  const state = `[hooks.state."${pathOf("codex")}:pre_tool_use:0:0"]\ntrusted_hash = "sha256:00"`;
  writeFiles(machine.home, { ".codex/config.toml": state });
  expect(doctor("codex").problems).toMatch(/only the tools.*\n.*has changed since.*\n.*was not refused/);
});

test("doctor reports a broken config, an untrusted one and a failing log", () => {
  run("install", "grok");
  writeFiles(machine.workspace, { ".omx-policy.json": '{"autoApprove":"all"}' });
  expect(doctor()).toMatchObject({ status: 0, notes: expect.stringContaining("omx-policy trust") });
  writeFiles(machine.workspace, { ".omx-policy.json": "{" });
  rmSync(machine.folder, { recursive: true });
  writeFiles(machine.state, { log: "" });
  expect(doctor()).toMatchObject({
    status: 1,
    problems: expect.stringMatching(/\.omx-policy\.json:1.*\n.*not logged/),
  });
});

test("with nothing installed doctor exits 1, and bad arguments exit 3", () => {
  expect(run("doctor")).toMatchObject({ status: 1, stdout: expect.stringContaining("omx-policy install") });
  for (const args of [
    ["install", "emacs"],
    ["uninstall", "emacs"],
    ["doctor", "emacs"],
  ])
    expect(run(...args).status).toBe(3);
});
