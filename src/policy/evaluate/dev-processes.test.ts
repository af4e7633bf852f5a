import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { afterAll, expect, test, vi } from "vitest";
import { makeMachine, writeFiles } from "../../../fixtures/machine.ts";
import { createPolicy } from "../index.ts";

const machine = makeMachine();
const policy = await createPolicy(machine.options);
const children = [];
afterAll(() => {
  for (const child of children) child.kill();
  machine.remove();
});

/** A process that waits, with `argv0` as its command line. */
async function start(cwd, argv0 = "sleep") {
  const child = spawn("sleep", ["60"], { cwd, argv0 });
  children.push(child);
  // The kernel shows the new command line a moment after it has reported the start.
  await vi.waitFor(() => expect(readFileSync(`/proc/${child.pid}/cmdline`, "utf8")).toContain(argv0), 10_000);
  return child;
}

const ruleOf = (command, options?) => policy.decide(command, options).rule;
const onLinux = test.runIf(process.platform === "linux");

onLinux("an id may be stopped if it runs in the workspace or is gone", async () => {
  const [inside, outside] = [await start(`${machine.workspace}/src`), await start(machine.home)];
  expect(ruleOf(`kill ${inside.pid}`)).toBe("change-machine/dev-process");
  expect(ruleOf(`kill ${inside.pid} ${outside.pid}`)).toBe("change-machine");
  outside.kill();
  await once(outside, "exit");
  expect(ruleOf(`kill ${outside.pid}`)).toBe("change-machine/dev-process");
});

onLinux("a name that we do not know may be stopped if all that run under it are in the workspace", async () => {
  expect(ruleOf("pkill -f zorkgate")).toBe("change-machine");
  await start(machine.workspace, "zorkgate serve");
  for (const command of ["pkill -f zorkgate", "killall ZorkGate", "kill $(pgrep -f 'zorkgate serve')"])
    expect(ruleOf(command), command).toBe("change-machine/dev-process");
  expect(ruleOf("npm test & pkill -f zorkgate")).toBe("change-machine");
  await start(machine.home, "/opt/zorkgate");
  expect(ruleOf("pkill -f zorkgate")).toBe("change-machine");
  expect(ruleOf("pkill -f zorkrelay", { platform: "darwin", cwd: "/a/b", workspace: "/a/b" })).toBe("change-machine");
});

test.each(["firefox", "postgres", "ssh-agent", "worker", "terraform"])("%s is no program of the project", (name) => {
  expect(ruleOf(`pkill -f ${name}`)).toBe("change-machine");
});

test("a search of ps for the user's name picks all their processes", () => {
  const command = "ps aux | grep zorkuser | awk '{print $2}' | xargs kill";
  expect(ruleOf(command, { env: { HOME: "/home/zorkuser" } })).toBe("change-machine");
});

onLinux("an editor in the workspace stays", async () => {
  const editor = await start(machine.workspace, "/usr/bin/vim");
  expect(ruleOf(`kill ${editor.pid}`)).toBe("change-machine");
});

onLinux("the agent's host and its parents stay, by id, pid file or pattern", async () => {
  expect(ruleOf("pkill -f gradio")).toBe("change-machine/dev-process");
  const host = await start(machine.workspace, "node /opt/bin/gemini -p fix the gradio page");
  writeFiles(machine.workspace, { "host.pid": `${host.pid}\n`, "parent.pid": `${process.pid}\n` });
  for (const command of [`kill ${host.pid}`, "kill $(cat host.pid)", "kill $(cat parent.pid)", "pkill -f gradio"])
    expect(ruleOf(command), command).toBe("change-machine");
});

onLinux("a host that is not known by name is found above the judging process", () => {
  const here = { cwd: process.cwd(), workspace: process.cwd() };
  expect(ruleOf(`kill ${process.pid}`, here)).toBe("change-machine");
  expect(ruleOf(`kill ${process.ppid}`, here)).toBe("change-machine");
});

test("where processes cannot be seen, an id asks and a port does not", () => {
  const mac = { platform: "darwin", cwd: "/Users/dev/shop", workspace: "/Users/dev/shop" };
  expect(ruleOf("kill 4190000", mac)).toBe("change-machine");
  expect(ruleOf("kill $(lsof -ti :3000)", mac)).toBe("change-machine/dev-process");
});

test.each([
  [3000, "change-machine/dev-process"],
  [5432, "change-machine"],
])("cmd stops the listener on port %i under %s", (port, rule) => {
  const windows = { platform: "win32", shell: "powershell", cwd: "C:\\shop", workspace: "C:\\shop" };
  const loop = `for /f "tokens=5" %a in (''netstat -ano ^| findstr :${port}'') do taskkill /F /PID %a`;
  expect(ruleOf(`cmd /c '${loop}'`, windows)).toBe(rule);
});
