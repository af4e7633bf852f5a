import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { rulesFor } from "../../../fixtures/judge.ts";
import { makeMachine, writeFiles } from "../../../fixtures/machine.ts";
import { memoryFileSystem } from "../../../fixtures/memory-file-system.ts";
import { realFileSystem } from "./index.ts";

const machine = makeMachine({ "config/policy.json": "{}", "config/claude/a.md": "", "dotfiles/zshrc": "" });
afterAll(() => machine.remove());
const { root, workspace, home, temp, options } = machine;
writeFiles(home, { ".cargo/credentials.toml": "", ".cargo/registry/a.rs": "", ".gem/specs/a": "" });
writeFiles(temp, { "ws/a": "", "home/a": "" });
for (const [path, text] of Object.entries({
  ping: "pong",
  pong: "ping",
  "zeros.sh": "/dev/zero",
  ".claude": "config/claude",
  ".omx-policy.json": "config/policy.json",
  "../../alias": workspace,
  "../../home/.zshrc": join(workspace, "dotfiles/zshrc"),
}))
  symlinkSync(text, join(workspace, path));
execFileSync("mkfifo", [join(workspace, "pipe.sh")]);

function expectRules(table, changes = {}, setting = {}) {
  test.each(Object.entries(table))("%s", (command, rules) => {
    expect(rulesFor(command, { ...options, ...changes }, setting).join(" ")).toBe(rules);
  });
}

describe("links", () =>
  expectRules({
    "touch notes/../a": "outside-write",
    "touch missing/deep/../../a": "workspace-write",
    "touch missing/../notes/a": "outside-write",
    "touch ../shop-evil/a": "outside-write",
    "rm -r notes": "workspace-delete",
    "rm -r notes/": "outside-write",
    "touch ping/a": "unreadable",
    "rm ping": "workspace-delete",
    "echo > .claude/settings.json": "steering-file",
    "echo > .omx-policy.json": "policy-change",
    "echo > ~/.zshrc": "steering-file",
    "echo > dotfiles/zshrc": "workspace-write",
  }));

describe("links that the command makes", () =>
  expectRules({
    "ln -s ~ h && touch h/a": "outside-write workspace-write",
    "ln -s src s && touch s/a": "workspace-write",
    "ln -s ~ a && ln -s a b && rm -r b/": "catastrophe workspace-delete workspace-write",
    "mv notes n && touch n/a": "outside-write workspace-write",
    'ln -s "$(cat a)" h && touch h/a': "unreadable workspace-write",
    "ln -s a b; ln -s b a; touch a/x": "unreadable workspace-write",
  }));

describe("wildcards", () =>
  expectRules({
    "rm -f dist/.*": "workspace-delete",
    "rm -r .gi?": "catastrophe discard-work",
    "rm -r n*/": "outside-write workspace-delete",
    "find . -name .env -delete": "discard-work",
  }));

describe("folders that hold credentials", () =>
  expectRules({ "grep -r a ~/.cargo": "show-secret", "grep -r a ~/.cargo/registry ~/.gem": "" }));

describe("a pipe or a device is never opened", () => {
  expectRules({ "bash pipe.sh": "project-code", "make -f pipe.sh a": "project-code", "cat zeros.sh pipe.sh": "" });
  test.each([join(workspace, "pipe.sh"), "/dev/zero", workspace])("file %# has no text", (path) => {
    expect(realFileSystem.readText(path, 1024)).toBeUndefined();
  });
});

describe("a workspace that is reached through a link", () =>
  expectRules(
    { [`touch a ${workspace}/b`]: "workspace-write", "touch ../a": "outside-write", "rm -r .GIT": "catastrophe" },
    { cwd: `${root}/alias`, workspace: `${root}/alias` },
  ));

describe("a workspace that does not exist", () =>
  expectRules(
    { "mkdir -p a/b": "workspace-write", "touch ../a": "outside-write", "rm -r .": "catastrophe" },
    { cwd: `${root}/new/app`, workspace: `${root}/new/app` },
  ));

describe("a workspace and a home in temp", () =>
  expectRules(
    {
      "rm absent": "workspace-delete",
      "rm ../a ../ws-evil/a": "temp-write",
      "rm -r ..": "catastrophe",
      "rm -r ../*": "catastrophe",
      "touch ~/a": "outside-write",
      "cat ~/.ssh/id_rsa": "credentials",
    },
    { cwd: `${temp}/ws`, workspace: `${temp}/ws`, env: { TMPDIR: temp, HOME: `${temp}/home` } },
  ));

describe("a temp variable that names home", () =>
  expectRules({ "touch ~/a": "outside-write" }, { env: { HOME: home, TMPDIR: home } }));

describe("the git root is the workspace", () =>
  expectRules({ "touch ../a": "workspace-write" }, { cwd: `${workspace}/src`, workspace: undefined }));

describe("home is no workspace unless it is named", () => {
  expectRules({ "touch a": "outside-write" }, { cwd: home, workspace: undefined });
  expectRules({ "touch b": "workspace-write", "touch .bashrc": "steering-file" }, { cwd: home, workspace: home });
});

describe("more workspaces", () =>
  expectRules(
    {
      "touch ../other/a": "workspace-write",
      "touch ../other-evil/a": "outside-write",
      "touch ../other/.git/hooks/a": "steering-file",
      "touch scripts/git-hooks/pre-commit": "steering-file",
      "touch src/hooks/pre-commit.ts": "workspace-write",
      "rm -r ../other": "catastrophe",
      "rm -r ../other/.git": "catastrophe",
      "rm -r ../other/*": "discard-work",
    },
    {},
    { machine: { extraWorkspaces: [`${root}/work/other/`] } },
  ));

describe("macOS ignores case and how accents are written", () =>
  expectRules(
    {
      "touch /users/DEV/CAFÉ/a /Users/dev/cafe\u0301/b": "workspace-write",
      "rm -r ../CAFE\u0301": "catastrophe",
      "touch OUT/a": "outside-write",
      "ln -s ~ h && touch H/a": "outside-write workspace-write",
      "touch /tmp/a /private/tmp/b": "temp-write",
      "RM -r ~": "catastrophe",
    },
    { platform: "darwin", cwd: "/Users/dev/café", workspace: "/Users/dev/café", env: { HOME: "/Users/dev" } },
    { fileSystem: memoryFileSystem({ "/Users/dev/café/out": { link: "/opt" }, "/tmp": { link: "private/tmp" } }) },
  ));

describe("programs that are known by where they lie", () =>
  expectRules({
    "/etc/init.d/nginx stop": "change-machine",
    "/etc/init.d/nginx status": "",
    "bin/rails test": "verify",
    "./manage.py flush": "change-remote",
    "/mnt/c/Windows/System32/TASKKILL.EXE /im node.exe": "change-machine",
  }));

describe("a drive letter is never in a POSIX workspace", () =>
  expectRules({
    'rm -r "D:\\Projects\\SHOP"': "outside-write",
    "cd D:/data && touch a": "outside-write",
    "rm -r C:/": "catastrophe",
    "touch 10:30.log a:b": "workspace-write",
  }));

test.each([
  ["/private/var/folders/ab/cd12/T/x", "temp-write"],
  ["/var/folders/ab/cd12/T/x", "temp-write"],
  ["/var/folders/ab/cd12/C/x", "outside-write"],
])("on macOS a write to %s falls under %s", (path, rule) => {
  const options = { platform: "darwin", cwd: "/Users/dev/shop", env: { HOME: "/Users/dev" } };
  expect(rulesFor(`touch ${path}`, options)).toEqual([rule]);
});
