import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "pre-commit run --all-files": ["run"],
  "pre-commit install": ["write .git/hooks/pre-commit"],
  "pre-commit autoupdate": ["edit .pre-commit-config.yaml"],
  "lefthook install": ["write .git/hooks/pre-commit"],
  "git-cliff --latest": ["vcs inspect"],
  "git cliff -o": ["vcs inspect", "write CHANGELOG.md"],
  "git-cliff -w src -c cliff.toml -p NEWS --init": [
    "edit src/NEWS",
    "load src/cliff.toml",
    "vcs inspect src",
    "write src/cliff.toml",
  ],
  "git absorb --and-rebase": ["vcs change"],
  "git-sizer": ["vcs inspect"],
  gitlint: ["verify"],
  "git crypt export-key key": ["show-secrets"],
  "git flow feature publish topic": ["vcs push"],
  "git secrets --install --add-provider 'rm out'": ["vcs inspect", "write .git/hooks/pre-commit", "delete out"],
  "prek list --log-file /etc/log": ["write /etc/log"],
  "git flow release finish -p 1.2": ["vcs push"],
  "git flow feature finish --push topic": ["vcs push"],
  "git flow feature finish -p topic": ["vcs change"],
};
