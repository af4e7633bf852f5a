import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "just test": ["verify"],
  "just deploy": ["change-remote"],
  "just --list": [],
  "just --fmt": ["edit justfile"],
  "just --fmt --check": ["verify"],
  "just --evaluate -E .env": ["run", "load .env"],
  "just -c rm out": ["delete out"],
  "just -g tidy": ["run", "unknown-program"],
  just: {
    files: {
      justfile:
        "\ufeffdir := 'out' / \"cache\"\r\n\r\n# Tidy up\r\nall: clean\r\n\r\n[private]\r\n@clean:\r\n  -rm -r {{ dir }}\r\n",
    },
    effects: ["delete -r out/cache"],
  },
  "just drop ~/notes": {
    files: { justfile: "drop path='out':\n  rm -r {{path}}\n" },
    effects: ["delete -r ~/notes"],
  },
  "just d": {
    files: { justfile: "alias d := both\nboth: (drop 'a') && (drop \"b\")\ndrop +files:\n  rm {{files}}\n" },
    effects: ["delete a", "delete b"],
  },
  "just --set f b x": {
    files: { justfile: "f := 'a'\nx:\n  rm {{f}}\n" },
    effects: ["delete b"],
  },
  "just f=b x": {
    files: { justfile: "f := 'a'\ng := `rm early`\nx:\n  rm {{f}}\n" },
    effects: ["delete b", "delete early"],
  },
  "cd src && just x": {
    files: { justfile: "import 'more.just'\n", "more.just": "x:\n  #!/usr/bin/env bash\n  f=out\n  rm $f\n" },
    effects: ["delete out"],
  },
  "just -f a.just -d src x": {
    files: { "a.just": "x:\n  rm out\n  just -f ../a.just -d . x\n" },
    effects: ["delete src/out"],
  },
  "just py": {
    files: { justfile: "py:\n  #!/usr/bin/env lua\n  rm = 1\n" },
    effects: ["run"],
  },
  "just tidy": {
    files: { justfile: "d := uuid()\ntidy:\n  rm -rf {{d}}/*\n" },
    effects: ["run"],
  },
  "just db::drop; just docs tidy": {
    files: {
      justfile: "mod db\nmod? docs 'site'\n",
      "db.just": "drop:\n  rm app.db\n",
      "site/mod.just": "tidy:\n  rm out\n",
    },
    effects: ["delete app.db", "delete site/out"],
  },
  "just purge": {
    files: { justfile: "purge:\n  #!/usr/bin/env python3\n  import shutil\n  shutil.rmtree('out')\n" },
    effects: ["delete -r out"],
  },
};
