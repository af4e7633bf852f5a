import { describe, expect, test } from "vitest";
import { makeClone } from "../../../../fixtures/clone.ts";
import { decide } from "../../../index.ts";

const machine = makeClone("tag v1");

function expectVerdicts(rules, byVerdict, { options } = machine) {
  for (const [verdict, commands] of Object.entries(byVerdict))
    test.each(commands)(`${verdict}: %s`, async (command) => {
      expect((await decide(command, { ...options, rules })).verdict).toBe(verdict);
    });
}

describe("except", () => {
  describe("hosts", () =>
    expectVerdicts([{ verdict: "deny", host: "*", except: ["github.com", "*.npmjs.org"] }], {
      allow: ["curl https://GitHub.com./a", "wget -O- https://registry.npmjs.org/a"],
      ask: ["curl https://$(cat a)/"],
      deny: [
        "curl https://github.com.example.com",
        "curl https://github.com https://a.example",
        "ssh web1 ls",
        "curl -x a.example:3128 https://github.com",
        "curl --connect-to github.com:443:a.example:443 https://github.com",
        "curl --resolve github.com:443:192.0.2.1 https://github.com",
        "git clone https://a.example/b",
        "curl https://github.com@a.example",
      ],
    }));
  describe("paths", () =>
    expectVerdicts([{ verdict: "deny", write: "**", except: ["src", "*.md"] }], {
      allow: ["touch src/a.ts", "rm src/main.ts", "touch a.md"],
      deny: ["touch a.ts", "touch src/../a.ts", "rm -r scripts src"],
    }));
  describe("commands", () =>
    expectVerdicts([{ verdict: "deny", command: "npm", except: ["npm install", "npm ls"] }], {
      allow: ["npm install", "npm i", "npm ls -a"],
      deny: ["npm view a", "npm $(cat a)", "npm ls && npm view a"],
    }));
  describe("ids", () =>
    expectVerdicts([{ verdict: "deny", rule: "vcs-push", except: ["vcs-push/branch"] }], {
      allow: ["git push origin topic"],
      deny: ["git push origin HEAD:main"],
    }));
  describe("in an allow", () =>
    expectVerdicts(
      [
        { verdict: "allow", command: "git push", except: ["git push --force"] },
        { verdict: "allow", write: "~/notes", except: ["~/notes/private"] },
      ],
      {
        allow: ["git push origin main", "touch ~/notes/a"],
        ask: ["git push -f origin main", "git push origin $(cat a)", "touch ~/notes/private/a"],
      },
    ));
});

describe("a deny for pushes to a branch", () => {
  const rules = [
    { verdict: "deny", push: "main" },
    { verdict: "deny", push: "release/*" },
    ...["git", "gh", "glab", "curl"].map((command) => ({ verdict: "allow", command })),
  ];
  const refspecs =
    "main HEAD:main +main :main +HEAD:main refs/heads/main topic:refs/heads/main heads/main HEAD:release/1/2 : 'refs/heads/*' $(cat${IFS}a) topic\\ main".split(
      /(?<!\\) /,
    );
  expectVerdicts(rules, {
    deny: [
      ...refspecs.map((refspec) => `git push origin ${refspec.replace("\\", "")}`),
      ...[
        "--all",
        "--branches",
        "--mirror",
        "-f origin main",
        "origin --delete main",
        "--tags origin main",
        "https://a.example/b main",
      ].map((words) => `git push ${words}`),
      "git switch main && git push -f",
      "git switch main && git push origin @",
      "git switch - && git push",
      "git -c remote.origin.push=HEAD:main push",
      "git -c remote.origin.push=topic:main push -f origin topic",
      "git -c alias.p=push p origin HEAD:main",
      "git config push.default matching && git push -f",
      "git subtree push -P src origin main",
      "git send-pack a.example:b main",
      "gh repo sync acme/shop",
      "gh api -X PATCH repos/acme/shop/git/refs/heads/main -f sha=a",
      "gh api -X DELETE 'repos/{owner}/{repo}/git/refs/heads/m%61in'",
      "gh api -X PUT repos/acme/shop/contents/a -f content=b",
      "gh api repos/acme/shop/merges -f base=main -f head=topic",
      "gh api graphql -f query='mutation { updateRef(input: {}) { a } }'",
      "glab api -X DELETE projects/1/repository/branches/release%2F1",
      "curl -X PATCH https://api.github.com/repos/acme/shop/git/refs/heads/main -d a",
    ],
    ask: [
      "gh pr merge 3",
      "glab mr merge 3",
      "gh api -X PUT repos/acme/shop/pulls/3/merge",
      "git push -o merge_request.auto_merge",
    ],
    allow: [
      ...[
        "",
        "-f",
        "-u origin HEAD",
        "origin main:topic",
        "origin +topic",
        "origin -d topic",
        "--tags",
        "origin v1",
        "origin tag main",
        "--follow-tags",
        "-n origin main",
      ].map((words) => `git push ${words}`),
      "git lfs push origin main",
      "gh pr create -f",
      "gh api -X PUT repos/acme/shop/contents/a -f branch=topic",
      "gh repo sync acme/shop -b topic",
    ],
  });
  describe("by the upstream", () =>
    expectVerdicts(
      rules,
      { deny: ["git push", "git push -f origin topic"], allow: ["git push origin HEAD"] },
      makeClone("config push.default upstream", "branch -u origin/main"),
    ));
  describe("by the remote's config", () =>
    expectVerdicts(rules, { deny: ["git push"] }, makeClone("config remote.origin.push +HEAD:refs/heads/main")));
});

describe("an allow for pushes to a branch covers only new commits on it", () =>
  expectVerdicts([{ verdict: "allow", push: "main" }], {
    allow: ["git push origin HEAD:main"],
    ask: ["git push -f origin main", "git push origin HEAD:develop", "git push --all"],
  }));
