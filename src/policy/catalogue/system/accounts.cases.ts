import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "usermod -aG docker me": ["change-machine"],
  "chsh -s /bin/zsh": ["change-machine"],
  "passwd -S": [],
  passwd: ["change-machine"],
  "chage -l me": [],
  "visudo -c": [],
  "lastlog -C -u me": ["change-machine"],
  "dscl . -list /Users": [],
  "dscl . -delete /Users/me": ["change-machine"],
  "setcap cap_net_raw+ep app": ["change-machine"],
  "getcap app": [],
  "homectl list": [],
  "setcap -v cap_net_raw+ep app": [],
};
