import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "bash --version": [],
  "bash -xec 'touch a'": ["create a"],
  "bash -c -- 'touch a'": ["create a"],
  "bash +x -o pipefail --norc -c 'touch $0 $1' a b": ["create a", "create b"],
  "bash -k -c 'touch a'": ["unreadable", "create a"],
  "bash --rcfile scripts/purge.sh -ic ls": ["delete -r ~/notes"],
  "echo 'touch $1' | sh -s a": ["create a"],
  "sh -n scripts/purge.sh": ["load scripts/purge.sh"],
  "zsh -fec 'c=(touch a); $c'": ["create a"],
  "zsh -o no_glob -c 'touch a*'": ["create a*"],
  "zsh -y -c 'touch a'": ["unreadable", "create a"],
  "sh missing.sh": ["run"],
  "sh /opt/install.sh": ["unknown-program"],
  "fish -c 'touch a'": ["unreadable", "create a"],
  "busybox rm a": ["delete a"],
};
