import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "expect -f play.exp": ["run"],
  'expect -c \'spawn ./game; expect ">"; send "rm -rf /\\r"\'': ["run"],
  "expect -c 'spawn bash; send \"rm /etc/hosts\\r\"'": ["run", "delete /etc/hosts"],
  "expect <<'E'\nspawn ssh web1\nE": ["run", "change-remote"],
  "echo 'exec rm /etc/hosts' > a.exp; expect a.exp": ["write a.exp", "run", "delete /etc/hosts"],
};
