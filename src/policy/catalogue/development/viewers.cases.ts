import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "ast-grep -p 'f($A)' -l ts src": ["read -r src"],
  "ast-grep run -p 'f($A)' -r 'g($A)' -U /etc": ["edit -r /etc"],
  "sg scan -c sgconfig.yml": ["read -r ."],
  "ast-grep test -U": ["run"],
  "code -g src/main.ts:3": ["run"],
  "code --install-extension acme.theme": ["change-machine", "run"],
  "code tunnel": ["run", "unknown-program"],
  "ls | fzf -f main": [],
  "glow README.md": ["read README.md"],
  "htmlq -f a.html title": ["read a.html"],
  "pup -f a.html title": ["read a.html"],
  "tldr tar": ["fetch"],
  "dns-sd -B _http._tcp": ["fetch"],
  "terminal-notifier -message done": ["run"],
  "sg docker -c 'rm -rf ~'": ["delete -r ~"],
  "glow -s dark README.md": ["read README.md"],
  "delta -s a.txt b.txt": ["read a.txt", "read b.txt"],
  "htmlq -o title.txt title": ["write title.txt"],
  "sg - staff -c 'rm -rf ~/other'": ["delete -r ~/other"],
};
