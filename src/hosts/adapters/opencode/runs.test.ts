import { createRequire } from "node:module";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { makeMachine, writeFiles } from "../../../../fixtures/machine.ts";

const sessionID = "ses_1";

let machine;
let hooks;
let client;
let banner;
beforeEach(async () => {
  machine = makeMachine();
  const directory = join(machine.home, "project");
  writeFiles(directory, { ".git/HEAD": "", "package.json": '{ "scripts": { "test": "node --test" } }' });
  for (const [name, value] of Object.entries({ ...machine.options.env, XDG_STATE_HOME: "", XDG_CONFIG_HOME: "" }))
    vi.stubEnv(name, value);
  client = { session: { get: async () => ({ data: {} }), promptAsync: vi.fn() }, tui: { showToast: vi.fn() } };
  hooks = await createRequire(import.meta.url)("../../../../dist/lib/opencode.cjs").plugin({ directory, client });
  banner = await prompt('omx-autopilot Fix it --verify "npm test"');
});
afterEach(() => {
  vi.unstubAllEnvs();
  machine.remove();
});

async function prompt(text, synthetic) {
  const parts = [{ id: "prt_1", type: "text", text, synthetic }];
  await hooks["chat.message"]({ sessionID }, { message: { id: "msg_1", agent: "build" }, parts });
  return parts[1]?.text;
}

async function use(tool, args, metadata) {
  await hooks["tool.execute.before"]({ tool, sessionID, callID: tool }, { args });
  await hooks["tool.execute.after"]({ tool, sessionID, callID: tool, args }, { output: "", metadata });
}

const emit = (type, more) => hooks.event({ event: { type, properties: { sessionID, ...more } } });

test.each([
  ["npm test", 0, 0],
  ["npm test", 1, 1],
  ["npm test", null, 1],
  ["npm test || true", 0, 1],
])("after %s has ended with %s, the agent is sent back %i times", async (command, exit, times) => {
  await use("write", { filePath: "a.js", content: "1" });
  await use("bash", { command }, { exit });
  await emit("session.idle");
  await emit("session.idle");
  expect(client.session.promptAsync).toHaveBeenCalledTimes(times);
});

test.each(["MessageAbortedError", "APIError"])("an agent is not sent back after %s", async (name) => {
  await emit("session.error", { error: { name } });
  await emit("session.idle");
  expect(client.session.promptAsync).not.toHaveBeenCalled();
});

test("only typed text gives an order, and the goal is kept through compaction", async () => {
  expect(banner).toContain("Goal: Fix it");
  await prompt("omx-cancel", true);
  const output = { context: [] };
  await hooks["experimental.session.compacting"]({ sessionID }, output);
  expect(output.context).toEqual([expect.stringContaining("Goal: Fix it")]);
  expect(await prompt("omx-cancel")).toContain("is cancelled");
});
