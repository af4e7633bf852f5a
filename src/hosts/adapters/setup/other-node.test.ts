import { spawnSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { built, makeLoggedMachine } from "../../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../../fixtures/machine.ts";

const machine = makeLoggedMachine();
afterAll(() => machine.remove());

const PLUGIN_HOSTS = ["opencode", "openclaw", "dsh", "pi", "cline"];
const versions = join(machine.home, ".nvm/versions/node");
const tools = join(machine.home, "tools");
const ran = join(machine.root, "ran");
const options = (PATH) => ({ cwd: machine.workspace, env: { ...machine.options.env, PATH }, encoding: "utf8" });

function linkAt(path, target) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

// Installs as `npm install -g` under nvm would, and then removes that version.
beforeAll(() => {
  // The machine lies in a node_modules, from where the package would be copied anyway.
  const version = mkdtempSync(join(tmpdir(), "v20.19.0-"));
  const [node, root] = ["bin/node", "lib/node_modules/omx-policy"].map((path) => join(version, path));
  for (const name of ["dist", "skills", "prompts", "package.json"])
    cpSync(join(built("cli"), "../../..", name), join(root, name), { recursive: true });
  mkdirSync(dirname(node));
  copyFileSync(process.execPath, node);
  spawnSync(
    node,
    [join(root, "dist/lib/cli.cjs"), "install", "claude", ...PLUGIN_HOSTS, "--no-resident"],
    options(dirname(node)),
  );
  expect(readFileSync(join(machine.home, ".claude/settings.json"), "utf8")).toContain(root);
  rmSync(version, { recursive: true });
  linkAt(join(tools, "readlink"), spawnSync("sh", ["-c", "command -v readlink"], { encoding: "utf8" }).stdout.trim());
});

function hook(command, ...folders) {
  const { PreToolUse } = JSON.parse(readFileSync(join(machine.home, ".claude/settings.json"), "utf8")).hooks;
  const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd: machine.workspace };
  return spawnSync("/bin/sh", ["-c", PreToolUse[0].hooks[0].command], {
    ...options([...folders, tools].join(":")),
    input: JSON.stringify(event),
  });
}

test("with no other Node, the call is refused with what to run", () => {
  expect(hook("ls")).toMatchObject({ status: 2, stderr: expect.stringContaining("run: omx-policy install claude") });
});

test("a Node in the project, or a link to one, is never started", () => {
  writeFiles(machine.workspace, { "bin/node": `#!/bin/sh\n: > '${ran}'\n` });
  chmodSync(join(machine.workspace, "bin/node"), 0o755);
  linkAt(join(machine.home, "linked/node"), join(machine.workspace, "bin/node"));
  expect(hook("ls", join(machine.workspace, "bin"), "bin", join(machine.home, "linked")).status).toBe(2);
  expect(existsSync(ran)).toBe(false);
});

test("one that is too old is passed over, and another version judges the call", () => {
  writeFiles(versions, { "v16.0.0/bin/node": "#!/bin/sh\nexit 1\n" });
  chmodSync(join(versions, "v16.0.0/bin/node"), 0o755);
  linkAt(join(versions, "v22.9.0/bin/node"), process.execPath);
  expect(hook("ls")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(hook("rm -rf ~").stdout).toContain('"deny"');
});

test.each(PLUGIN_HOSTS)("the plugin of %s judges with the spare copy", (host) => {
  const { stdout } = spawnSync(process.execPath, [built("cli"), "doctor", host], options(tools));
  expect(stdout).toContain("A harmless probe passed, and a forbidden one was refused.");
});

test("an emptied script refuses", () => {
  writeFiles(machine.state, { "package/dist/other-node.sh": "" });
  expect(hook("ls").status).toBe(2);
});
