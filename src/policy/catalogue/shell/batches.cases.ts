import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "echo a b | xargs rm": ["delete a", "delete b"],
  "echo 'a b' | xargs -0 rm": ["delete a b"],
  "echo a,b | xargs -d, rm": ["delete a", "delete b"],
  "echo a b | xargs -I % mv % dist/%": ["move -r a b", "write dist/a b"],
  "echo a | xargs -i touch {}.bak": ["create a.bak"],
  "echo a b c d | xargs -n2 cp": ["load a", "write b", "load c", "write d"],
  "echo a | xargs -L1 touch": ["create a"],
  "echo a | xargs -l touch": ["create a"],
  "xargs -a list rm --": ["read list", "delete ?"],
  "echo \"'../a'\" | xargs rm --": ["delete ?"],
  "true | xargs touch a": ["create a"],
  "cat .env | xargs": ["load .env", "read .env"],
  "parallel touch {.}.o ::: a.c b.c": ["create a.o", "create b.o"],
  "parallel -I @ 'echo x > @' ::: a": ["write a"],
  "echo a | parallel --joblog log --results out rm": ["write log", "edit -r out", "delete a"],
  "parallel -a list rm --": ["read list", "delete ?"],
  "parallel ::: 'touch a'": ["create a"],
  "parallel --dry-run rm ::: a": [],
};
