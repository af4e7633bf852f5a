import { existsSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { hookTrial } from "../../../../fixtures/hosts/hook-trial.ts";
import { plugin } from "./plugin.ts";

const { at, env, run, write, problems } = hookTrial("pi");
afterEach(() => vi.unstubAllEnvs());

function session(mode, answer = true) {
  for (const [name, value] of Object.entries(env())) vi.stubEnv(name, value);
  const handlers = {};
  plugin({ on: (name, handler) => Object.assign(handlers, { [name]: handler }) });
  const confirm = vi.fn(async () => answer);
  const sessionManager = { getSessionId: () => "s1" };
  const context = { cwd: at("project"), mode, hasUI: mode !== "print", sessionManager, ui: { confirm } };
  const emit = (name, event) => handlers[name](event, context);
  const bash = (command, toolCallId = "1") => emit("tool_call", { toolName: "bash", toolCallId, input: { command } });
  return { emit, bash, confirm };
}

test.each([
  ["tui", true, 1],
  ["tui", false, 2],
  // A program may be what approves.
  ["rpc", true, 2],
])("in the mode %s, with the answer %s, two calls ask %i times", async (mode, answer, times) => {
  const { bash, confirm } = session(mode, answer);
  const result = answer ? undefined : { block: true, reason: expect.stringContaining("declined") };
  expect([await bash("frobnicate"), await bash("frobnicate")]).toEqual([result, result]);
  expect(confirm).toHaveBeenCalledTimes(times);
});

test("without a person it refuses and does not ask", async () => {
  const { bash, confirm } = session("print");
  expect(await bash("touch ../outside/made")).toEqual({ block: true, reason: expect.stringContaining("allow-once") });
  expect(confirm).not.toHaveBeenCalled();
});

test("a dialog that fails blocks the call", async () => {
  const { bash, confirm } = session("tui");
  confirm.mockRejectedValue(new Error("closed"));
  expect(await bash("frobnicate")).toEqual({ block: true, reason: expect.stringContaining("closed") });
});

test("the note of a save inside a script comes with the script's result", async () => {
  const { emit, bash } = session("print");
  emit("session_start", { reason: "startup" });
  await new Promise((resolve) => setTimeout(resolve, 50));
  write({ "project/own.txt": "only copy" });
  expect(await bash("rm own.txt", "1/1")).toBeUndefined();
  expect(emit("tool_result", { toolCallId: "1/1", parentToolCallId: "1", content: [] })).toBeUndefined();
  const { content } = emit("tool_result", { toolCallId: "1", content: [] });
  expect(content).toEqual([{ type: "text", text: expect.stringContaining("omx-policy undo") }]);
});

test.each([
  [["-extensions/omx-policy.js"], true],
  [["!*.js"], true],
  [["!*.js", "+./extensions/omx-policy.js"], false],
  [["-builtin:mcp"], false],
])("doctor reads the extensions %j", (extensions, isOff) => {
  run("install", "pi");
  write({ ".pi/agent/settings.json": JSON.stringify({ extensions }) });
  expect(problems()).toMatch(isOff ? /switched off/ : /^$/);
  run("uninstall", "pi");
  expect(existsSync(at(".pi/agent/extensions/omx-policy.js"))).toBe(false);
});
