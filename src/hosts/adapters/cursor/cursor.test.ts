import { readFileSync, renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { hookTrial } from "../../../../fixtures/hosts/hook-trial.ts";

// Cursor does not run offline, so these events follow its documentation.

const { at, run, write, log, send, problems } = hookTrial("cursor");
const FILE = ".cursor/hooks.json";

const event = (hook_event_name, fields = {}) =>
  send({ hook_event_name, conversation_id: "c1", cursor_version: "3", workspace_roots: [at("project")], ...fields });
const call = (tool_name, tool_input, fields = {}) => event("preToolUse", { tool_name, tool_input, cwd: "", ...fields });
const shell = (command, cwd = "") => call("Shell", { command, cwd }).permission;

test.each([
  ["Shell", { command: "touch made" }, "allow"],
  ["Shell", { command: "rm -rf ~" }, "deny"],
  ["Shell", { command: "touch made", cwd: "../outside" }, "deny"],
  ["Shell", { command: "touch made", working_directory: "../outside" }, "deny"],
  ["Write", { file_path: "src/new.ts", content: "x" }, "allow"],
  ["Write", { file_path: "~/.cursor/hooks.json", content: "{}" }, "deny"],
  ["Delete", { file_path: "~/outside" }, "deny"],
  ["Read", { file_path: "~/.cursor/auth.json" }, "deny"],
  ["Grep", { pattern: "", glob: "**/.env", output_mode: "files_with_matches" }, "allow"],
  ["Task", { prompt: "look" }, "allow"],
  ["MCP:write_file", { path: "~/outside/file", content: "x" }, "deny"],
])("%s %j: %s", (tool, input, permission) => {
  const answer = call(tool, input);
  const user_message = expect.stringContaining("omx-policy (");
  const messages = permission === "deny" && { user_message, agent_message: answer.user_message };
  expect(answer).toEqual({ permission, ...messages });
  expect(log()).toMatchObject([{ host: "cursor", session: "c1", profile: "autopilot" }]);
});

test("each root of the window may be changed, and a window without one may only read", () => {
  const touch = (workspace_roots) => call("Shell", { command: "touch ~/outside/made" }, { workspace_roots });
  expect(touch([at("project"), at("outside")])).toEqual({ permission: "allow" });
  expect(touch([]).user_message).toContain("outside-write");
  expect(call("Write", { file_path: "notes.md" }, { workspace_roots: [] }).permission).toBe("deny");
  expect(call("Shell", { command: "ls" }, { workspace_roots: [] })).toEqual({ permission: "allow" });
});

test("follows the terminal from folder to folder", () => {
  expect([shell("cd ../outside"), shell("touch made"), shell("touch made", at("project"))]).toEqual([
    "allow",
    "deny",
    "allow",
  ]);
  expect([shell("cd ~/project/src && npm test"), shell("touch made")]).toEqual(["allow", "allow"]);
  expect([shell("cd ~/outside && touch made"), shell("touch made")]).toEqual(["deny", "allow"]);
});

test("saves at a prompt and before a delete, and tells the model afterwards", () => {
  write({ "project/earlier.txt": "only copy" });
  expect([event("sessionStart"), event("beforeSubmitPrompt", { prompt: "go" })]).toEqual([undefined, undefined]);
  expect(shell("rm earlier.txt")).toBe("deny");
  write({ "project/own.txt": "only copy" });
  expect(shell("rm own.txt")).toBe("allow");
  const saves = JSON.parse(run("undo", "--json").stdout);
  expect(saves.at(-1).kind).toBe("prompt");
  expect(event("postToolUse", { tool_name: "Shell", tool_input: { command: "rm own.txt" } })).toEqual({
    additional_context: expect.stringContaining(`omx-policy undo ${saves[0].id}`),
  });
});

test("installs beside the user's hooks, and leaves the file as it was", () => {
  const theirs = '{\n  "version": 1,\n  "hooks": {\n    "preToolUse": [{ "command": "./mine.sh" }]\n  }\n}\n';
  write({ [FILE]: theirs });
  run("install", "cursor");
  expect(run("install", "cursor").stdout).toContain("Already installed");
  expect(JSON.parse(readFileSync(at(FILE), "utf8")).hooks.preToolUse).toMatchObject([
    { command: "./mine.sh" },
    { command: expect.stringContaining("hook cursor"), failClosed: true },
  ]);
  expect(problems()).toBe("");
  run("uninstall", "cursor");
  expect(readFileSync(at(FILE), "utf8")).toBe(theirs);
});

test("doctor finds what makes Cursor pass over the file", () => {
  run("install", "cursor");
  const settings = JSON.parse(readFileSync(at(FILE), "utf8"));
  expect(settings.version).toBe(1);
  settings.hooks.stop = [{ command: "./mine.sh", matcher: { tools: ["Shell"] } }];
  settings.hooks.preToolUse[0].failClosed = false;
  write({ [FILE]: JSON.stringify(settings) });
  renameSync(at(FILE), at("hooks.json"));
  symlinkSync(at("hooks.json"), at(FILE));
  expect(problems()).toMatch(/symbolic link.*\n.*"stop" is malformed.*\n.*failClosed/);
});

test("a project's hook that leaves a call to the user's still answers", () => {
  for (const flags of [[], ["--project"]]) run("install", "cursor", ...flags);
  const both = (hook_event_name, fields) => {
    const sent = { hook_event_name, conversation_id: "c1", workspace_roots: [at("project")], ...fields };
    return [send(sent), send(sent, {}, "--project")];
  };
  both("beforeSubmitPrompt", { prompt: "go" });
  const answers = both("preToolUse", { tool_name: "Shell", tool_input: { command: "rm -rf ~" } });
  expect(answers.map(({ permission }) => permission)).toEqual(["deny", "allow"]);
  expect(log()).toHaveLength(1);
});
