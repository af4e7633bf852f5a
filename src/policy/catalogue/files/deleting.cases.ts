import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "rm a b": ["delete a", "delete b"],
  "rm dist -fR": ["delete -r dist"],
  "rm --recur dist": ["delete -r dist"],
  "rm -- -r": ["delete -r"],
  "rmdir -p out/a": ["delete out/a", "delete out"],
  "unlink notes": ["delete notes"],
  "shred -n 3 --random-source=seed a": ["load seed", "write a"],
  "shred -zu a": ["write a", "delete a"],
  "shred --remove=wipe a": ["write a", "delete a"],
  "trash dist": ["delete -r dist"],
  "trash-list": [],
  "trash-empty": ["delete -r ~/.local/share/Trash"],
  'rmdir -p "$PWD/out/a"': ["delete out/a", "delete out"],
  "trash empty": ["change-machine", "delete -r empty"],
};
