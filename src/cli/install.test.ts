import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { built, makeLoggedMachine, parseLines } from "../../fixtures/audit/index.ts";
import { writeFiles } from "../../fixtures/machine.ts";

const ROOT = join(built("cli"), "../../..");
const SHELL_TOOLS = ["sh", "cat", "node"];

let machine;
/** With only `SHELL_TOOLS` on PATH, and with omx-policy too. */
let bare;
let env;

beforeEach(() => {
  machine = makeLoggedMachine();
  const [tools, ours] = ["tools", "ours"].map((name) => join(machine.home, name));
  for (const folder of [tools, ours]) mkdirSync(folder);
  for (const name of SHELL_TOOLS) symlinkSync(name === "node" ? process.execPath : `/bin/${name}`, join(tools, name));
  symlinkSync(built("cli"), join(ours, "omx-policy"));
  [bare, env] = [tools, `${tools}:${ours}`].map((PATH) => ({ ...machine.options.env, PATH }));
});
afterEach(() => machine.remove());

const run = (...args) => machine.run(args, { env });
const inHome = (path) => join(machine.home, path);
const inProject = (path) => join(machine.workspace, path);
const hooksIn = (path) => JSON.parse(readFileSync(path, "utf8")).hooks;
const reportOf = (host) => JSON.parse(run("doctor", host, "--json").stdout).hosts[0];
const textOf = ({ findings }) => findings.map(({ level, text }) => `${level}: ${text}`).join("\n");

/** Sends an event through the line in a settings file, as Claude Code would. */
function fire(path, name, fields = {}, variables = env) {
  const input = JSON.stringify({ hook_event_name: name, session_id: "s", cwd: machine.workspace, ...fields });
  const { command } = hooksIn(path)[name][0].hooks[0];
  return spawnSync("/bin/sh", ["-c", command], { cwd: machine.workspace, env: variables, input, encoding: "utf8" });
}
const bash = (command) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: "t" });

describe("several hosts", () => {
  test("are installed and uninstalled together", () => {
    const hosts = ["claude", "gemini", "opencode"];
    expect(parseLines(run("install", ...hosts, "claude", "--json").stdout).map(({ host }) => host)).toEqual(hosts);
    expect(run("doctor", ...hosts).status).toBe(0);
    expect(run("uninstall")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(`uninstall ${hosts.join(" ")}`),
    });
    run("uninstall", ...hosts);
    expect(run("uninstall").stdout).toContain("found in no host");
  });

  test.each([
    [["claude", "gemini"], "must hold a JSON object"],
    [["claude", "dsh", "--project"], "DSH has no project settings"],
    [["claude", "grok", "--managed"], "only for claude"],
    [["claude", "--project", "--sandbox"], "cannot be used with"],
  ])("%j changes none", (args, cause) => {
    writeFiles(machine.home, { ".gemini/settings.json": "[]" });
    expect(run("install", ...args)).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
    expect([inHome(".claude/settings.json"), inProject(".claude/settings.json")].filter(existsSync)).toEqual([]);
  });
});

describe("with no host named", () => {
  const addHosts = () => writeFiles(machine.home, { "tools/codex": "", ".gemini/settings.json": "{}" });

  test("it lists those that it finds, and changes nothing", () => {
    expect(run("install")).toMatchObject({ status: 1, stdout: expect.stringContaining("No host was found") });
    addHosts();
    expect(run("install", "--guard-only").stdout).toContain("\n  omx-policy install codex gemini --guard-only\n");
    expect(JSON.parse(run("install", "--json").stdout).found).toEqual(["codex", "gemini"]);
    expect(existsSync(inHome(".codex"))).toBe(false);
  });

  test.runIf(process.platform === "linux").each([
    ["n\n\n", ["not-installed", "enforced"]],
    ["y\n", ["not-installed", "not-installed"]],
  ])("a terminal that answers %j gets %j", (input, statuses) => {
    addHosts();
    const options = { cwd: machine.workspace, env: { ...env, SHELL: "/bin/sh" }, encoding: "utf8", timeout: 20_000 };
    const { stdout } = spawnSync("/usr/bin/script", ["-qc", "omx-policy install", "/dev/null"], { ...options, input });
    expect(stdout).toContain("Guard Codex CLI? [Y/n]");
    expect(["codex", "gemini"].map((host) => reportOf(host).status)).toEqual(statuses);
  });
});

test("--guard-only takes out what only runs need, and still saves at a prompt and asks once", () => {
  const path = inHome(".claude/settings.json");
  run("install", "claude");
  run("install", "claude", "--guard-only");
  expect(Object.keys(hooksIn(path))).not.toContain("Stop");
  expect(existsSync(inHome(".claude/commands/omx-loop.md"))).toBe(false);
  expect(textOf(reportOf("claude"))).toMatch(/guard only/);
  expect(textOf(reportOf("claude"))).not.toMatch(/problem|absent/);
  writeFiles(machine.workspace, { "draft.txt": "the only copy" });
  fire(path, "SessionStart");
  fire(path, "UserPromptSubmit", { prompt: "go" });
  expect(run("undo", "--json").stdout).toContain('"kind":"prompt"');
  expect(fire(path, "PreToolUse", bash("frobnicate")).stdout).toContain('"ask"');
  fire(path, "PostToolUse", bash("frobnicate"));
  expect(fire(path, "PreToolUse", bash("frobnicate")).stdout).toBe("");
});

describe("--project", () => {
  test.each([
    ["claude", ".claude/settings.json"],
    ["codex", ".codex/hooks.json"],
    ["gemini", ".gemini/settings.json"],
    ["grok", ".grok/hooks/omx-policy.json"],
    ["opencode", ".opencode/plugins/omx-policy.js"],
  ])("%s gets %s, which names nothing of this machine and fails closed on another", (host, file) => {
    const { changes } = JSON.parse(run("install", host, "--project", "--json").stdout);
    expect(changes.filter(({ path }) => !path.startsWith(inProject(file.split("/")[0])))).toEqual([]);
    const text = readFileSync(inProject(file), "utf8");
    for (const path of [machine.home, ROOT, dirname(process.execPath)]) expect(text).not.toContain(path);
    expect(run("install", host, "--project").stdout).toContain("Already installed");
    expect(reportOf(host).scopes).toEqual(["project"]);
    expect(textOf(reportOf(host))).toContain("ok: A harmless probe passed");
    const elsewhere = machine.run(["doctor", host], { env: bare });
    expect(elsewhere).toMatchObject({ status: 1, stdout: expect.stringMatching(/blocked: .*requires omx-policy/) });
    expect(run("uninstall", host).stdout).toContain(`omx-policy uninstall ${host} --project`);
    run("uninstall", host, "--project");
    expect(changes.filter(({ path }) => existsSync(path))).toEqual([]);
  });

  test("without the command, only the guard's hook fails", () => {
    expect(machine.run(["install", "claude", "--project"], { env: bare }).stdout).toContain("not on PATH here");
    const path = inProject(".claude/settings.json");
    const statuses = ["PreToolUse", "PostToolUse", "UserPromptSubmit", "Stop"].map(
      (name) => fire(path, name, {}, bare).status,
    );
    expect(statuses).toEqual([2, 0, 0, 0]);
  });

  test("is refused outside a project", () => {
    const { status, stderr } = spawnSync("omx-policy", ["install", "claude", "--project"], { cwd: machine.home, env });
    expect([status, `${stderr}`]).toEqual([3, expect.stringContaining("not a project")]);
  });

  test("leaves a call to the user's hook only while that one is heard and in place", () => {
    const [user, project] = [inHome, inProject].map((place) => place(".claude/settings.json"));
    run("install", "claude");
    run("install", "claude", "--project");
    const answers = (path) => fire(path, "PreToolUse", bash("touch ~/x")).stdout !== "";
    fire(project, "SessionStart");
    expect(answers(project)).toBe(true);
    fire(user, "SessionStart");
    expect([user, project].map(answers)).toEqual([true, false]);
    run("uninstall", "claude");
    expect(answers(project)).toBe(true);
  });
});

test("a project's hook keeps a run going beside a user's that is the guard only", () => {
  const [user, project] = [inHome, inProject].map((place) => place(".claude/settings.json"));
  run("install", "claude", "--guard-only");
  run("install", "claude", "--project");
  for (const path of [user, project]) fire(path, "SessionStart");
  fire(user, "UserPromptSubmit", { prompt: '/omx-loop fix it --verify "npm test"' });
  expect(fire(project, "Stop").stdout).toContain("is not finished");
});

describe("a plugin", () => {
  function copyPackageTo(folder) {
    const { files } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    for (const name of [...files, "package.json"]) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  }

  test("of Claude Code is known to doctor and uninstall", () => {
    const [id, installPath] = ["omx-policy@team", inHome(".claude/plugins/cache/team/omx-policy/1")];
    copyPackageTo(installPath);
    const record = { plugins: { [id]: [{ scope: "user", installPath }] } };
    writeFiles(machine.home, { ".claude/plugins/installed_plugins.json": JSON.stringify(record) });
    expect(textOf(reportOf("claude"))).toContain("problem: The plugin is disabled");
    writeFiles(machine.home, { ".claude/settings.json": JSON.stringify({ enabledPlugins: { [id]: true } }) });
    expect(reportOf("claude")).toMatchObject({ status: "enforced", scopes: ["plugin"] });
    expect(run("uninstall", "claude").stdout).toContain("claude plugin uninstall omx-policy");
  });

  test("of Gemini is known to doctor, which says when it is disabled here", () => {
    copyPackageTo(inHome(".gemini/extensions/omx-policy"));
    expect(reportOf("gemini")).toMatchObject({ status: "enforced", scopes: ["plugin"] });
    const rules = { "omx-policy": { overrides: [`!${machine.workspace}/*`] } };
    writeFiles(machine.home, { ".gemini/extensions/extension-enablement.json": JSON.stringify(rules) });
    expect(textOf(reportOf("gemini"))).toContain("problem: The extension is disabled");
  });
});

describe.runIf(spawnSync("bwrap", ["--ro-bind", "/", "/", "true"]).status === 0)("--managed", () => {
  const FILE = "claude-code/managed-settings.d/omx-policy.json";

  /** In a mount namespace of its own, where /etc is a folder of the sample machine. */
  function withEtc(mount, ...args) {
    mkdirSync(inHome("etc"), { recursive: true });
    const walls = ["--dev-bind", "/", "/", mount, inHome("etc"), "/etc"];
    const command = ["sh", "-c", 'umask 077; exec omx-policy "$@"', "sh", ...args];
    return spawnSync("/usr/bin/bwrap", [...walls, ...command], { cwd: machine.workspace, env, encoding: "utf8" });
  }

  test("prints the file where it may not write, and writes the same for all users where it may", () => {
    const printed = withEtc("--ro-bind", "install", "claude", "--managed");
    expect(printed).toMatchObject({ status: 0, stderr: expect.stringContaining(`may not write /etc/${FILE}`) });
    expect(printed.stdout).not.toContain(machine.home);
    withEtc("--bind", "install", "claude", "--managed");
    const path = inHome(`etc/${FILE}`);
    expect(readFileSync(path, "utf8")).toBe(printed.stdout);
    expect([path, dirname(path), inHome("etc/claude-code")].map((one) => statSync(one).mode & 0o777)).toEqual([
      0o644, 0o755, 0o755,
    ]);
    expect(withEtc("--ro-bind", "uninstall", "claude", "--managed").status).toBe(3);
    withEtc("--bind", "uninstall", "claude", "--managed");
    expect(existsSync(path)).toBe(false);
  });

  test("settings that link to a read-only folder stop every host before anything is written", () => {
    writeFiles(machine.home, { "etc/settings.json": "{}", ".claude/CLAUDE.md": "" });
    symlinkSync("/etc/settings.json", inHome(".claude/settings.json"));
    const stderr = expect.stringContaining("settings.json is in a folder that you may not write");
    expect(withEtc("--ro-bind", "install", "gemini", "claude")).toMatchObject({ status: 3, stderr });
    expect(existsSync(inHome(".gemini"))).toBe(false);
  });

  test("holds where the user's hook is switched off", () => {
    writeFiles(machine.home, { "etc/claude-code/managed-settings.d/10-lock.json": '{"allowManagedHooksOnly":true}' });
    writeFiles(machine.home, { ".claude/settings.json": '{"disableAllHooks":true}' });
    run("install", "claude");
    expect(withEtc("--bind", "doctor", "claude")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("--managed"),
    });
    withEtc("--bind", "install", "claude", "--managed");
    const stdout = expect.stringMatching(/The managed hook is in.*The user hook does not run/s);
    expect(withEtc("--bind", "doctor", "claude")).toMatchObject({ status: 0, stdout });
  });
});
