import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { expectRules, makeClone } from "../../../fixtures/clone.ts";
import { writeFiles } from "../../../fixtures/machine.ts";
import { decide } from "../../index.ts";
import { realFileSystem } from "./index.ts";

const machine = makeClone("worktree add ../shop-clean", "worktree add ../shop-dirty", "worktree add ../trees/deep");
const beside = (name) => join(machine.workspace, "..", name);
writeFiles(beside("shop-dirty"), { "work.txt": "only copy" });
// It names the repository, which does not name it.
writeFiles(beside("forged"), { ".git": `gitdir: ${machine.workspace}/.git/worktrees/shop-clean\n` });

describe("from the main work tree", () => {
  expectRules(machine, {
    "workspace-write": ["echo a > ../shop-clean/a.ts", "mkdir -p ../shop-worktrees"],
    "vcs-change": ["cd ../shop-clean && git commit -am a"],
    "vcs-push/branch": ["git -C ../shop-clean push -u origin HEAD"],
    "vcs-worktree": [
      "git worktree add ../shop-new -b new",
      "git worktree add ../shop.worktrees/new && cd ../shop.worktrees/new && echo a > a.ts && git commit -am a",
      "git worktree add ../trees/new",
    ],
    "workspace-delete": [
      "git worktree remove ../shop-clean",
      "git worktree remove --force deep",
      "rm -rf ../shop-clean",
    ],
    "discard-work": ["git worktree remove --force ../shop-dirty", "rm -rf ../shop-dirty"],
    "steering-file": ["echo a > ../shop-clean/.git", "echo a > ../shop-clean/.claude/settings.json"],
    "outside-write": [
      "echo a > ../other/a.ts",
      "echo a > ../forged/a.ts",
      "echo a > ../trees/a.ts",
      "mkdir ../shop-new",
      "git worktree add ~/elsewhere",
      "git worktree add ../other/new",
      "git worktree add ../.config",
      "git worktree add ../other; echo a > ../other/a.ts",
      "git -C ../other worktree add ../other-new",
    ],
  });

  describe("the user's globs hold in each", () =>
    expectRules(
      machine,
      {
        "steering-file": ["echo a > ../shop-clean/scripts/a.sh"],
        "user:write:src": ["echo a > ../shop-clean/src/a.ts", "git worktree add ../new && echo a > ../new/src/a.ts"],
      },
      { protectedPaths: ["scripts"], rules: [{ verdict: "deny", write: "src" }] },
    ));
});

describe("from a linked work tree", () =>
  expectRules(
    machine,
    {
      "workspace-write": ["echo a > ../shop/a.ts", "echo a > ../shop-dirty/a.ts"],
      "steering-file": ["echo a > ../shop/.git/hooks/pre-push"],
      catastrophe: ["rm -rf ../shop", "rm -rf ../shop/.git"],
    },
    { cwd: beside("shop-clean"), workspace: beside("shop-clean") },
  ));

test("git's files are not read for paths in the workspace or in no repository", async () => {
  const read = vi.spyOn(realFileSystem, "readBytes");
  await decide("cat README.md /etc/hosts > /tmp/a; touch new.ts", machine.options);
  expect(read).not.toHaveBeenCalled();
  await decide("touch ../shop-clean/new.ts", machine.options);
  expect(read).toHaveBeenCalled();
  read.mockRestore();
});
