import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { built, makeLoggedMachine, parseLines } from "../../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../../fixtures/machine.ts";
import { residentCommand } from "./index.ts";

const packageRoot = join(built("cli"), "../../..");
const PATIENT = { timeout: 30_000, interval: 100 };
let machine;
let socket;
let resident;

beforeEach(() => {
  machine = makeLoggedMachine();
  // The path is longer than a socket's may be.
  socket = join(machine.state, "long-".repeat(20), "a.sock");
  mkdirSync(dirname(socket), { recursive: true, mode: 0o700 });
});
afterEach(() => {
  resident?.kill("SIGKILL");
  machine.remove();
});

async function start({ idleSeconds = "60", entry = built("cli") } = {}) {
  resident = spawn(process.execPath, [entry, "resident", socket, idleSeconds], { env: {} });
  await vi.waitFor(() => expect(existsSync(socket)).toBe(true), PATIENT);
}

const logged = () =>
  readdirSync(machine.folder).flatMap((name) => parseLines(readFileSync(join(machine.folder, name), "utf8")));
const { client: perl } = residentCommand({ packageRoot, state: "/", platform: process.platform });

describe.each([["Node", []], ...(perl.length > 0 ? [["Perl", perl]] : [])])("the %s client", (_name, client) => {
  function hook(command, env = {}) {
    const [program, ...args] = [...client, process.execPath, built("cli"), "hook", "claude", "--resident", socket];
    const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd: machine.workspace };
    const options = { cwd: machine.workspace, env: { ...machine.options.env, PWD: machine.workspace, ...env } };
    return new Promise((resolve, reject) => {
      execFile(program, args, options, (error, stdout) =>
        error ? reject(error) : resolve(stdout ? JSON.parse(stdout).hookSpecificOutput.permissionDecision : "allow"),
      ).stdin.end(JSON.stringify(event));
    });
  }
  // A hook that decides for itself starts a resident, and leaves this marker.
  const fellBack = () => existsSync(`${socket}.started`);

  test("gets the resident's verdict, with its own environment and the disk and config as they are now", async () => {
    await start();
    expect(await hook('touch "$D/é"', { D: "src" })).toBe("allow");
    expect(await hook('touch "$D/é"', { D: "/srv" })).toBe("ask");
    expect(await hook("touch way/a")).toBe("allow");
    symlinkSync(machine.home, join(machine.workspace, "way"));
    expect(await hook("touch way/a")).toBe("ask");
    writeFiles(machine.workspace, { ".omx-policy.json": '{"rules": [{ "verdict": "deny", "command": "cat" }]}' });
    expect(await hook(`cat <<E\n${"line\n".repeat(100_000)}E`)).toBe("deny");
    expect(logged()).toHaveLength(5);
    expect(fellBack()).toBe(false);
  });

  test("sixteen at once, with no resident, are all answered and logged once, and start one", async () => {
    const commands = Array.from({ length: 16 }, (_, index) => `touch ${index % 2 ? "/srv/" : ""}${index}`);
    const verdicts = commands.map((_, index) => (index % 2 ? "ask" : "allow"));
    expect(await Promise.all(commands.map((command) => hook(command)))).toEqual(verdicts);
    await vi.waitFor(() => expect(statSync(socket).isSocket()).toBe(true), PATIENT);
    expect(await Promise.all(commands.map((command) => hook(command)))).toEqual(verdicts);
    expect(
      logged()
        .map(({ command }) => command)
        .sort(),
    ).toEqual([...commands, ...commands].sort());
  }, 180_000);

  test("decides for itself if the resident is stuck, which then logs nothing more", async () => {
    await start();
    resident.kill("SIGSTOP");
    expect(await hook("rm -rf ~")).toBe("deny");
    resident.kill("SIGCONT");
    await once(resident, "exit");
    expect(logged()).toHaveLength(1);
  });

  test("decides for itself if the resident dies in the middle of its answer", async () => {
    const short = join(machine.root, "s");
    const server = createServer({ allowHalfOpen: true }, (connection) =>
      connection.resume().on("end", () => connection.end("0\0")),
    );
    await once(server.listen(short), "listening");
    execFileSync("mv", [short, socket]);
    expect(await hook("rm -rf ~")).toBe("deny");
    expect(logged()).toHaveLength(1);
    server.close();
  });

  test("does not use a folder that others can enter", async () => {
    await start();
    resident.kill("SIGSTOP");
    chmodSync(dirname(socket), 0o755);
    expect(await hook("git push")).toBe("ask");
    expect(fellBack()).toBe(false);
  });
});

test("the resident exits when idle, and takes its socket away", async () => {
  await start({ idleSeconds: "1" });
  await once(resident, "exit");
  expect(existsSync(socket)).toBe(false);
});

test("the resident exits when its package is replaced, or its socket removed", async () => {
  cpSync(join(packageRoot, "dist"), join(machine.root, "dist"), { recursive: true });
  const entry = join(machine.root, "dist/lib/cli.cjs");
  for (const change of [() => cpSync(built("cli"), entry), () => rmSync(socket)]) {
    await start({ entry, idleSeconds: "600" });
    change();
    expect(await once(resident, "exit")).toEqual([0, null]);
  }
});

const hasBubblewrap = spawnSync("bwrap", ["--dev-bind", "/", "/", "true"]).status === 0;

test.runIf(perl.length > 0 && hasBubblewrap)(
  "a caller that sees other files, as in a container, is not answered",
  async () => {
    await start();
    const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "touch inner/way/a" } };
    const inner = join(machine.workspace, "inner");
    mkdirSync(inner);
    const view = [
      "--dev-bind",
      "/",
      "/",
      "--proc",
      "/proc",
      "--tmpfs",
      inner,
      "--symlink",
      machine.home,
      join(inner, "way"),
    ];
    const hook = [...perl, process.execPath, built("cli"), "hook", "claude", "--resident", socket];
    const answer = execFileSync("bwrap", ["--unshare-pid", "--die-with-parent", ...view, ...hook], {
      cwd: machine.workspace,
      env: { ...machine.options.env, PATH: process.env.PATH, PWD: machine.workspace },
      input: JSON.stringify({ ...event, cwd: machine.workspace }),
    });
    expect(`${answer}`).toContain('"ask"');
  },
);

test("a prompt's hook starts the resident ahead of the first call", async () => {
  const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", prompt: "go", cwd: machine.workspace });
  machine.run(["hook", "claude", "--wake", socket], { input });
  await vi.waitFor(() => expect(statSync(socket).isSocket()).toBe(true), PATIENT);
});
