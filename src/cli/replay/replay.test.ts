import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import {
  entry,
  HOSTILE,
  jsonLines,
  type LoggedMachine,
  makeLoggedMachine,
  parseLines,
  RAW_CONTROL,
} from "../../../fixtures/audit/index.ts";
import { writeFiles } from "../../../fixtures/machine.ts";

let machine: LoggedMachine;
beforeEach(() => {
  machine = makeLoggedMachine();
});
afterEach(() => machine.remove());

function replay(content, args = [], name = "input") {
  writeFileSync(join(machine.workspace, name), content);
  return machine.run(["replay", name, ...args]);
}
const each = (content, args = [], name?) => parseLines(replay(content, ["--each", "--json", ...args], name).stdout);
const commands = (content, args?, name?) => each(content, args, name).map(({ command }) => command);
const summary = (content, args = []) => JSON.parse(replay(content, ["--json", ...args]).stdout);

const LOOP = "for i in 1 2; do\necho $i\ndone";
const claude = (id, name, input, cwd?) => ({
  type: "assistant",
  cwd,
  message: {
    role: "assistant",
    content: [
      { type: "text", text: "Next." },
      { type: "tool_use", id, name, input },
    ],
  },
});
const codex = (name, args) => ({
  type: "response_item",
  payload: { type: "function_call", name, arguments: JSON.stringify(args) },
});
const completed = (item) => ({ type: "event_msg", payload: { type: "item_completed", item } });
const ran = (id, script, more = {}) =>
  completed({ type: "CommandExecution", id, command: ["/bin/bash", "-lc", script], ...more });

const SAMPLES = {
  list: [
    "# mine\nls\n\necho a \\\n  b\n{ pwd; }\necho \\\\\nls",
    ["ls", "echo a \\\n  b", "{ pwd; }", "echo \\\\", "ls"],
  ],
  "bash history with times": [`pwd\n#1799068129\n${LOOP}\n#1799068130\nls\n`, ["pwd", LOOP, "ls"]],
  "zsh history": [
    ": 1799068129:0;for i in 1 2; do\\\necho $i\\\ndone\n: 1799068129:12;echo a \\\\\nb\n: 1799068129:0;echo \\\\ \nls\n",
    [LOOP, "echo a \\\nb", "echo \\\\", "ls"],
  ],
  "fish history": [
    "- cmd: echo 'x\\\\ny'\\nls\n  when: 1799068130\n- cmd: ls a\n  when: 1799068130\n  paths:\n    - a\n",
    ["echo 'x\\ny'\nls", "ls a"],
  ],
  "JSON Lines": [jsonLines([{ command: LOOP }, "ls", { command: ["echo", "it's"] }]), [LOOP, "ls", "echo 'it'\\''s'"]],
  "Claude Code transcript": [
    jsonLines([
      { type: "summary", summary: "Tidy up" },
      { type: "user", message: { role: "user", content: "rm -rf /" } },
      claude("1", "Bash", { command: "ls" }),
      claude("1", "Bash", { command: "ls" }),
      claude("2", "Read", { file_path: "/a" }),
      { type: "progress", data: { type: "agent_progress", message: claude("3", "Bash", { command: "pwd" }) } },
    ]),
    ["ls", "Read /a", "pwd"],
  ],
  "Codex transcript": [
    jsonLines([
      { type: "session_meta", payload: { id: "s" } },
      codex("exec_command", { cmd: "ls" }),
      codex("shell_command", { command: "pwd" }),
      codex("shell", { command: ["bash", "-lc", LOOP] }),
      codex("shell", { command: ["apply_patch", "*** Begin Patch\n*** Add File: a"] }),
      codex("write_stdin", { chars: "y" }),
      { type: "event_msg", payload: { type: "exec_command_end", command: ["ls"] } },
      { type: "local_shell_call", action: { type: "exec", command: ["git", "status"] } },
    ]),
    ["ls", "pwd", LOOP, "apply_patch *** Add File: a", "git status"],
  ],
  "Codex transcript with completed items": [
    jsonLines([
      { type: "response_item", payload: { ...codex("exec_command", { cmd: "ls" }).payload, call_id: "1" } },
      ran("1", "ls"),
      { type: "response_item", payload: { type: "custom_tool_call", call_id: "2", name: "exec", input: "await a()" } },
      ran("exec-1", "pwd"),
      ran("exec-2", "pwd"),
      ran("3", "id", { source: "user_shell" }),
      completed({ type: "CommandExecution", id: "exec-3", command: ["C:\\pwsh.exe", "-NoProfile", "-Command", "dir"] }),
      completed({ type: "FileChange", id: "exec-4", changes: { a: { type: "update", move_path: "b" } } }),
      completed({ type: "McpToolCall", id: "exec-5", server: "db", tool: "list", arguments: {} }),
      completed({ type: "AgentMessage", id: "6" }),
    ]),
    ["ls", "pwd", "pwd", "dir", "apply_patch *** Update File: a\n*** Move to: b", "mcp__db__list"],
  ],
  "numbered bash history": [`    1  ls\n    2* ${LOOP}\n10003  7z x a\n`, ["ls", LOOP, "7z x a"]],
  "numbered zsh history": ["    1  for i in 1 2; do\\necho $i\\ndone\n    2  printf 'a\\n'\n", [LOOP, "printf 'a\\n'"]],
  log: [jsonLines([entry({ command: "pwd" }), entry({ shell: undefined, command: "Write a" })]), ["pwd", "Write a"]],
};

describe("omx-policy replay", () => {
  it.each(Object.entries(SAMPLES))("reads a %s, also with a BOM and CRLF", (_, [text, expected]) => {
    expect(commands(text)).toEqual(expected);
    expect(commands(`\ufeff${text.replaceAll("\n", "\r\n")}`)).toEqual(expected);
    expect(summary(text).unread).toEqual([]);
  });

  it("undoes zsh's encoding, in a history without times too", () => {
    const bytes = Buffer.from("echo \xe6\x83\xb7\xa5\\\nls\n", "latin1");
    expect(commands(bytes, [], ".zsh_history")).toEqual(["echo 日\nls"]);
    expect(commands(bytes, ["--format", "zsh"])).toEqual(["echo 日\nls"]);
  });

  it("reads a zsh history as zsh", () => {
    const verdicts = ["history", ".zsh_history"].map((name) => each("c=(git push --force); $c\n", [], name)[0].verdict);
    expect(verdicts).toEqual(["allow", "ask"]);
  });

  it("continues a PowerShell line at a backtick, not a backslash", () => {
    expect(commands("cd C:\\\nls `\n  -Force\n", ["--shell", "powershell"])).toEqual(["cd C:\\", "ls `\n  -Force"]);
  });

  it("tells a PowerShell history by its name", () => {
    const text = "cd C:\\\nGet-ChildItem `\n  -Force\n$a = 1\n[Math]::Abs(1)\n";
    expect(each(text, [], "ConsoleHost_history.txt").map(({ verdict }) => verdict)).toEqual(Array(4).fill("allow"));
  });

  it("takes the time off a numbered history", () => {
    const times = [
      ...["2027-01-04 09:30:00 ", "2027-01-04 09:30:00", "04/01/27 09:30:00 ", "[2027-01-04 09:30:00] ", "1799068129 "],
      ...[
        "2027-01-04T09:30:00+0100 ",
        "Mon Jan  4 09:30:00 2027 ",
        "Mon 04 Jan 2027 09:30:00 AM UTC ",
        "Jan 04 09:30:00: ",
      ],
      ...["2027-01-04 09:30  ", "1/4/2027 09:30  ", "4.1.2027 09:30  0:02  ", "09:30  ", "??", "2027-01-04 "],
    ];
    const text = times.map((time, index) => `  ${100 + index}  ${time}CI=1 ls\n`).join("");
    expect(commands(text)).toEqual(times.map(() => "CI=1 ls"));
  });

  it("reads a history with some pasted text in it, and any text as a list when told to", () => {
    const pasted = "Then run the following command:\nconst a = 1;\n```\n";
    expect(summary(`${pasted}${"gst\nll\ncd ..\n".repeat(3)}`).commands).toBe(12);
    expect(summary(pasted, ["--format", "list"]).commands).toBe(3);
  });

  it("counts file tools, writes nothing, and gives prompts per 100 calls", () => {
    const [cwd, outside] = [machine.workspace, join(machine.home, "notes/a")];
    const text = jsonLines([
      claude("1", "Write", { file_path: outside, content: "a" }, cwd),
      claude("2", "Edit", { file_path: join(cwd, "README.md") }, cwd),
      claude("3", "Read", { file_path: join(machine.home, ".ssh/id_ed25519") }, cwd),
      claude("4", "Bash", { command: "ls" }, cwd),
    ]);
    expect(summary(text)).toMatchObject({ calls: 4, commands: 1, promptsPer100Calls: 25, refusalsPer100Calls: 25 });
    expect(replay(text).stdout).toContain("25 prompts per 100 calls");
    expect([outside, machine.state].filter(existsSync)).toEqual([]);
  });

  it("asks once for a project or for a conversation", () => {
    const calls = (sessionId, cwd, ...commands) =>
      commands.map((command, index) => ({ ...claude(sessionId + index, "Bash", { command }, cwd), sessionId }));
    const text = jsonLines([
      ...calls("a", machine.workspace, "frob show", "frob list", "rails db:migrate", "rails db:migrate"),
      ...calls("b", machine.workspace, "frob show", "frob show; npm publish", "rails db:migrate"),
      ...calls("c", join(machine.workspace, "../other"), "frob show", "npm publish", "npm publish"),
    ]);
    const verdicts = each(text).map(({ verdict }) => verdict);
    expect(verdicts.join(" ")).toBe("ask allow ask allow allow ask ask ask ask ask");
  });

  it("takes a file that was changed after a conversation began for the agent's own", () => {
    writeFiles(machine.workspace, { "draft.txt": "a" });
    const call = claude("1", "Bash", { command: "rm draft.txt" }, machine.workspace);
    const verdictFrom = (start) => each(jsonLines([{ type: "user", timestamp: new Date(start) }, call]))[0].verdict;
    expect([-60_000, 60_000].map((offset) => verdictFrom(Date.now() + offset))).toEqual(["allow", "ask"]);
  });

  it("judges Codex's calls as its hook does: with nobody to ask, in the session's workspace", () => {
    const text = jsonLines([
      { type: "session_meta", payload: { id: "s", cwd: machine.workspace } },
      ran("1", "frob show"),
      ran("2", "touch a", { cwd: pathToFileURL(join(machine.home, "my notes")).href }),
    ]);
    expect(each(text)).toMatchObject([
      { verdict: "allow" },
      { verdict: "deny", reason: expect.stringContaining("my notes/a") },
    ]);
    expect(summary(text, ["--profile", "default"]).verdicts.ask).toBe(2);
  });

  it("counts verdicts and interruptions, and runs and logs nothing", () => {
    expect(summary("touch marker\ngit push\ngit push origin main\ncat ~/.ssh/id_ed25519\n")).toMatchObject({
      commands: 4,
      verdicts: { allow: 1, ask: 2, deny: 1 },
      interruptions: [
        { commands: 2, example: { line: 2, command: "git push", rule: "vcs-push" } },
        { commands: 1, example: { line: 4, rule: "credentials" } },
      ],
    });
    expect([join(machine.workspace, "marker"), machine.folder].filter(existsSync)).toEqual([]);
  });

  it("accounts for every line", () => {
    const records = [
      { command: "ls" },
      { cmd: "ls" },
      { command: "ls", cwd: "\0" },
      { command: "ls", profile: "x" },
      entry({ commandLength: 20_000 }),
    ];
    const { stdout, stderr, status } = replay(`${jsonLines(records)}\n# note\n{"command": "cut`, ["--json"]);
    expect(JSON.parse(stdout)).toMatchObject({
      commands: 1,
      skipped: { blank: 1, comment: 1 },
      unread: [2, 3, 4, 5, 8].map((line) => ({ file: "input", line })),
    });
    expect([status, stderr]).toEqual([0, expect.stringContaining('input:2: the record has no "command" field')]);
  });

  it("judges a command in the folder where it ran, unless told otherwise", () => {
    const [source, other] = [join(machine.workspace, "src"), join(machine.workspace, "../other")];
    const text = jsonLines([
      claude("1", "Bash", { command: "touch a" }, other),
      { type: "turn_context", payload: { cwd: machine.workspace } },
      codex("exec_command", { cmd: "touch a", workdir: "src" }),
    ]);
    const reasons = (args?) => each(text, args).map(({ reason }) => reason);
    expect(reasons()).toEqual([other, source].map((folder) => `Creates ${join(folder, "a")}.`));
    expect(new Set(reasons(["--cwd", "dist"]))).toEqual(new Set([`Creates ${join(machine.workspace, "dist/a")}.`]));
  });

  it("shows which logged verdicts would change", () => {
    const cwd = machine.workspace;
    const text = jsonLines([
      entry({ cwd, command: "git push", verdict: "allow" }),
      entry({ cwd, command: "touch a", verdict: "deny", profile: "read-only" }),
    ]);
    expect(summary(text)).toMatchObject({
      compared: 2,
      changed: 1,
      changes: [{ example: { was: "allow", verdict: "ask" } }],
    });
    expect(replay(text).stdout).toMatch(
      /1 of 2 recorded verdicts would change\n +1 {2}allow → ask +vcs-push +git push/,
    );
    expect(summary(text, ["--profile", "autopilot"]).changes).toMatchObject([
      { example: { was: "allow", verdict: "deny" } },
      { example: { was: "deny", verdict: "allow" } },
    ]);
  });

  it("suggests rules that lift as many commands as it says, and judges under the config", () => {
    const text =
      `${"npm publish\n".repeat(3)}npm publish && terraform apply\nterraform apply\ntouch ~/notes/a\n`.concat(
        "cat ~/.ssh/id_ed25519\nsudo -i\n".repeat(5),
      );
    const before = summary(text, ["--top", "2"]);
    expect(before.suggestions).toMatchObject([
      { rules: [{ verdict: "allow", command: "npm publish", exact: true, cwd: machine.workspace }], commands: 3 },
      { rules: [{ command: "terraform apply" }], commands: 2 },
    ]);
    expect(replay(text).stdout).toMatch(/3 {2}\{ "verdict": "allow", "command": "npm publish".*\n +\/\/ Lets through/);
    const rules = before.suggestions.flatMap((suggestion) => suggestion.rules);
    writeFiles(machine.home, { ".config/omx-policy/config.json": JSON.stringify({ rules }) });
    expect([before.verdicts.allow, summary(text).verdicts.allow]).toEqual([0, 5]);
  });

  it("gives each project its own config, and stops at a broken one", () => {
    const other = join(machine.workspace, "../other");
    const text = jsonLines([other, machine.workspace, undefined].map((cwd) => ({ command: "touch a", cwd })));
    writeFiles(other, { ".omx-policy.json": '{ "profile": "read-only" }' });
    expect(each(text).map(({ verdict }) => verdict)).toEqual(["deny", "allow", "allow"]);
    writeFiles(other, { ".omx-policy.json": '{ "profil": 1 }' });
    expect(replay(text)).toMatchObject({ status: 3, stderr: expect.stringContaining(join(other, ".omx-policy.json")) });
  });

  it("reads folders and standard input, and counts a resumed conversation's calls once", () => {
    const first = claude("1", "Bash", { command: "ls" });
    writeFiles(machine.temp, {
      "a.jsonl": jsonLines([first]),
      "sub/b.jsonl": jsonLines([first, { command: "id" }]),
      "c.txt": "ls",
    });
    const { stdout } = machine.run(["replay", "--json", machine.temp, "-"], { input: "pwd\n" });
    expect(JSON.parse(stdout)).toMatchObject({ commands: 3, skipped: { repeat: 1 } });
  });

  it("prints no secret, control or direction character", () => {
    const text = jsonLines([
      { command: "frob --password swordfish" },
      { command: HOSTILE },
      { command: "frob\u202e\x1b" },
    ]);
    for (const args of [[], ["--each"], ["--json"]]) {
      const { stdout } = replay(text, args);
      expect(stdout).toContain("onerror");
      expect(stdout).not.toContain("swordfish");
      expect(stdout).not.toMatch(RAW_CONTROL);
    }
  });

  it.each([
    ["an empty file", "", "Found no shell commands or tool calls in input"],
    ["a chat", "# Chat\n\n**User**\n\nPlease tidy up the build folder.\n\n- one\nls\n", "Markdown or prose, as line 3"],
    ["a chat that is mostly commands", `## Run\n${`\`\`\`sh\n${"ls\n".repeat(9)}\`\`\`\n`.repeat(80)}`, "Markdown"],
    ["source code", "import os\n\ndef main():\n    a = 1\n    print(a)\n", "source code"],
    [
      "wrapped prose",
      "Notes\nthe rest of this page is about the way that\nwe build and ship the shop each week, and why\n",
      "prose",
    ],
    ["a script", "#!/bin/sh\nls\n", "it is a script"],
    ["a log", "2027-01-04 09:30:00 INFO started\nJan  4 09:30:01 web1 cron: ran\n", "a log"],
    ["a log in JSON", jsonLines([{ level: "info", msg: "started" }]), 'input: the record has no "command" field'],
    ["UTF-16", Buffer.from("\ufeffls\n", "utf16le"), "Cannot read input: it is not UTF-8"],
    ["a JSON array", JSON.stringify([{ command: "ls" }], null, 2), "not JSON Lines"],
  ])("refuses %s", (_, content, message) => {
    expect(replay(content)).toMatchObject({ status: 3, stdout: "", stderr: expect.stringContaining(message) });
  });

  it("refuses a missing file before it reads any", () => {
    expect(replay("ls", ["missing", "--each"])).toMatchObject({
      status: 3,
      stdout: "",
      stderr: "error: missing does not exist.\n",
    });
  });
});
