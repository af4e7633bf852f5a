import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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
    ["ls", "pwd"],
  ],
  "Codex transcript": [
    jsonLines([
      { type: "session_meta", payload: { id: "s" } },
      codex("exec_command", { cmd: "ls" }),
      codex("shell_command", { command: "pwd" }),
      codex("shell", { command: ["bash", "-lc", LOOP] }),
      codex("shell", { command: ["apply_patch", "*** Begin Patch"] }),
      codex("update_plan", {}),
      { type: "event_msg", payload: { type: "exec_command_end", command: ["ls"] } },
      { type: "local_shell_call", action: { type: "exec", command: ["git", "status"] } },
    ]),
    ["ls", "pwd", LOOP, "git status"],
  ],
  log: [jsonLines([entry({ command: "pwd" }), entry({ shell: undefined, command: "Write a" })]), ["pwd"]],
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

  it("continues a PowerShell line at a backtick, not a backslash", () => {
    expect(commands("cd C:\\\nls `\n  -Force\n", ["--shell", "powershell"])).toEqual(["cd C:\\", "ls `\n  -Force"]);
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
      { example: { was: "deny", verdict: "allow" } },
    ]);
  });

  it("suggests rules that lift as many commands as it says, and judges under the config", () => {
    const text = "frob\nfrob\nfrob\nfrob && git push\ngit push\ntouch ~/notes/a\n".concat(
      "cat ~/.ssh/id_ed25519\nfind ~ -type f -exec touch {} +\n".repeat(5),
    );
    const before = summary(text, ["--top", "2"]);
    expect(before.suggestions).toEqual([
      { rules: [{ verdict: "allow", command: "frob" }], commands: 3 },
      { rules: [{ verdict: "allow", rule: "vcs-push" }], commands: 2 },
    ]);
    expect(replay(text).stdout).toContain('3  {"verdict":"allow","command":"frob"}');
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
    ["an empty file", "", "Found no shell commands in input"],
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
