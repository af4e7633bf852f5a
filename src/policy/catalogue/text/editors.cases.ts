import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "vim +12 a": ["read a", "edit a"],
  "vim -R -u NONE a": ["read a"],
  "vim -w keys -S setup.vim a": ["write keys", "run", "read a", "edit a"],
  "vim -c '!rm b' a": ["delete b", "read a", "edit a"],
  "vim -c 'call system(\"rm b\")' a": ["unreadable", "read a", "edit a"],
  "vim -s keys a": ["unreadable", "read keys", "read a", "edit a"],
  "vim -es -c '%s/a/b/g|w ../b' -c q a": ["read a", "write ../b"],
  "ex -s a <<EOF\ng/x/d\nwq\nEOF": ["read a", "edit a"],
  "ex -sc 's/a/\\=system(\"id\")/|x' a": ["unreadable", "read a"],
  "printf '1a\\n!rm b\\n.\\nw\\n' | ed -s a": ["read a", "edit a"],
  "printf ',p\\nr .env\\n!rm b\\n' | ed -s a": ["read a", "read .env", "delete b"],
  "nano +3 a": ["read a", "edit a"],
  "nano -v a": ["read a"],
  "emacs --batch -l build.el --eval '(build)' a": ["run", "read a", "edit a"],
  "view -i history a": ["write history", "read a"],
  "hx -c helix.toml README.md": ["load helix.toml", "read README.md", "edit README.md"],
};
