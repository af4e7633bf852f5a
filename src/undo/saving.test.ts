import { once } from "node:events";
import { existsSync, linkSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { parseLines } from "../../fixtures/audit/index.ts";
import { Project } from "../../fixtures/undo.ts";

const [MINUTE, DAY] = [60_000, 86_400_000];
const megabytes = (count, fill = "x") => Buffer.alloc(count * 1e6, fill);
const many = (folder, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}/${n}`, `${folder} ${n}`]));
const later = (milliseconds) => vi.useFakeTimers({ now: Date.now() + milliseconds, toFake: ["Date"] });

let project;
beforeEach(() => {
  project = new Project();
  project.commit({ ".gitignore": "data/\nnode_modules/\n", "src/a.ts": "a", "src/deep/b.ts": "b", "lib/c.ts": "c" });
});
afterEach(() => {
  vi.useRealTimers();
  project.remove();
});

describe("before a call", () => {
  beforeEach(() => {
    project.writeOld({ "notes.md": "the person's" });
    project.prompt();
    project.writeOwn({ "scratch.py": "the agent's" });
  });

  test("what is allowed or asked about is saved, and logged with its id", () => {
    const results = ["rm scratch.py src/a.ts", "rm notes.md", "echo new >> notes.md"].map((one) => project.shell(one));
    expect(results.map(({ verdict }) => verdict)).toEqual(["allow", "ask", "allow"]);
    const [own, asked, edited] = results.map(({ saved }) => saved);
    expect(project.saves().slice(0, 3)).toMatchObject([
      { id: edited.id, files: ["notes.md"] },
      { id: asked.id, files: ["notes.md"] },
      { id: own.id, files: ["scratch.py"] },
    ]);
    expect(own.note).toContain(`omx-policy undo ${own.id} --missing`);
    expect(edited.note).toBeUndefined();
    expect(results[1].message).toContain(`Saved first as ${asked.id}`);
    const logged = parseLines(project.cli(["log", "--json"]).stdout);
    expect(logged.map(({ saved }) => saved.id).sort()).toEqual([own.id, asked.id, edited.id].sort());
    expect(project.cli(["log"]).stdout).toContain(`[saved ${own.id}]`);
    project.cli(["report"]);
    expect(project.text("omx-policy-report.html")).toContain(`1 file: omx-policy undo ${own.id}`);
  });

  test("a call that is denied or loses nothing saves nothing", () => {
    const results = [project.shell("rm notes.md", { canAsk: false }), project.shell("rm src/a.ts")];
    expect(results.map(({ verdict }) => verdict)).toEqual(["deny", "allow"]);
    expect(project.saves().map(({ kind }) => kind)).toEqual(["prompt"]);
  });

  test("a persistent shell has its files saved in each folder that it may be in", () => {
    project.writeOwn({ "lib/scratch.py": "another" });
    project.shell("rm scratch.py", { shellState: { folders: [project.root, project.path("lib")], variables: {} } });
    expect(project.saves()[0].files).toEqual(["lib/scratch.py", "scratch.py"]);
  });

  test("without a session no file is the agent's own, and a sub-agent shares its parent's", () => {
    const callers = [{ session: undefined }, { session: "two" }, { session: "child", parent: "one" }];
    expect(callers.map((who) => project.shell("rm scratch.py", who).verdict)).toEqual(["ask", "ask", "allow"]);
  });

  test("a file that is only touched does not become the agent's own", () => {
    expect(project.shell("echo a > notes.md").verdict).toBe("allow");
    project.writeOwn({ "notes.md": "the person's" });
    expect(project.shell("rm notes.md").decision).toMatchObject({ verdict: "ask", rule: "discard-work" });
    expect(project.shell("echo a > notes.md").verdict).toBe("allow");
    project.writeOwn({ "notes.md": "edited" });
    expect(project.shell("rm notes.md").verdict).toBe("allow");
  });

  test("what cannot be saved stops a delete and the rewriting of the person's file, and nothing else", () => {
    project.configure({ undo: { maxFileMegabytes: 1 } });
    project.writeOld({ "theirs.csv": megabytes(2) });
    project.writeOwn({ "own.csv": megabytes(2) });
    const commands = ["rm own.csv", "echo a > theirs.csv", "echo a > own.csv", "echo a >> theirs.csv"];
    expect(commands.map((one) => project.shell(one).verdict)).toEqual(["ask", "ask", "allow", "allow"]);
    const refusal = project.shell("rm own.csv", { canAsk: false });
    expect(refusal).toMatchObject({ verdict: "deny", message: expect.stringContaining("own.csv (over 1 MB)") });
    project.cli(["allow-once", refusal.id]);
    expect(project.shell("rm own.csv", { canAsk: false }).verdict).toBe("allow");
    expect(project.shell("rm theirs.csv").message).toContain("Not saved: theirs.csv (over 1 MB)");
  });

  test("a store that cannot be written makes a delete ask, and a prompt say so", () => {
    rmSync(project.store, { recursive: true });
    writeFileSync(project.store, "");
    expect(project.shell("rm scratch.py").decision).toMatchObject({ verdict: "ask", rule: "unsaved-work" });
    expect(project.shell("echo a >> notes.md").verdict).toBe("allow");
    expect(project.prompt()).toMatch(/undo/);
  });

  test("only a trusted project can switch it off", () => {
    project.write({ ".omx-policy.json": '{"undo":{"enabled":false}}' });
    expect(project.shell("rm scratch.py").saved).toBeDefined();
    project.cli(["trust"]);
    expect(project.shell("rm scratch.py")).toMatchObject({ verdict: "allow", saved: undefined });
    project.write({ ".omx-policy.json": '{"undo":{"retentionDays":1}}' });
    expect(project.shell("ls").message).toContain("belongs in the user's own config");
  });

  test.each([
    ["claude", "PreToolUse", "Bash"],
    ["codex", "PreToolUse", "Bash"],
    ["gemini", "BeforeTool", "run_shell_command"],
  ])("%s tells the model, and says nothing about permission", (host, hook_event_name, tool_name) => {
    const send = (event) =>
      project.cli(["hook", host], JSON.stringify({ session_id: "s", cwd: project.root, ...event })).stdout;
    send({ hook_event_name: "SessionStart" });
    project.writeOwn({ "new.py": "new" });
    const call = { tool_name, tool_input: { command: "rm new.py" } };
    const answer = send({ ...call, hook_event_name }) || send({ ...call, hook_event_name: "AfterTool" });
    const additionalContext = expect.stringContaining(`undo ${project.saves()[0].id} --missing`);
    expect(JSON.parse(answer)).toEqual({
      hookSpecificOutput: { hookEventName: expect.any(String), additionalContext },
    });
  });
});

test("a save's command holds no value of a secret variable", () => {
  project.writeOwn({ "notes.md": "mine" });
  project.shell("rm notes.md && echo plum-Orchard", { env: { ...project.env, DB_PASSWORD: "plum-Orchard" } });
  expect(JSON.parse(project.undo("--json").stdout)).toMatchObject([{ command: "rm notes.md && echo REDACTED" }]);
});

describe("at a prompt", () => {
  test("a hard link to a secret is a secret too", () => {
    project.write({ ".env": "hush", "a.txt": "plain" });
    linkSync(project.path(".env"), project.path("settings.txt"));
    linkSync(project.path("a.txt"), project.path("b.txt"));
    project.prompt();
    const leftOut = { ".env": "secret", "settings.txt": "secret" };
    expect(project.saves()).toMatchObject([{ files: ["a.txt", "b.txt"], leftOut }]);
  });

  test("so is a hard link to a private file elsewhere", () => {
    writeFileSync(project.path("../home/key"), "hush", { mode: 0o600 });
    linkSync(project.path("../home/key"), project.path("settings.txt"));
    project.prompt();
    expect(project.saves()).toMatchObject([{ files: [], leftOut: { "settings.txt": "secret" } }]);
  });

  test("another work tree is saved once the conversation has worked there, and no other", () => {
    for (const name of ["ours", "theirs"]) project.git("worktree", "add", `../${name}`);
    project.prompt();
    project.writeOwn({ "../ours/draft.md": "first", "../ours/notes.md": "ours", "../theirs/notes.md": "theirs" });
    project.shell("sed -i s/first/second/ ../ours/draft.md");
    project.prompt();
    project.prompt();
    project.delete("../ours/notes.md", "../theirs/notes.md");
    expect(project.undo("last").status).toBe(0);
    expect([project.text("../ours/notes.md"), project.text("../theirs/notes.md")]).toEqual(["ours", undefined]);
  });

  test("all only copies are saved privately, each content once, and no secret", () => {
    project.configure({ secretPaths: ["**/*.vault"] });
    const twice = "the same text";
    project.write({ "src/a.ts": twice, "new/x.md": twice, "data/app.db": "rows", "node_modules/m/i.js": "built" });
    project.write({ ".env": "hush", "data/a.vault": "hush", ".npmrc": "hush" });
    expect([project.prompt(), project.prompt()]).toEqual([undefined, undefined]);
    const save = {
      files: ["data/app.db", "new/x.md", "src/a.ts"],
      leftOut: { ".env": "secret", "data/a.vault": "secret", ".npmrc": "secret" },
    };
    expect(project.saves()).toMatchObject([save, save]);
    expect(project.undo().stdout).toContain("secrets are never copied");
    const stored = project.stored();
    expect(stored.filter(({ text }) => text === twice || text.includes("hush")).map(({ text }) => text)).toEqual([
      twice,
    ]);
    for (const { status } of stored)
      expect(status.isFile() ? [status.mode & 0o777, status.nlink] : [status.mode & 0o777]).toEqual(
        status.isFile() ? [0o600, 1] : [0o700],
      );
  });

  test("a sub-agent's prompt is not the person's", () => {
    project.write({ "notes.md": "a" });
    const event = { hook_event_name: "UserPromptSubmit", session_id: "s", cwd: project.root, prompt: "go" };
    project.cli(["hook", "codex"], JSON.stringify({ ...event, agent_id: "child" }));
    project.cli(["hook", "claude"], JSON.stringify({ ...event, prompt: "<task-notification>done" }));
    expect(project.saves()).toEqual([]);
  });

  test("a cap cuts off bulk data and not work, and the person is told once", () => {
    project.configure({ undo: { maxPromptFiles: 300, maxFileMegabytes: 1 } });
    project.write({ ...many("data", 400), "src/a.ts": "changed", "zoo/draft.md": "new", "big.bin": megabytes(2) });
    expect(project.prompt()).toContain("big.bin (over 1 MB); data (past the first 300 files)");
    expect(project.prompt()).toBeUndefined();
    const [{ files, leftOut }] = project.saves();
    expect(files).toEqual(expect.arrayContaining(["src/a.ts", "zoo/draft.md"]));
    expect(leftOut).toEqual({ "big.bin": "size", data: "count" });
  });

  test("a workspace that is too large for the time is hurried from the third prompt", () => {
    project.write(many("data", 600));
    const now = Date.now;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + 500 * clock.mock.calls.length);
    const notices = [project.prompt(), project.prompt(), project.prompt()];
    clock.mockRestore();
    expect(notices[0]).toContain("not reached in the time");
    const saves = project.stored().filter(({ path, text }) => path.includes("/saves/") && text);
    expect(saves.map(({ text }) => JSON.parse(text).isHurried)).toEqual([undefined, undefined, true]);
  });

  test.each([
    ["a file is written", () => project.write({ "src/deep/b.ts": "B" }), ["src/deep/b.ts"]],
    ["a file is added", () => project.write({ "src/deep/new.ts": "n" }), ["src/deep/new.ts"]],
    ["a folder is added", () => project.write({ "src/deep/er/new.ts": "n" }), ["src/deep/er/new.ts"]],
    ["a commit is taken back", () => project.git("reset", "-q", "HEAD~"), ["lib/d.ts"]],
    [
      "folders change places",
      () => {
        for (const [from, to] of [
          ["lib", "aside"],
          ["src/deep", "lib"],
          ["aside", "src/deep"],
        ])
          renameSync(project.path(from), project.path(to));
      },
      ["lib/b.ts", "src/deep/c.ts", "src/deep/d.ts"],
    ],
  ])("a folder that was clean is looked at again once %s", (_, change, files) => {
    project.commit({ "lib/d.ts": "d" });
    later(MINUTE);
    project.prompt();
    expect(project.stored().find(({ path }) => path.includes("/clean/")).text).toContain("src/deep");
    project.writeOwn({});
    change();
    project.prompt();
    expect(project.saves()).toMatchObject([{ files }]);
  });
});

describe("the store", () => {
  const holds = (text) => project.stored().some((one) => one.text.startsWith(text));

  test("drops old saves, but no content that a newer one needs", () => {
    project.write({ gone: "old text", stays: "lasting text" });
    project.prompt();
    project.delete("gone");
    later(5 * DAY);
    project.prompt();
    later(5 * DAY);
    project.delete("stays");
    project.prompt();
    expect(project.saves()).toMatchObject([{ files: ["stays"] }]);
    expect([holds("old text"), holds("lasting text")]).toEqual([false, true]);
  });

  test("makes room by dropping the oldest saves, and asks while all are fresh", () => {
    project.configure({ undo: { maxTotalMegabytes: 5 } });
    project.prompt();
    project.writeOwn({ a: megabytes(2, "a"), b: megabytes(2, "b"), c: megabytes(2, "c") });
    expect(["rm a", "rm b", "rm c"].map((one) => project.shell(one).verdict)).toEqual(["allow", "allow", "ask"]);
    later(11 * MINUTE);
    expect(project.shell("rm c").verdict).toBe("allow");
    expect([holds("aaaa"), holds("cccc")]).toEqual([false, true]);
  });

  test("loses nothing to a pruning that was killed, and clears a killed save's draft", () => {
    project.write({ "notes.md": "precious" });
    project.prompt();
    project.delete("notes.md");
    const { path } = project.stored().find(({ text }) => text === "precious");
    renameSync(path, `${path}.leaving`);
    writeFileSync(join(path, "../new.abc.draft"), "half");
    project.undo("last");
    expect(project.text("notes.md")).toBe("precious");
    project.delete("notes.md");
    later(DAY);
    project.prompt();
    expect([project.stored().find(({ text }) => text === "precious").path, holds("half")]).toEqual([path, false]);
  });

  test("takes parallel hooks, some of which are killed", async () => {
    const files = many("work", 300);
    project.configure({ undo: { maxSeconds: 8 } });
    project.write(files);
    const event = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "s", cwd: project.root });
    const hooks = Array.from({ length: 5 }, () => project.start(["hook", "claude"]));
    for (const hook of hooks) hook.stdin.end(event);
    const ended = Promise.all(hooks.map((hook) => once(hook, "close")));
    await vi.waitUntil(() => existsSync(join(project.store, "contents")), { interval: 1, timeout: 20_000 });
    for (const hook of hooks.slice(0, 3)) hook.kill("SIGKILL");
    await ended;
    const saves = project.saves();
    expect(saves.length).toBeGreaterThanOrEqual(2);
    for (const { id } of saves) {
      project.delete("work");
      expect(project.undo(id).status).toBe(0);
      expect(Object.keys(files).map((name) => project.text(name))).toEqual(Object.values(files));
    }
  }, 60_000);
});
