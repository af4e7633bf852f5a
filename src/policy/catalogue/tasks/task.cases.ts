import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "task lint": ["verify"],
  "task publish": ["change-remote"],
  "task --list": [],
  "task --init": ["create Taskfile.yml"],
  "task -gw tidy": ["edit -r ~", "run", "unknown-program"],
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
    files: { "Taskfile.yml": "tasks:\n  base: &base\n    cmd: rm log\n  deploy: *base\n" },
    effects: ["delete log"],
  },
  "task merged": {
    files: { "Taskfile.yml": "x-base: &base\n  cmds: [rm log]\ntasks:\n  merged:\n    <<: *base\n" },
    effects: ["delete log"],
  },
  "task each": {
    files: {
      "Taskfile.yml":
        "tasks:\n  each:\n    vars: {NAMES: c d}\n    cmds:\n    - for: [a, b]\n      cmd: rm {{.ITEM}}\n    - for: {var: NAMES, as: NAME}\n      cmd: rm {{.NAME}}\n",
    },
    effects: ["delete a", "delete b", "delete c", "delete d"],
  },
  "task drop:logs": {
    files: { "Taskfile.yml": "tasks:\n  drop:*:\n    if: rm a\n    cmds:\n    - if: rm b\n      cmd: rm c\n" },
    effects: ["delete a", "delete b", "delete c"],
  },
  "task outer": {
    files: {
      "Taskfile.yml": "includes:\n  db: db.yml\ntasks:\n  outer:\n    deps: ['db:reset']\n",
      "db.yml": "tasks:\n  reset: rm app.db\n",
    },
    effects: ["delete app.db"],
  },
  "task broken": { files: { "Taskfile.yml": "tasks:\n  broken: [rm a\n" }, effects: ["run"] },
  "task old": { files: { "Taskfile.yml": "# saved long ago\rtasks:\r  old: rm log\r" }, effects: ["delete log"] },
};
