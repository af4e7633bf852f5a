import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "git config user.name": ["vcs inspect"],
  "git config --get-regexp alias '.*'": ["vcs inspect"],
  "git config --global --list": ["vcs inspect"],
  "git config get --all remote.origin.url": ["vcs inspect"],
  "git config -f .env --list": ["vcs inspect", "read .env"],
  "git config --blob HEAD:.env --list": ["vcs inspect", "read .env"],
  "git config user.name 'A Bot'": ["vcs change"],
  "git config set pull.rebase true": ["vcs change"],
  "git config core.pager cat": ["vcs change"],
  "git config --unset core.hooksPath": ["vcs change"],
  "git config core.hooksPath .githooks": ["edit .git/config"],
  "git config set alias.st status": ["edit .git/config"],
  "git config filter.crypt.clean ./x": ["edit .git/config"],
  "git config --edit": ["edit .git/config"],
  "git config --global user.name Bot": ["edit ~/.gitconfig"],
  "git config --system core.autocrlf false": ["edit /etc/gitconfig"],
  "git config -f .gitmodules submodule.lib.branch main": ["edit .gitmodules"],
  "git config core.editor vim; git config core.pager 'less -FRX'": ["vcs change"],
  "git config core.editor 'vim -c !id'": ["edit .git/config"],
};
