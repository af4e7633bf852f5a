import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "task lint": ["verify"],
  "task publish": ["unreadable"],
  "task --list": [],
  "task --init": ["create Taskfile.yml"],
  "task -gw tidy": ["run"],
  task: {
    files: {
      "Taskfile.yml":
        "\ufeffversion: '3'\r\nvars:\r\n  OUT: out # built\r\ntasks:\r\n  default:\r\n    deps: [clean]\r\n    cmds:\r\n    - task: logs\r\n  clean:\r\n    cmds:\r\n      - |\r\n        rm -r {{.OUT}}\r\n  logs: rm log\r\n",
    },
    effects: ["delete -r out", "delete log"],
  },
  "task drop DIR=~/notes": {
    files: { "Taskfile.yml": "tasks:\n  drop:\n    cmd: 'rm -r {{.DIR | default \"out\"}}'\n" },
    effects: ["delete -r ~/notes"],
  },
  "task rm -- a b": {
    files: { "Taskfile.yml": "tasks:\n  rm:\n    dir: src\n    cmds:\n      - cmd: rm {{.CLI_ARGS}}\n" },
    effects: ["delete src/a", "delete src/b"],
  },
  "task git:force": {
    files: {
      "Taskfile.yml": "includes:\n  git: ./git.yml\n",
      "git.yml": "tasks:\n  force:\n    cmds: [git push -f]\n",
    },
    effects: ["change-remote"],
  },
  "task -d src -t t.yml x": {
    files: {
      "src/t.yml":
        "tasks:\n  x:\n    deps:\n      - { task: y, vars: { F: out } }\n  y:\n    deps: [y]\n    cmd: echo\n    vars:\n      V: { sh: rm out }\n",
    },
    effects: ["delete src/out"],
  },
  "task deploy": {
    files: { "Taskfile.yml": "tasks:\n  base: &base\n    cmd: echo\n  deploy: *base\n" },
    effects: ["unreadable"],
  },
};
