import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { RAW_CONTROL } from "../../fixtures/audit/index.ts";
import { Project } from "../../fixtures/undo.ts";

let project;
beforeEach(() => {
  project = new Project();
  project.commit({ "src/a.ts": "committed" });
  project.writeOld({ "notes.md": "notes", "src/a.ts": "a day's work", "docs/plan.md": "plan" });
  project.prompt();
});
afterEach(() => project.remove());

const texts = (...names) => names.map((name) => project.text(name));

function edit(name, text) {
  project.call("Edit", { file_path: project.path(name), old_string: "a", new_string: "b" });
  project.writeOwn({ [name]: text });
}

describe("undo last", () => {
  test("brings back what unread code did, though the person has complained since, and keeps the agent's edits", () => {
    project.prompt();
    project.delete("notes.md");
    project.write({ "docs/plan.md": "junk" });
    edit("src/a.ts", "edited");
    project.prompt();
    edit("src/a.ts", "edited again");
    project.prompt();
    expect(project.undo("last").status).toBe(0);
    expect(texts("notes.md", "docs/plan.md", "src/a.ts")).toEqual(["notes", "plan", "edited again"]);
  });

  test("prefers a file that has vanished to what the person has changed since", () => {
    project.delete("notes.md");
    project.prompt();
    project.write({ "docs/plan.md": "by hand" });
    project.undo("last");
    expect(texts("notes.md", "docs/plan.md")).toEqual(["notes", "by hand"]);
  });

  test("takes the latest version, and leaves earlier turns alone", () => {
    project.write({ "docs/plan.md": "by hand" });
    project.prompt();
    edit("notes.md", "more notes");
    project.shell("rm notes.md");
    project.delete("notes.md");
    project.undo("last");
    expect(texts("notes.md", "docs/plan.md")).toEqual(["more notes", "by hand"]);
  });

  test.each([
    ["edited", () => edit("notes.md", "junk, edited")],
    ["deleted", () => project.shell("rm notes.md") && project.delete("notes.md")],
  ])("brings back the person's file, though what took its place was then %s", (_, next) => {
    project.call("Write", { file_path: project.path("notes.md"), content: "junk" });
    project.writeOwn({ "notes.md": "junk" });
    next();
    project.undo("last");
    expect(project.text("notes.md")).toBe("notes");
  });

  const rename = (from, to) => {
    project.shell(`mv ${from} ${to}`);
    renameSync(project.path(from), project.path(to));
  };

  test.each([
    ["left as it is", () => {}],
    ["edited", () => edit("ideas.md", "more notes")],
    ["committed", () => project.commit({})],
  ])("brings back what is lost, and not the old name of a file that was renamed and %s", (_, next) => {
    rename("notes.md", "ideas.md");
    next();
    project.delete("docs/plan.md");
    project.undo("last");
    expect(texts("notes.md", "docs/plan.md")).toEqual([undefined, "plan"]);
  });

  test("after only a rename, says where the file is, and brings its old name back on request", () => {
    edit("src/a.ts", "edited");
    project.prompt();
    rename("docs", "manual");
    project.prompt();
    expect(project.undo("last").stdout).toContain("docs/plan.md was renamed to manual/plan.md");
    expect(texts("docs/plan.md", "src/a.ts")).toEqual([undefined, "edited"]);
    project.undo("last", "docs/plan.md");
    expect(project.text("docs/plan.md")).toBe("plan");
  });

  test("brings back a file that was renamed and then lost", () => {
    rename("notes.md", "ideas.md");
    project.delete("ideas.md");
    project.undo("last");
    expect(project.text("notes.md")).toBe("notes");
  });

  test("does not take an older copy for the new name of a file", () => {
    project.writeOld({ "notes.bak": "notes" });
    project.prompt();
    project.delete("notes.md");
    project.prompt();
    project.undo("last");
    expect(project.text("notes.md")).toBe("notes");
  });

  test("keeps the edits to a file whose delete was declined", () => {
    project.shell("rm notes.md");
    edit("notes.md", "one");
    edit("notes.md", "two");
    project.delete("docs/plan.md");
    project.undo("last");
    expect(texts("notes.md", "docs/plan.md")).toEqual(["two", "plan"]);
  });

  test("with nothing lost, takes back the latest edit, and then itself", () => {
    edit("notes.md", "one");
    edit("src/a.ts", "two");
    project.undo("last");
    expect(texts("notes.md", "src/a.ts")).toEqual(["one", "a day's work"]);
    project.undo("last");
    expect(texts("notes.md", "src/a.ts")).toEqual(["one", "two"]);
  });

  test("does not take back a restore that the person has gone on from", () => {
    project.write({ "notes.md": "junk" });
    project.undo("last");
    project.prompt();
    project.undo("last");
    expect(project.text("notes.md")).toBe("notes");
  });

  test("says so when nothing differs", () => {
    expect(project.undo("last")).toMatchObject({ status: 0, stdout: expect.stringContaining("Nothing to restore") });
  });
});

test("bytes, modes, times, links and odd names come back, and names are printed as text", () => {
  const odd = "private/-a\n\x1b]0;title\x07\u202e *é.sh";
  const bytes = Buffer.from(Array.from({ length: 3_000_000 }, (_, n) => n % 251));
  project.writeOld({ [odd]: bytes, "private/empty": "" });
  chmodSync(project.path(odd), 0o750);
  chmodSync(project.path("private"), 0o700);
  symlinkSync("../nowhere", project.path("private/link"));
  const { id } = project.shell("rm -r private").saved;
  project.delete("private");
  expect(project.undo().stdout + project.undo(id).stdout).not.toMatch(RAW_CONTROL);
  expect(readFileSync(project.path(odd)).equals(bytes)).toBe(true);
  expect([odd, "private"].map((name) => lstatSync(project.path(name)).mode & 0o777)).toEqual([0o750, 0o700]);
  expect([readlinkSync(project.path("private/link")), project.text("private/empty")]).toEqual(["../nowhere", ""]);
  expect(project.shell("rm private/empty").verdict).toBe("ask");
});

test("paths choose files, a dry run changes nothing, and an undo can be undone", () => {
  const [{ id }] = project.saves();
  project.write({ "notes.md": "new notes", "docs/plan.md": "new plan" });
  const restored = [{ path: project.path("docs/plan.md"), from: id, replaced: true }];
  expect(JSON.parse(project.undo(id, "docs", "--dry-run", "--json").stdout)).toEqual({
    restored,
    skipped: [],
    dryRun: true,
  });
  expect([project.text("docs/plan.md"), project.saves().length]).toEqual(["new plan", 1]);
  const { saved } = JSON.parse(project.cli(["undo", id, "plan.md", "--json"], "", project.path("docs")).stdout);
  expect(texts("notes.md", "docs/plan.md")).toEqual(["new notes", "plan"]);
  project.undo(saved);
  expect(project.text("docs/plan.md")).toBe("new plan");
  expect(project.undo(id, "doc")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("doc is not in the save"),
  });
  expect(project.undo("nonesuch")).toMatchObject({ status: 3, stderr: expect.stringContaining("there is no save") });
});

test("it never writes through a link that has appeared", () => {
  project.write({ "../home/target": "theirs" });
  mkdirSync(project.path("../home/folder"));
  project.delete("notes.md", "docs");
  symlinkSync("../home/target", project.path("notes.md"));
  symlinkSync("../home/folder", project.path("docs"));
  expect(project.undo("last")).toMatchObject({ status: 1, stdout: expect.stringContaining("docs is now a link") });
  expect([...texts("notes.md", "../home/target"), readdirSync(project.path("docs"))]).toEqual(["notes", "theirs", []]);
});

test("it leaves alone what it cannot save, a folder, and a file whose copy is damaged", () => {
  project.configure({ undo: { maxFileMegabytes: 1 } });
  project.delete("docs/plan.md");
  project.write({ "notes.md": Buffer.alloc(2e6), "docs/plan.md/inner": "inner", "src/a.ts": "present" });
  writeFileSync(project.stored().find(({ text }) => text === "a day's work").path, "a day's w0rk");
  const { restored, skipped } = JSON.parse(project.undo("last", "--json").stdout);
  expect([restored, skipped.map(({ why }) => /folder|over 1 MB|damaged/.exec(why)[0])]).toEqual([
    [],
    ["folder", "over 1 MB", "damaged"],
  ]);
  expect([project.text("notes.md").length, ...texts("docs/plan.md/inner", "src/a.ts")]).toEqual([
    2e6,
    "inner",
    "present",
  ]);
});

test("--missing overwrites nothing and brings back no protected file", () => {
  project.write({ ".claude/settings.json": "{}" });
  project.prompt();
  project.delete("notes.md", ".claude");
  project.write({ "docs/plan.md": "new plan" });
  expect(project.undo(project.saves()[0].id, "--missing").status).toBe(1);
  expect(texts("notes.md", "docs/plan.md", ".claude/settings.json")).toEqual(["notes", "new plan", undefined]);
  expect(project.shell("omx-policy undo last").message).toContain("--missing");
});

test("staged contents come back beside the file, once git has dropped them", () => {
  project.git("add", "src/a.ts");
  project.write({ "src/a.ts": "on disk" });
  const { id } = project.shell("git reset --hard").saved;
  expect(project.undo(id).stdout).toContain("Nothing to restore");
  project.git("reset", "-q", "--hard");
  project.undo("last");
  expect(texts("src/a.ts", "src/a.ts.staged")).toEqual(["on disk", "a day's work"]);
});

test.each([
  ["reset", "changed"],
  ["reset HEAD -- src", "deleted"],
  ["restore --staged src/a.ts", "changed"],
  ["rm --cached src/a.ts", "deleted"],
  ["rm -f src/a.ts", "changed"],
  ["read-tree HEAD", "changed"],
])("git %s is allowed, and the staged contents of a %s file come back", (command, state) => {
  project.writeOwn({ "src/a.ts": "staged in this turn" });
  project.git("add", "src/a.ts");
  if (state === "deleted") project.delete("src/a.ts");
  else project.writeOwn({ "src/a.ts": "on disk" });
  expect(project.shell(`git ${command}`).verdict).toBe("allow");
  project.git(...command.split(" "));
  project.undo("last");
  expect(project.text("src/a.ts.staged")).toBe("staged in this turn");
});

test("unstaging what is on disk too saves nothing", () => {
  project.git("add", "src/a.ts");
  expect(project.shell("git reset").saved).toBeUndefined();
});

test("staged contents that git add replaces are in the prompt's save", () => {
  project.git("add", "src/a.ts");
  project.write({ "src/a.ts": "on disk" });
  project.prompt();
  project.git("add", "src/a.ts");
  project.undo(project.saves()[0].id);
  expect(project.text("src/a.ts.staged")).toBe("a day's work");
});

test.each(["prompt", "call"])("a repository inside the workspace comes back whole from a %s's save", (kind) => {
  project.commit({ "main.c": "int main;" }, "inner");
  project.git("-C", "inner", "gc", "-q");
  if (kind === "prompt") project.prompt();
  else project.shell("rm -rf inner");
  project.delete("inner");
  expect(project.undo("last").status).toBe(0);
  expect([
    project.git("-C", "inner", "log", "--format=%s", "--", "main.c"),
    project.git("-C", "inner", "status", "-s"),
  ]).toEqual(["work", ""]);
});

test("a repository that is still there is not wound back", () => {
  project.commit({ "main.c": "one" }, "inner");
  project.prompt();
  project.commit({}, "inner");
  project.undo("last");
  project.undo(project.saves()[0].id);
  expect(project.git("-C", "inner", "rev-list", "--count", "HEAD")).toBe("2");
});

test("saves are found from a subfolder after the repository itself is gone", () => {
  project.delete(".git", "notes.md");
  project.cli(["undo", "last"], "", project.path("docs"));
  expect(project.text("notes.md")).toBe("notes");
});

test("an undo that is killed leaves whole files, and the next one finishes", async () => {
  const names = Array.from({ length: 400 }, (_, n) => `work/${n}`);
  project.configure({ undo: { maxSeconds: 8 } });
  project.write(Object.fromEntries(names.map((name) => [name, name.repeat(2000)])));
  project.prompt();
  project.delete("work");
  const undo = project.start(["undo", "last"]);
  const ended = once(undo, "close");
  await vi.waitUntil(() => existsSync(project.path("work/1")), { interval: 1, timeout: 20_000 });
  undo.kill("SIGKILL");
  await ended;
  const isWhole = (name) => project.text(name) === name.repeat(2000);
  expect(names.filter((name) => existsSync(project.path(name)) && !isWhole(name))).toEqual([]);
  project.undo("last");
  expect([names.every(isWhole), readdirSync(project.path("work")).length]).toEqual([true, names.length]);
}, 60_000);

test.each([
  ["merge", "merge --abort"],
  ["rebase", "rebase --abort"],
  ["cherry-pick", "cherry-pick --skip"],
])("a conflict of git %s that was resolved comes back after git %s, which is allowed", (start, end) => {
  project.commit({});
  project.git("checkout", "-b", "other");
  project.commit({ "src/a.ts": "theirs" });
  project.git("checkout", "main");
  project.commit({ "src/a.ts": "ours" });
  project.tryGit(start, "other");
  project.writeOwn({ "src/a.ts": "resolved" });
  project.git("add", "src");
  expect(project.shell(`git ${end}`).verdict).toBe("allow");
  project.git(...end.split(" "));
  project.undo("last");
  expect(project.text("src/a.ts")).toBe("resolved");
});
