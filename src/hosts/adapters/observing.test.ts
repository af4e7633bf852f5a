import { afterEach, describe, expect, test, vi } from "vitest";
import { hookTrial } from "../../../fixtures/hosts/hook-trial.ts";
import { answer } from "./cline/guard.ts";
import { plugin } from "./pi/plugin.ts";

afterEach(() => vi.unstubAllEnvs());

/** An allow, an ask where there is someone to ask, and a deny. */
const COMMANDS = ["ls", "terraform apply", "cat ~/.ssh/id_ed25519"];

const byHook =
  (hook_event_name, tool_name) =>
  ({ at, send }, command) =>
    send({ hook_event_name, session_id: "s", cwd: at("project"), tool_name, tool_input: { command } });

function byPi({ at, env }, command) {
  for (const [name, value] of Object.entries(env())) vi.stubEnv(name, value);
  const handlers = {};
  plugin({ on: (name, handler) => Object.assign(handlers, { [name]: handler }) });
  const [sessionManager, ui] = [{ getSessionId: () => "s" }, { confirm: async () => false }];
  const context = { cwd: at("project"), mode: "tui", hasUI: true, sessionManager, ui };
  return handlers.tool_call({ toolName: "bash", toolCallId: "1", input: { command } }, context);
}

const byCline = ({ at, env }, command) =>
  answer({ type: "call", host: "cline", cwd: at("project"), env: env(), tool: "run_commands", input: [command] });

describe.each([
  ["copilot", byHook("PreToolUse", "Bash"), undefined],
  // Cursor has no answer that means no opinion.
  ["cursor", byHook("preToolUse", "Shell"), { permission: "allow" }],
  ["qwen", byHook("PreToolUse", "run_shell_command"), undefined],
  ["kimi", byHook("PreToolUse", "Bash"), undefined],
  ["pi", byPi, undefined],
  ["cline", byCline, {}],
])("%s", (host, call, noOpinion) => {
  const trial = hookTrial(host);

  test("in observe mode neither stops nor approves a call, and logs it", async () => {
    trial.write({ ".config/omx-policy/config.json": '{ "mode": "observe", "autoApprove": "all" }' });
    for (const command of COMMANDS) expect(await call(trial, command)).toEqual(noOpinion);
    expect(trial.log().map((entry) => [entry.host, entry.observed, entry.verdict === "allow"])).toEqual(
      COMMANDS.map((command) => [host, true, command === "ls"]),
    );
  });
});
