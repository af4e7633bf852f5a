import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "kill -9 1": ["change-machine"],
  "kill -s TERM -- -1": ["change-machine"],
  "kill -0 1234": [],
  "kill -l": [],
  "sleep 1 & kill -TERM $!": ["stop-job"],
  "sleep 1 & kill $! 1": ["change-machine"],
  "sleep 1 & jobs -p | xargs kill": ["stop-job"],
  "sleep 1 & echo $! > pid; kill $(cat pid)": ["write pid", "read pid", "stop-job"],
  "jobs -x touch a": ["create a"],
  "history -w": ["write ~/.bash_history"],
  "ulimit -n 4096": [],
};
