import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "gt --cwd src log short": ["vcs inspect src"],
  "gt create -am 'Add a cart'": ["vcs change"],
  "gt submit --stack": ["change-remote"],
  "gt submit --dry-run": ["fetch"],
  "gt sync": ["vcs change"],
  "gt delete cart --force": ["vcs discard"],
  "git-spice -C src branch create cart": ["vcs change src"],
  "git-spice branch delete --force cart": ["vcs discard"],
  "gs stack submit": ["change-remote"],
  "entire explain -c 12ab": [],
  "entire enable": ["edit -r .git/hooks"],
  "entire rewind --list": [],
  "entire clean --dry-run": [],
  "entire reset --force": ["vcs discard"],
  "workmux capture cart": [],
  "workmux remove cart -f": ["vcs discard"],
  "wt -C src switch -c cart": ["vcs worktree src"],
  "wt switch -c cart -x claude": ["unknown-option", "vcs worktree"],
  "wt remove -D cart": ["vcs discard"],
  'eval "$(wt config shell init bash)"': [],
};
