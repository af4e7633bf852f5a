import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "touch $(echo a b)": ["create a", "create b"],
  "touch $(echo -n a; echo -e '\\x62')": ["create ab"],
  "touch $(echo -E 'a\\x62')": ["create a\\x62"],
  "touch $(printf '%s-%d.txt ' a 1 b 2)": ["create a-1.txt", "create b-2.txt"],
  "touch $(printf -- 'a%03d' 7)": ["create aN"],
  "touch \"a$(printf '%*s' 3 x)\"": ["create ?"],
  "printf '%s\\n' src/*.js | xargs rm": ["delete src/*.js"],
  "yes a | head -1 | xargs touch": ["create a"],
};
