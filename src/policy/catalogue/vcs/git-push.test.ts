import { describe, expect, test } from "vitest";
import { expectRules, makeClone } from "../../../../fixtures/clone.ts";
import { decide } from "../../../index.ts";

describe("on a branch of one's own", () => {
  const machine = makeClone("tag nightly", "config alias.p push", "remote add fork https://github.com/me/shop");
  expectRules(machine, {
    "vcs-push/branch": [
      "git push",
      "git push -u origin HEAD 2>&1 | tail -3",
      "git push fork @",
      "git push origin feat/step-2.1-login",
      "git push origin fix/login topic",
      "git push origin HEAD:review/a",
      "git push origin main:refs/heads/backup",
      "git push origin refs/heads/topic --no-verify",
      "git push --repo=fork",
      "git push origin feature/v2.1-migration",
      'git push -u origin "$(git branch --show-current)"',
      "b=$(git rev-parse --abbrev-ref HEAD); git switch main; git push origin $b",
      "git push origin HEAD:$(git symbolic-ref --short HEAD)",
      "git -C src push",
      "git p",
      "git -c push.autoSetupRemote=true -c user.name=a push",
      "git checkout -- README.md && git push",
      "git checkout main && git pull && git checkout topic && git rebase main && git push",
      "git checkout -b bump-1.2.3 && git push -u origin bump-1.2.3",
      "git remote add upstream https://github.com/them/shop && git push origin topic",
      "git push -o ci.skip -o merge_request.create --recurse-submodules=check",
    ],
    "vcs-push": [
      "git push origin main",
      "git push origin topic master",
      "git push origin HEAD:main",
      "git push origin topic:heads/main",
      "git push origin HEAD:refs/heads/release/1/fix",
      "git push origin HEAD:production",
      "git push origin HEAD:refs/for/main",
      "git push origin 'refs/heads/*:refs/heads/*'",
      "git push origin :",
      "git push origin nightly",
      "git push origin v1.2.0",
      "git push origin tag first",
      "git push origin HEAD:refs/tags/first",
      "git tag first && git push origin first",
      "git push --tags",
      "git push --all",
      "git push --follow-tags",
      "git push --recurse-submodules=on-demand",
      "git push -o merge_request.auto_merge",
      "git push https://example.com/a.git topic",
      "git push --repo=https://example.com/a.git",
      "git push ../other topic",
      "git push . topic",
      "git switch main && git push",
      "git checkout main; git merge topic; git push origin HEAD",
      "git switch main && git push origin $(git branch --show-current)",
      "test -f a && git switch main; git push",
      "git switch - && git push",
      "git checkout -t origin/develop && git push",
      "git rebase topic main && git push",
      "git branch -m trunk && git push origin HEAD",
      "gh pr checkout 3 && git push",
      "git remote add new https://example.com/a.git && git push new topic",
      "git remote set-url origin https://github.com/acme/shop && git push",
      "git config push.default matching && git push",
      "git -c remote.origin.pushurl=https://example.com/a.git push",
      "git -c remote.origin.push=HEAD:main p",
      "git -c url.https://example.com/.insteadOf=git@github.com: push",
      "HOME=/tmp/other git push",
      "GIT_DIR=../other/.git git push origin topic",
      "git clone https://example.com/a.git a && cd a && git push origin topic",
    ],
    "change-remote": ["git push -f", "git push origin +topic", "git push origin :topic", "git push --mirror"],
    "vcs-change": [
      "git remote set-url origin https://github.com/acme/shop",
      "git remote add origin https://example.com/a.git",
      "git config remote.new.url https://example.com/a.git",
      "git config url.https://github.com/.insteadOf git@github.com:",
    ],
    "steering-file": [
      "git remote set-url origin https://example.com/a.git",
      "git remote set-url --add --push origin https://github.com/them/shop",
      "git config remote.origin.pushurl https://example.com/a.git",
      "git config url.https://example.com/.pushInsteadOf git@github.com:",
      "git remote remove origin && git remote add origin https://example.com/a.git",
      "git remote rename origin old && git remote rename fork origin",
    ],
  });

  describe("with a list of protected branches", () =>
    expectRules(
      machine,
      { "vcs-push/branch": ["git push origin develop"], "vcs-push": ["git push", "git push origin main"] },
      { protectedBranches: ["{top,bottom}ic"] },
    ));

  test("the reason names the branch, unless the environment does", async () => {
    const options = { ...machine.options, env: { ...machine.options.env, TO: "prod-hidden" } };
    expect((await decide("git push origin HEAD:main", options)).reason).toMatch(/protected branch main of origin\.$/);
    expect((await decide("git push origin $TO", options)).reason).not.toContain("hidden");
  });

  test("autopilot may push its own branch only", async () => {
    const verdict = async (command) => (await decide(command, { ...machine.options, profile: "autopilot" })).verdict;
    expect([await verdict("git push"), await verdict("git push origin main")]).toEqual(["allow", "deny"]);
  });
});

describe("on main", () =>
  expectRules(makeClone("switch main"), {
    "vcs-push/branch": [
      "git push origin topic",
      "git switch topic && git push",
      "git checkout -b fix 2>&1 | tail -1 && git push -u origin HEAD",
      "git checkout -b fix && git commit -am fix && git push -u origin HEAD",
      "git switch -c fix origin/main\ngit push -u origin $(git branch --show-current)",
      "git worktree add .worktrees/fix -b fix && cd .worktrees/fix && git push -u origin HEAD",
      "git worktree add ../shop-topic topic && git -C ../shop-topic push",
    ],
    "vcs-push": [
      "git push",
      "git push origin HEAD",
      "git switch missing; git push",
      "git branch -c spare && git push",
      "git worktree add . topic; git push",
      "git checkout -b topic; git push",
      "test -f a && git switch topic; git push",
      "git worktree add ../shop-fix -b fix && git push",
    ],
  }));

describe("where the config sends a branch elsewhere", () => {
  const upstream = ["config push.default upstream", "branch -u origin/main"];
  expectRules(makeClone(...upstream), {
    "vcs-push/branch": ["git push origin HEAD", "git push origin topic:topic"],
    "vcs-push": ["git push", "git push origin topic", "git checkout -b fix origin/main && git push"],
  });
  expectRules(makeClone("config remote.origin.push +refs/heads/topic:refs/heads/topic"), {
    "change-remote": ["git push"],
  });
  expectRules(makeClone("config push.followTags true"), {
    "vcs-push": ["git push"],
    "vcs-push/branch": ["git push --no-follow-tags"],
  });
});

describe("the remote's default branch is protected", () =>
  expectRules(makeClone("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/topic"), {
    "vcs-push": ["git push"],
  }));

describe("with a detached HEAD", () =>
  expectRules(makeClone("switch --detach"), {
    "vcs-push": ["git push", "git push origin HEAD"],
    "vcs-push/branch": ["git push origin HEAD:refs/heads/fix"],
  }));
