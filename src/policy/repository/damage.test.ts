import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Scratch } from "../../../fixtures/repository/scratch.ts";
import { realFileSystem } from "../paths/index.ts";

/** About what a decision has. */
const BUDGET = 120_000;
class OverBudget {}

let scratch;
beforeEach(() => {
  scratch = new Scratch();
  scratch.commit({ "src/clean": "a", "src/edited": "b", "src/staged": "c", ".gitignore": "*.db\n" });
  scratch.write({ "src/edited": "x", "src/staged": "y", "src/new": "z" });
  scratch.git("add", "src/staged");
});
afterEach(() => scratch.remove());

function askEverything(fileSystem = realFileSystem, budget = BUDGET) {
  let left = budget;
  const spend = (entries) => {
    left -= entries;
    if (!(left >= 0)) throw new OverBudget();
  };
  const git = scratch.read({ fileSystem, spend });
  const states = scratch.states(git.files(scratch.path("src"), { all: true }));
  const repository = git.repositoryAt(scratch.root);
  for (const question of ["branch", "remotes", "push", "workTrees", "staged"]) repository[question]();
  for (const part of ["tracked", "untracked", "ignored"]) Array.from(repository.files(part));
  repository.commit("HEAD");
  return states;
}

const patch = (name, change) => {
  const bytes = readFileSync(scratch.path(name));
  scratch.write({ [name]: change(bytes) ?? bytes });
};
const replace = (name, make) => {
  rmSync(scratch.path(name), { force: true });
  make(scratch.path(name));
};
const looseFile = (revision) => `.git/objects/${scratch.git("rev-parse", revision).replace(/^../, "$&/")}`;
const configure = (text) => appendFileSync(scratch.path(".git/config"), text);

test.each(
  Object.entries({
    "an empty index": () => scratch.write({ ".git/index": "" }),
    "an index cut short": () => truncateSync(scratch.path(".git/index"), 150),
    "index version 5": () => patch(".git/index", (bytes) => void bytes.writeUInt32BE(5, 4)),
    "four billion entries": () => patch(".git/index", (bytes) => void bytes.writeUInt32BE(2 ** 32 - 1, 8)),
    "a required extension": () => patch(".git/index", (bytes) => void bytes.write("tree", bytes.indexOf("TREE"))),
    "an index of 8 GB": () => truncateSync(scratch.path(".git/index"), 2 ** 33),
    "a pipe as the index": () => replace(".git/index", (path) => execFileSync("mkfifo", [path])),
    "a device as the config": () => replace(".git/config", (path) => symlinkSync("/dev/zero", path)),
    "a missing shared index": () => {
      scratch.git("update-index", "--split-index");
      for (const name of readdirSync(scratch.path(".git")))
        if (/^shared/.test(name)) rmSync(scratch.path(`.git/${name}`));
    },
    "no HEAD": () => rmSync(scratch.path(".git/HEAD")),
    "a HEAD that leaves the folder": () => scratch.write({ ".git/HEAD": "ref: refs/../../src/clean\n" }),
    "a loop of refs": () => scratch.write({ ".git/refs/heads/main": "ref: refs/heads/main\n" }),
    "an empty ref": () => scratch.write({ ".git/refs/heads/main": "" }),
    "a missing commit": () => rmSync(scratch.path(looseFile("HEAD"))),
    "a tree that inflates to 100 MB": () => {
      const name = looseFile("HEAD:src");
      replace(name, () => scratch.write({ [name]: deflateSync(Buffer.alloc(1e8)) }));
    },
    "an unknown repository extension": () => configure("[extensions]\nfuture = yes\n"),
    "a work tree elsewhere": () => configure("[core]\nworktree = ../src\n"),
    "a bad config line": () => configure("[core\n"),
    "a config that includes itself": () => configure("[include]\npath = config\npath = config\n"),
    "a config that includes a secret": () => {
      scratch.write({ ".env": "[a]\nb = c\n" });
      configure("[include]\npath = ../.env\n");
    },
  }),
)("with %s, a committed file is an only copy", (_, damage) => {
  expect(askEverything()["src/clean"]).toBe("restorable");
  damage();
  expect(askEverything()["src/clean"]).toBe("unreadable");
});

test("an ignore file that cannot be read leaves its files in reach of every clean", () => {
  truncateSync(scratch.path(".gitignore"), 2 ** 30);
  const repository = scratch.read().repositoryAt(scratch.root);
  for (const part of ["untracked", "ignored"])
    expect(scratch.states(repository.files(part))).toHaveProperty(["src/new"]);
});

test("patterns that would backtrack, and a loop of alternates, are answered", () => {
  const name = `src/${"a".repeat(200)}`;
  scratch.write({
    ".gitignore": `${"*a".repeat(40)}b\n${"**/a/".repeat(40)}b`,
    [name]: "",
    ".git/objects/info/alternates": ".",
  });
  expect(askEverything()).toMatchObject({ [name]: "untracked", "src/clean": "restorable" });
});

test("no ignore file throws", () => {
  const pieces = fc.constantFrom(..."\\/*?[]!^-#(){}|+$. a\r\n\0", "**", "[:alpha:]");
  const property = fc.property(fc.string({ unit: pieces, maxLength: 30 }), (text) => {
    scratch.write({ ".gitignore": text, "src/.gitignore": text });
    expect(askEverything()["src/new"]).toMatch(/^(untracked|ignored)$/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a tree as deep as a path can be is walked", () => {
  const name = `src/${"d/".repeat(1900)}a`;
  scratch.write({ [name]: "a" });
  expect(scratch.states(scratch.read().files(scratch.path("src")))[name]).toBe("untracked");
  execFileSync("rm", ["-r", scratch.path("src/d")]);
});

test("the end of the budget is never mistaken for damage", () => {
  for (let budget = 0; budget < 600; budget += 7)
    expect(() => askEverything(realFileSystem, budget)).toThrow(OverBudget);
  scratch.write({ ".gitignore": "*.a\n".repeat(100_000) });
  expect(() => askEverything()).toThrow(OverBudget);
});

test.each([
  ["loose", []],
  ["packed", ["update-index --index-version 4", "gc -q"]],
  ["split", ["update-index --split-index", "add src/new"]],
])("no damage to a %s repository throws or hides a change", (_, steps) => {
  for (const step of steps) scratch.git(...step.split(" "));
  const read = new Set();
  const noting = (path, ...range) => read.add(path) && realFileSystem.readBytes(path, ...range);
  askEverything({ ...realFileSystem, readBytes: noting });
  const files = [...read].filter((path) => path.includes("/.git/"));
  const edits = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(0, 127, 128, 255))), {
    maxLength: 4,
  });
  const property = fc.property(
    fc.constantFrom(...files),
    edits,
    fc.option(fc.nat(), { freq: 2 }),
    (file, edits, cut) => {
      const bytes = readFileSync(file).subarray(0, cut === null ? undefined : cut % statSync(file).size);
      for (const [at, byte] of edits) bytes[at % bytes.length] = byte;
      const readBytes = (path, start, length) =>
        path === file ? bytes.subarray(start, start + length) : realFileSystem.readBytes(path, start, length);
      const states = askEverything({ ...realFileSystem, readBytes });
      for (const name of ["edited", "staged", "new"])
        expect(states[`src/${name}`]).toMatch(/^(?!restorable|regenerable)/);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 600 });
});
