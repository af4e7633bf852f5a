import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  chmodSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { setTimeout } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { Scratch } from "../../../fixtures/repository/scratch.ts";
import { realFileSystem } from "../paths/index.ts";

let scratch;
beforeEach(() => {
  scratch = new Scratch();
});
afterEach(() => scratch.remove());

const states = (name = ".", options = {}, overrides = {}) =>
  scratch.states(scratch.read(overrides).files(scratch.path(name), { all: true, keepsGit: name === ".", ...options }));
const part = (name, options) =>
  scratch.states(scratch.read().repositoryAt(scratch.root).files(name, undefined, options));
const touch = (name, time = 1e9) => utimesSync(scratch.path(name), time, time);

/** The real file system, noting the paths that one of its methods is given. */
function watching(method) {
  const paths = [];
  const watched = (path, ...rest) => paths.push(path) && realFileSystem[method](path, ...rest);
  return { paths, fileSystem: { ...realFileSystem, [method]: watched } };
}

describe("tracked files", () => {
  test("an untouched file is not opened, and a touched one is compared", async () => {
    scratch.commit({ same: "one", touched: "one", edited: "one" });
    await setTimeout(20);
    scratch.git("update-index", "--force-write-index");
    touch("touched");
    scratch.write({ edited: "two" });
    const { paths, fileSystem } = watching("readBytes");
    expect(states(".", {}, { fileSystem })).toEqual({ same: "restorable", touched: "restorable", edited: "modified" });
    expect(paths).not.toContain(scratch.path("same"));
  });

  test("an edit that keeps size and modification time is seen", async () => {
    scratch.write({ a: "one" });
    touch("a");
    scratch.commit({});
    await setTimeout(20);
    scratch.write({ a: "two" });
    touch("a");
    expect(states()).toEqual({ a: "modified" });
  });

  test("times are not trusted for a file written as late as the index", () => {
    scratch.commit({ a: "one" });
    const status = realFileSystem.status(scratch.path("a"));
    scratch.write({ a: "two" });
    touch(".git/index", status.mtimeMs / 1000 - 0.001);
    const fileSystem = {
      ...realFileSystem,
      status: (path) => (path.endsWith("/a") ? status : realFileSystem.status(path)),
    };
    expect(states(".", {}, { fileSystem })).toEqual({ a: "modified" });
  });

  test("a change of mode is a change, staged or not", () => {
    scratch.commit({ a: "a", b: "b" });
    for (const name of ["a", "b"]) chmodSync(scratch.path(name), 0o755);
    scratch.git("add", "b");
    expect(states()).toEqual({ a: "modified", b: "staged" });
  });

  test("a checkout with CRLF from attributes is restorable after a touch", () => {
    scratch.commit({
      ".gitattributes": "*.bat text eol=crlf\n",
      "a.bat": "a\r\nb\r\n",
      "b.bat": "a\r\n",
      plain: "a\n",
    });
    touch("a.bat");
    scratch.write({ "b.bat": "b\r\n", plain: "a\r\n" });
    expect(states()).toMatchObject({ "a.bat": "restorable", "b.bat": "modified", plain: "modified" });
  });

  test("a secret is restorable only by its times, and is never opened", async () => {
    scratch.commit({ ".env": "A=1", "a.key": "k", "vault.txt": "v" });
    await setTimeout(20);
    scratch.git("update-index", "--force-write-index");
    for (const name of ["a.key", "vault.txt"]) touch(name);
    const { paths, fileSystem } = watching("readBytes");
    const found = states(".", {}, { fileSystem, isSecret: (path) => path.endsWith("vault.txt") });
    expect(found).toEqual({ ".env": "restorable", "a.key": "modified", "vault.txt": "modified" });
    expect(paths.filter((path) => /\.env|a\.key|vault/.test(path))).toEqual([]);
  });

  test("where case is ignored, another spelling is the same file", () => {
    scratch.commit({ "Src/A.txt": "a", "Src/é.txt": "e", "src/b.txt": "b" });
    scratch.git("config", "core.ignoreCase", "true");
    for (const name of ["Src", "src"]) rmSync(scratch.path(name), { recursive: true });
    scratch.write({ "SRC/a.TXT": "a", "SRC/e\u0301.txt": "e", "SRC/b.txt": "changed" });
    expect(states()).toEqual({ "SRC/a.TXT": "restorable", "SRC/e\u0301.txt": "restorable", "SRC/b.txt": "modified" });
  });

  test("a file that is back in a folder left out of a sparse index is compared", () => {
    scratch.commit({ "in/a": "a", "out/deep/b": "b", "out/c": "c" });
    scratch.git("sparse-checkout", "set", "--cone", "--sparse-index", "in");
    expect(scratch.git("ls-files", "--sparse")).toBe("in/a\nout/");
    scratch.write({ "out/deep/b": "b", "out/c": "x", "out/d": "d" });
    expect(states("out")).toEqual({ "out/deep/b": "restorable", "out/c": "modified", "out/d": "untracked" });
  });

  test("a split index with long runs of deleted and replaced entries", () => {
    const many = (folder, text) => Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`${folder}/${n}`, text]));
    scratch.commit({ ...many("a", "1"), ...many("b", "1"), ...many("c", "1"), ...many("d", "1") });
    scratch.git("config", "splitIndex.maxPercentChange", "100");
    scratch.git("update-index", "--split-index");
    scratch.write(many("c", "2"));
    scratch.git("add", "c");
    scratch.git("rm", "-r", "--cached", "b");
    const kinds = (folder) => [...new Set(Object.values(states(folder)))];
    expect(["a", "b", "c", "d"].flatMap(kinds)).toEqual(["restorable", "untracked", "staged", "restorable"]);
  });

  test.each(["true", "false"])("trees stored as deltas, with useDeltaBaseOffset %s", (byOffset) => {
    const files = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`src/file${n}`, `${n}`]));
    for (let round = 0; round < 6; round++) scratch.commit({ ...(round ? {} : files), [`src/file${round}`]: "new" });
    scratch.git("-c", `repack.useDeltaBaseOffset=${byOffset}`, "repack", "-adf");
    const bases = scratch.git("cat-file", "--batch-all-objects", "--batch-check=%(objecttype) %(deltabase)");
    expect(bases.match(/^tree (?!0{40})/gm).length).toBeGreaterThan(3);
    for (let round = 5; round > 0; round--) {
      scratch.git("reset", "--soft", "HEAD~");
      const expected = scratch.git("diff", "--cached", "--name-only").split("\n");
      expect(states("src", { all: false })).toEqual(Object.fromEntries(expected.map((name) => [name, "staged"])));
    }
  });

  test("conflicts, tracked paths, and staged contents that are no longer on disk", () => {
    scratch.commit({ "src/a": "base", "src/b": "b" });
    scratch.git("branch", "side");
    scratch.commit({ "src/a": "ours" });
    scratch.git("switch", "side");
    scratch.commit({ "src/a": "theirs" });
    scratch.tryGit("merge", "main");
    scratch.write({ gone: "x" });
    scratch.git("add", "gone");
    rmSync(scratch.path("gone"));
    const repository = scratch.read().repositoryAt(scratch.root);
    const paths = ["src/a", "src/b", "src", "new"].map((name) => scratch.path(name));
    expect(paths.map((path) => repository.isConflicted(path))).toEqual([true, false, false, false]);
    expect(paths.map((path) => repository.isTracked(path))).toEqual([true, true, true, false]);
    expect(repository.staged()).toEqual([scratch.path("gone")]);
  });
});

test("each of git's commands reaches its own part", () => {
  scratch.commit({ ".gitignore": "*.db\n", a: "a", b: "b", dropped: "d", "was-file": "f" });
  scratch.git("rm", "--cached", "dropped");
  rmSync(scratch.path("was-file"));
  scratch.write({ a: "new", dropped: "new", "was-file/x.db": "x", "notes/n": "n", "notes/app.db": "r" });
  scratch.commit({ c: "c" }, "tool");
  expect(part("tracked")).toEqual({ a: "modified", dropped: "untracked", "was-file/x.db": "ignored" });
  expect(part("untracked")).toEqual({ dropped: "untracked", "notes/n": "untracked" });
  expect(part("ignored")).toEqual({ "notes/app.db": "ignored", "was-file/x.db": "ignored" });
  expect(part("untracked", { nested: true })).toMatchObject({ "tool/c": "repository", "tool/.git/HEAD": "repository" });
});

test("a deeper ignore file can bring back a folder", () => {
  scratch.commit({ ".gitignore": "\ufefflib/\r\n", "[x]/.gitignore": "!lib/\n/top\n" });
  scratch.write({ "lib/a": "a", "[x]/lib/a": "a", "[x]/top": "t", "[x]/lib/top": "t" });
  const expected = { "lib/a": "ignored", "[x]/lib/a": "untracked", "[x]/top": "ignored", "[x]/lib/top": "untracked" };
  expect(states(".", { all: false })).toEqual(expected);
});

describe("repositories inside others", () => {
  test("a nested one is lost with its .git, and keeps its files otherwise", () => {
    scratch.commit({ a: "a" });
    scratch.commit({ "src/b": "b", "node_modules/x": "x" }, "tool");
    expect(new Set(Object.values(states("tool")))).toEqual(new Set(["repository"]));
    expect(Object.keys(states("tool"))).toEqual(expect.arrayContaining(["tool/src/b", "tool/.git/HEAD"]));
    expect(states("tool/src")).toEqual({ "tool/src/b": "restorable" });
    expect(states(".", { all: false })).toEqual({});
    expect(states(".", { keepsGit: false })).toMatchObject({ a: "repository", ".git/HEAD": "repository" });
    expect(states(".git/HEAD", { keepsGit: true })).toEqual({ ".git/HEAD": "repository" });
  });

  test("a submodule and a linked work tree are kept by the repository outside them", () => {
    scratch.commit({ x: "x", y: "y" }, "../library");
    scratch.commit({ a: "a" });
    scratch.git("submodule", "add", "../library", "lib");
    scratch.commit({});
    scratch.git("worktree", "add", "trees/fix");
    const lost = (name) => states(name, { all: false });
    expect({ ...lost("lib"), ...lost("trees") }).toEqual({});
    scratch.write({ "lib/x": "new", "trees/fix/a": "new" });
    expect({ ...lost("lib"), ...lost("trees") }).toEqual({ "lib/x": "modified", "trees/fix/a": "modified" });
    expect({ ...part("tracked"), ...part("untracked") }).toEqual({});
  });

  test("a clone in a folder for output is not regenerable", () => {
    scratch.commit({ "package.json": "{}", ".gitignore": "dist\n" });
    scratch.commit({ "index.html": "x" }, "dist");
    expect(states(".", { keepsGit: false })["dist/index.html"]).toBe("repository");
  });
});

describe("regenerable files", () => {
  // The file, what else is there, and what is ignored.
  const REGENERABLE = [
    ["a/node_modules/x/i.js"],
    ["src/__pycache__/a.pyc"],
    ["src/main.o"],
    ["app.tsbuildinfo"],
    ["docs/.DS_Store"],
    [".next/a.js"],
    ["target/debug/app", "Cargo.toml"],
    ["api/target/a.jar", "api/pom.xml"],
    [".venv/bin/python", ".venv/pyvenv.cfg"],
    ["ios/Pods/a.m", "ios/Podfile"],
    [".gradle/8/a.bin", "settings.gradle.kts"],
    ["dist/a.js", "package.json"],
    ["coverage/a.html", "coverage/lcov.info"],
    [".terraform/providers/a"],
    ["dist/a.js", undefined, "dist"],
    ["web/build/a.js", "web/package.json", "build/"],
    ["build/a.js", undefined, "build/*"],
    ["bin/a.dll", "App.csproj", "bin"],
  ];
  const KEPT = [
    ["src/build/plan.md", "package.json"],
    ["src/build/plan.md", "package.json", "build"],
    ["build/plan.md", "package.json"],
    ["build/app.db", "package.json", "*.db"],
    ["target/customers.csv", undefined, "target"],
    ["env/prod.yaml", undefined, "env"],
    ["notes/a.md", "notes/pyvenv.cfg"],
    ["coverage/policy.pdf"],
    ["out/results.csv", "pyproject.toml", "out"],
    [".terraform/terraform.tfstate"],
    ["vendor/fork.go", "go.mod"],
    ["model.obj"],
  ];
  const stateOf = (name, other, ignored) => {
    scratch.write({ [name]: "x", ...(other && { [other]: "x" }) });
    if (ignored) {
      scratch.git("init");
      scratch.write({ ".gitignore": ignored });
    }
    return states(name)[name];
  };
  const cases = (rows) => rows.map((row) => [row.filter(Boolean).join(", "), row]);

  test.each(cases(REGENERABLE))("is: %s", (_, row) => expect(stateOf(...row)).toBe("regenerable"));
  test.each(cases(KEPT))("is not: %s", (_, row) =>
    expect(stateOf(...row)).toMatch(/^(outside-git|untracked|ignored)$/),
  );

  test("among committed files, only what is ignored wholesale is output", () => {
    scratch.commit({
      "package.json": "{}",
      "build/make.js": "a",
      "dist/.gitkeep": "",
      ".gitignore": "*.db\ndist/*\n!.gitkeep",
    });
    scratch.write({ "build/make.js": "b", "build/new.js": "n", "build/app.db": "r", "dist/a.js": "x" });
    const expected = { "build/make.js": "modified", "build/new.js": "untracked", "build/app.db": "ignored" };
    expect(states(".", { all: false })).toEqual(expected);
  });

  test("a folder above the workspace does not make it output", () => {
    scratch.write({ "node_modules/app/notes.md": "x" });
    const cwd = scratch.path("node_modules/app");
    const machine = { platform: process.platform, env: scratch.env, home: scratch.home, cwd, workspace: cwd };
    expect(states("node_modules/app", {}, { machine })).toEqual({ "node_modules/app/notes.md": "outside-git" });
  });
});

test("walks no further than it must", () => {
  scratch.commit({ a: "a" });
  scratch.write({ a: "b", "node_modules/x/i.js": "x", "data/big/a": "x", "notes/n": "n" });
  const listed = (walk) => {
    const { paths, fileSystem } = watching("list");
    walk(scratch.read({ fileSystem }));
    return paths.map((path) => path.slice(scratch.root.length));
  };
  const skip = (path) => path.endsWith("/data");
  expect(listed((git) => [...git.files(scratch.root, { keepsGit: true, skip })])).toEqual(["", "/notes"]);
  expect(listed((git) => git.files(scratch.root, { keepsGit: true }).next())).toEqual([""]);
  expect(listed((git) => [...git.repositoryAt(scratch.root).files("tracked")])).toEqual([""]);
});

test("links are not followed, pipes hold nothing, and a name that is not UTF-8 is an only copy", () => {
  scratch.commit({ "d/a": "a" });
  symlinkSync(scratch.home, scratch.path("d/home"));
  execFileSync("mkfifo", [scratch.path("d/pipe")]);
  writeFileSync(Buffer.concat([Buffer.from(scratch.path("d/")), Buffer.of(255)]), "x");
  expect(states("d")).toEqual({ "d/a": "restorable", "d/home": "untracked", "d/\ufffd": "unreadable" });
  expect(states("missing")).toEqual({});
});

test("only writing makes a file new", async () => {
  const names = ["old", "moved", "mode", "ahead", "backdated", "edited"];
  scratch.write(Object.fromEntries(names.map((name) => [name, "x"])));
  await setTimeout(30);
  const since = Date.now();
  await setTimeout(30);
  renameSync(scratch.path("moved"), scratch.path("moved-here"));
  chmodSync(scratch.path("mode"), 0o700);
  touch("ahead", since / 1000 + 3600);
  touch("backdated", since / 1000 + 0.001);
  appendFileSync(scratch.path("edited"), "y");
  scratch.write({ made: "x", script: readFileSync(scratch.path("old")) });
  await setTimeout(20);
  chmodSync(scratch.path("script"), 0o700);
  const own = [...scratch.read().files(scratch.root)].filter(({ changedAt }) => changedAt > since);
  expect(Object.keys(scratch.states(own)).sort()).toEqual(["edited", "made", "script"]);
});
