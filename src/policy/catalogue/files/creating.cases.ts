import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "mkdir -pm 700 a/b": ["create a/b"],
  "touch -r README.md -d yesterday a": ["create a"],
  "mkfifo -m 600 pipe": ["create pipe"],
  "mknod pipe p": ["create pipe"],
  "mknod disk b 8 0": ["create disk", "change-machine"],
  "truncate -s 0 app.log": ["write app.log"],
  "fallocate -l 1G big": ["write big"],
  "mkfile 1g big": ["write big"],
  "split -l 100 --additional-suffix=.csv data.csv out/part-": ["read data.csv", "write out/part-+([a-z0-9]).csv"],
  "split --filter='rm ~/.bashrc' data.csv": ["read data.csv", "delete ~/.bashrc"],
  "csplit -f ../part -b '%02d.md' README.md '/^#/' '{*}'": ["read README.md", "write ../partN.md"],
};
