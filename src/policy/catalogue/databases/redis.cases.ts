import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "redis-cli -h cache -n 2 LRANGE jobs 0 -1": ["fetch"],
  "redis-cli config get dir": ["fetch"],
  "redis-cli config set dir /srv": ["change-remote"],
  "valkey-cli flushall": ["change-remote"],
  "printf 'GET a\\nDEL a\\n' | redis-cli": ["fetch", "change-remote"],
  "redis-cli --scan --pattern 'a:*'": ["fetch"],
  "redis-cli --rdb dump.rdb": ["fetch", "write dump.rdb"],
  "redis-cli --eval a.lua": ["change-remote"],
  "redis-cli --cluster check cache:6379": ["fetch"],
  "redis-server --dir data --logfile log": ["run", "edit -r data", "edit log"],
  "redis-benchmark": ["change-remote"],
  "redis-cli sort a limit 0 5": ["fetch"],
  "redis-cli sort a store b": ["change-remote"],
  "redis-cli config get requirepass": ["show-secrets"],
  "redis-cli acl log reset": ["change-remote"],
  "redis-cli -u redis://cache ping": ["fetch"],
};
