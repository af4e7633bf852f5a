import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { makeLoggedMachine } from "../../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../../fixtures/machine.ts";

const PLUGINS = {
  openclaw: ".openclaw/extensions/omx-policy/index.cjs",
  dsh: ".dsh/cordis.patch.yml",
  opencode: ".config/opencode/plugins/omx-policy.js",
};
const SETTINGS = { openclaw: ".openclaw/openclaw.json", dsh: PLUGINS.dsh };

let machine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

const run = (...args) => machine.run(args, { env: { PATH: process.env.PATH } });
const read = (path) => readFileSync(join(machine.home, path), "utf8");
const doctor = (host) => JSON.parse(run("doctor", host, "--json").stdout).hosts[0];
const problemsOf = (host) =>
  doctor(host)
    .findings.flatMap(({ level, text }) => (level === "problem" ? text : []))
    .join("\n");

describe.each(Object.entries(PLUGINS))("%s", (host, file) => {
  test("installs once, passes the probe, and uninstalls", () => {
    expect(run("install", host, "--dry-run").stdout).toContain(`${host}.cjs`);
    expect(existsSync(join(machine.home, file))).toBe(false);
    expect(run("install", host).status).toBe(0);
    expect(run("install", host).stdout).toContain("Already installed");
    expect(doctor(host).status).toBe("enforced");
    run("uninstall", host);
    expect(doctor(host).status).toBe("not-installed");
    expect(existsSync(join(machine.home, file))).toBe(false);
  });

  test("a package that is gone lets nothing through, and installing again mends it", () => {
    run("install", host);
    writeFileSync(join(machine.home, file), read(file).replaceAll("dist/lib", "gone"));
    const blocked = host === "dsh" ? "could not be run" : "harmless probe was blocked.*could not be loaded";
    expect(problemsOf(host)).toMatch(new RegExp(`which is gone.*${blocked}`, "s"));
    run("install", host);
    expect(problemsOf(host)).toBe("");
  });
});

test.each([
  ["openclaw", "// allow: ['x']\n{ tools: { allow: ['read'] }, plugins: { allow: ['a', /* b */ 'c',], }, }"],
  ["openclaw", '\uFEFF{\r\n  "plugins": {\r\n    "allow": [\r\n      // mine\r\n      "a"\r\n    ]\r\n  }\r\n}\r\n'],
  ["openclaw", "{ plugins: { allow: [] } } // all may load"],
  ["openclaw", "{ /* {} */ gateway: { port: 1 } }"],
  ["openclaw", "{\n  plugins: {\n    entries: {\n      a: { enabled: true }, // mine\n    },\n  },\n}"],
  ["dsh", "# mine\n[]\n"],
  ["dsh", "\uFEFF# mine\r\n---\r\n- id: a   # why\r\n  disabled: !!js process.platform === 'win32'\r\n"],
  ["dsh", "  - insert:\n      - { id: a, name: b }"],
])("%s keeps the user's settings: %j", (host, text) => {
  writeFiles(machine.home, { [SETTINGS[host]]: text });
  expect(run("install", host).status).toBe(0);
  expect(problemsOf(host)).toBe("");
  run("uninstall", host);
  expect(read(SETTINGS[host])).toBe(text);
});

test.each(["[] # none\n", "---\n  [\n  ]\n"])("dsh takes %j for an empty list", (text) => {
  writeFiles(machine.home, { [SETTINGS.dsh]: text });
  run("install", "dsh");
  expect(problemsOf("dsh")).toBe("");
  expect(run("uninstall", "dsh").status).toBe(0);
  expect(read(SETTINGS.dsh)).toMatch(/^(?:# none|---)\n\[\]\n$/);
});

test.each([
  ["openclaw", "{\n  plugins: {,\n}", "openclaw.json:2"],
  ["dsh", "- a: [\n", "not valid YAML"],
  ["dsh", "a: 1\n", "must hold a YAML list"],
  ["dsh", "[{ id: a }]\n", "cannot be added to"],
  ["dsh", "null\n", "cannot be added to"],
])("%s leaves %j alone", (host, text, cause) => {
  writeFiles(machine.home, { [SETTINGS[host]]: text });
  expect(run("install", host)).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
  expect(read(SETTINGS[host])).toBe(text);
  expect(existsSync(join(machine.home, PLUGINS.openclaw))).toBe(false);
});

test.each([
  ["{ plugins: { enabled: false } }", "plugins.enabled"],
  ["{ plugins: { deny: ['omx-policy'] } }", "plugins.deny"],
  ["{ plugins: { allow: ['a'] } }", "plugins.allow"],
  ["{ plugins: { entries: { 'omx-policy': { enabled: false } } } }", "enabled is not true"],
  ["{}", "enabled is not true"],
  ["{ plugins: { $include: './plugins.json5' } }", "another file"],
])("doctor reports OpenClaw's %s", (text, cause) => {
  run("install", "openclaw");
  writeFiles(machine.home, { [SETTINGS.openclaw]: text });
  expect(problemsOf("openclaw")).toContain(cause);
});

test.each([
  [{}, undefined],
  [{ plugins: { entries: {} } }, undefined],
  [{ plugins: { entries: { "omx-policy": { enabled: false, config: { ask: true } } } } }, { ask: true }],
])("OpenClaw's %j stays JSON, and uninstalls after the host has reformatted it", (settings, config) => {
  const entry = () => JSON.parse(read(SETTINGS.openclaw)).plugins?.entries?.["omx-policy"];
  writeFiles(machine.home, { [SETTINGS.openclaw]: JSON.stringify(settings) });
  run("install", "openclaw");
  expect(entry()).toEqual({ enabled: true, config, hooks: { allowConversationAccess: true } });
  writeFiles(machine.home, {
    [SETTINGS.openclaw]: JSON.stringify({ a: 1, ...JSON.parse(read(SETTINGS.openclaw)) }, null, 2),
  });
  run("uninstall", "openclaw");
  expect(entry()).toEqual(config && { enabled: true, config });
});

test("a refusal of OpenClaw's conversation access stands, and doctor says what it costs", () => {
  const said = () => JSON.stringify(doctor("openclaw"));
  run("install", "openclaw");
  expect(said()).not.toContain("allowConversationAccess");
  const refused = read(SETTINGS.openclaw).replace('Access": true', 'Access": false');
  writeFiles(machine.home, { [SETTINGS.openclaw]: refused });
  run("install", "openclaw");
  expect(read(SETTINGS.openclaw)).toBe(refused);
  expect(said()).toMatch(/Runs do not continue.*allowConversationAccess/);
});

test("doctor reports a DSH row that a later entry disables", () => {
  run("install", "dsh");
  writeFiles(machine.home, { [SETTINGS.dsh]: `${read(SETTINGS.dsh)}- { id: omx-policy, disabled: true }\n` });
  expect(problemsOf("dsh")).toContain("disabled");
});

test.each(Object.entries(PLUGINS))("an agent may not remove the plugin of %s", (host, file) => {
  run("install", host);
  expect(JSON.parse(run("check", "--json", `rm ~/${file}`).stdout).rule).toBe("policy-change");
});
