import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  env: ["show-secrets"],
  "env A=1": ["show-secrets"],
  "env -i": [],
  "env -i -u A B=1 touch a": ["create a"],
  "env - touch a": ["create a"],
  "env -C src touch a": ["create src/a"],
  "env -S 'A=1 touch a' b": ["create a", "create b"],
  "env -S 'touch ${A}'": ["unreadable"],
  "env D=dist sh -c 'touch $D/a'": ["create dist/a"],
  printenv: ["show-secrets"],
  'touch "$(printenv HOME)/a"': ["create ~/a"],
  "env -0": ["show-secrets"],
  "printenv -0 GITHUB_TOKEN": ["show-secrets"],
};
