import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "ps aux --sort=-%mem": [],
  "ps -eo pid,etime,user": [],
  "ps axo user": [],
  "ps -u eve": [],
  "ps eww 123": ["show-secrets"],
  "ps -E": ["show-secrets"],
  "top -bn1": [],
  "pgrep -af node": [],
  "ps -p $(pgrep -d, node)": [],
  "pidof nginx": [],
  "lsof -ti :3000": [],
  "fuser 3000/tcp": [],
  "fuser -k 3000/tcp": ["change-machine"],
  "pkill -f vite": ["change-machine"],
  "pkill -0 -f vite": [],
  "pkill --signal KILL vite": ["change-machine"],
  "killall -9 node": ["change-machine"],
  "killall -0 --signal 9 node": ["change-machine"],
  "renice 5 -p 12": ["change-machine"],
  "sleep 9 & pkill -P $!": ["stop-job"],
};
