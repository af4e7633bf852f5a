import { appendFileSync, rmSync, symlinkSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { Scratch } from "../../../fixtures/repository/scratch.ts";
import { realFileSystem } from "../paths/index.ts";

let scratch;
beforeEach(() => {
  scratch = new Scratch();
  scratch.commit({ a: "a" });
});
afterEach(() => scratch.remove());

/** None of these questions may read the index. */
function repositoryAt(name = ".") {
  const readBytes = (path, ...range) => {
    expect(path).not.toMatch(/\/index$/);
    return realFileSystem.readBytes(path, ...range);
  };
  return scratch.read({ fileSystem: { ...realFileSystem, readBytes } }).repositoryAt(scratch.path(name));
}

const run = (...lines) => lines.map((line) => scratch.git(...line.split(" ")));
const configure = (text) => appendFileSync(scratch.path(".git/config"), text);

describe.each(["loose", "packed", "reftable"])("%s refs", (format) => {
  test("name what git says they name", ({ skip }) => {
    run("tag -a v1 -m v1", "switch -c side");
    scratch.commit({ b: "b" });
    run("switch main", "tag same");
    scratch.commit({ a: "2" });
    run("merge side -m merge", "branch same", "branch gone", "remote add origin ../shop", "fetch origin");
    run("branch -u origin/side", "remote set-head origin side");
    for (let n = 0; n < 20; n++) run(`branch ${`${n}`.padEnd(240, "x")}`);
    if (format === "packed") run("gc -q");
    if (format === "reftable" && scratch.tryGit("refs", "migrate", "--ref-format=reftable") === undefined)
      skip("This git has no reftables.");
    run("branch -D gone", "branch -f side main");
    const id = scratch.git("rev-parse", "HEAD~");
    const revisions = `HEAD @ HEAD~ HEAD^2 HEAD^2~1 HEAD^0 HEAD~9 HEAD^3 v1 v1^{} same heads/same side gone origin @{u}
      main@{upstream}~ origin/main FETCH_HEAD ORIG_HEAD refs/tags/v1 ../config config ${"9".padEnd(240, "x")}
      ${id} ${id.slice(0, 7)} ${"0".repeat(40)}`.split(/\s+/);
    const repository = repositoryAt();
    for (const revision of revisions)
      expect(repository.commit(revision), revision).toBe(
        scratch.tryGit("rev-parse", "--verify", `${revision}^{commit}`),
      );
    const refs = ["heads/side", "tags/v1", "heads/gone", "heads/v1", "heads", "heads/../../HEAD"];
    expect(refs.map((ref) => repository.hasRef(`refs/${ref}`))).toEqual([true, true, false, false, false, false]);
    expect([repository.branch(), repository.remotes()[0].defaultBranch]).toEqual(["main", "side"]);
  });
});

test("an unborn branch has a name and no commit, and a detached HEAD the reverse", () => {
  run("checkout --detach");
  expect([repositoryAt().branch(), repositoryAt().commit("HEAD")]).toEqual([undefined, ...run("rev-parse HEAD")]);
  run("switch --orphan new");
  expect([repositoryAt().branch(), repositoryAt().commit("HEAD")]).toEqual(["new", undefined]);
  expect(repositoryAt("../home")).toBeUndefined();
});

test("config reads as git reads it", () => {
  const conditions =
    `gitdir:shop/ gitdir:sho/ gitdir:${scratch.root} gitdir:${scratch.root}/.git gitdir/i:SHOP/ gitdir:SHOP/
    gitdir:~/ gitdir:./ onbranch:main onbranch:ma* onbranch:main/ onbranch:other unknown:x
    hasconfig:remote.*.url:https://example.com/** hasconfig:remote.*.url:https://example.com/*`.split(/\s+/);
  scratch.write({
    "../home/.config/git/config": "\ufeff[a]\r\n\tcrlf = one \\\r\n two\r\n[include]\npath = ~/linked\npath = missing",
    "../home/dotfiles/more":
      '[A "Sub \\"x\\""] Flag\n[a.Old]\nempty =\nquoted = " a;b " c  d # note\n; note\ne=\\t\\\\\\"',
    ...Object.fromEntries(conditions.map((condition, n) => [`.git/if${n}`, `[holds]\nit = "${condition}"`])),
  });
  symlinkSync("dotfiles/more", scratch.path("../home/linked"));
  run("remote add origin https://example.com/acme/shop");
  configure(conditions.map((condition, n) => `[includeIf "${condition}"]\npath = if${n}\n`).join(""));
  Object.assign(scratch.env, { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "Env.Sub.Key", GIT_CONFIG_VALUE_0: "1" });
  scratch.env.GIT_CONFIG_PARAMETERS = String.raw`'b.one'='it'\''s = so' 'b.two=2'`;
  const listed = scratch.git("config", "--list", "-z").split("\0");
  const expected = listed
    .filter((line) => /^(?!include)./.test(line))
    .map((line) => [...line.split("\n"), "true"].slice(0, 2));
  expect(
    repositoryAt()
      .config()
      .settings.filter(([key]) => !key.startsWith("include")),
  ).toEqual(expected);
});

test("remotes have the URLs that git would use", () => {
  configure(`[url "https://example.com/"]\ninsteadOf = ex:\n[url "https://example.org/"]\ninsteadOf = ex:long/
    [url "ssh://example.com/"]\npushInsteadOf = ex:push/
    [remote "plain"]\nurl = ex:a\nurl = ex:long/b\n[remote "with.dot"]\nurl = ex:push/c\nurl = ex:d
    [remote "own"]\nurl = ex:push/e\npushurl = ex:f\npushurl = ex:push/g\n`);
  const expected = ["plain", "with.dot", "own"].map((name) => {
    const [url, pushUrls] = run(`remote get-url ${name}`, `remote get-url --push --all ${name}`);
    return { name, url, pushUrls: pushUrls.split("\n"), defaultBranch: undefined };
  });
  expect(repositoryAt().remotes()).toEqual(expected);
});

describe("a push", () => {
  const UPSTREAM = "branch.topic.remote=origin branch.topic.merge=refs/heads/main";
  beforeEach(() => {
    run("init --bare ../origin", "init --bare ../fork", "remote add origin ../origin", "remote add fork ../fork");
    run("switch -c topic");
  });

  function pushWith(settings, ...words) {
    run(...settings.split(" ").map((setting) => `config ${setting.replace("=", " ")}`));
    return repositoryAt().push(...words);
  }

  test.each([
    ["push.default=current"],
    ["branch.topic.remote=fork branch.topic.merge=refs/heads/topic"],
    [`${UPSTREAM} push.default=upstream`],
    [`${UPSTREAM} push.default=upstream`, "origin", "topic"],
    [`${UPSTREAM} push.default=current`, "origin", "topic"],
    [`${UPSTREAM} remote.pushDefault=fork`],
    [`${UPSTREAM} remote.pushDefault=origin branch.topic.pushRemote=fork`],
    [UPSTREAM, "fork"],
    ["remote.origin.push=refs/heads/topic:refs/heads/main"],
    ["remote.origin.push=refs/heads/*:refs/heads/mine/*", "origin", "topic"],
  ])("goes where git sends it: %s %s %s", (settings, ...words) => {
    const { remote, refspecs } = pushWith(settings, ...words);
    const output = scratch.git("push", "--dry-run", "--porcelain", ...words);
    expect([`To ../${remote}`, ...refspecs]).toEqual(output.match(/^To .*|refs\/\S+/gm));
  });

  test.each([
    ["remote.origin.mirror=true", { refspecs: ["+refs/*:refs/*"] }],
    ["push.default=matching", { refspecs: [":"] }],
    ["push.default=nothing", { refspecs: [] }],
    ["push.followTags=true", { followsTags: true }],
  ])("follows %s", (settings, expected) => expect(pushWith(settings)).toMatchObject(expected));
});

describe("work trees", () => {
  const NONE = { main: undefined, linked: [] };
  beforeEach(() => run("worktree add ../fix"));
  const real = () => ({ main: scratch.root, linked: [scratch.path("../fix")] });

  test("are the same from each of them", () => {
    expect([repositoryAt().workTrees(), repositoryAt("../fix").workTrees()]).toEqual([real(), real()]);
    expect(repositoryAt("../fix").branch()).toBe("fix");
  });

  test.each([".git", ".git/worktrees/fix"])("a .git file or link that leads to %s claims nothing", (target) => {
    scratch.write({ "../forged/.git": `gitdir: ${scratch.path(target)}\n`, "../linked/a": "" });
    symlinkSync(scratch.path(target), scratch.path("../linked/.git"));
    expect([repositoryAt("../forged").workTrees(), repositoryAt("../linked").workTrees()]).toEqual([NONE, NONE]);
  });

  test("a git folder of one's own that names the repository claims nothing", () => {
    const record = {
      HEAD: "ref: refs/heads/main\n",
      commondir: scratch.path(".git"),
      gitdir: scratch.path("../forged/.git"),
    };
    for (const [name, text] of Object.entries(record)) scratch.write({ [`../forged/.git/${name}`]: text });
    expect(repositoryAt("../forged").workTrees()).toEqual(NONE);
  });

  test("a record alone claims nothing, nor does one whose folder is gone", () => {
    scratch.commit({ a: "a" }, "../other");
    scratch.write({ ".git/worktrees/x/gitdir": scratch.path("../other/.git"), ".git/worktrees/x/commondir": "../.." });
    expect(repositoryAt().workTrees()).toEqual(real());
    rmSync(scratch.path("../fix"), { recursive: true });
    expect(repositoryAt().workTrees()).toEqual({ main: scratch.root, linked: [] });
  });
});
