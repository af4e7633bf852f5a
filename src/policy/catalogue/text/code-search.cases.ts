import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "rg -n -t ts x": ["read -r ."],
  "echo a | rg a": [],
  "rg -e x -f patterns --ignore-file skip README.md": ["load patterns", "load skip", "read README.md"],
  "rg -l -g '*.ts' -g '!*.d.ts' x src | xargs rm": ["load -r src", "delete -r src/**/*.ts"],
  "rg --files src | xargs rm": ["load -r src", "delete -r src/**/*"],
  "rg -q x .env": ["load .env"],
  "rg -c x .env": ["load .env"],
  "rg -H x README.md | cut -d: -f1 | xargs rm": ["read README.md", "delete README.md"],
  "rg -Io --column -C 2 x src": ["read -r src"],
  "rg --pre rm x README.md": ["delete README.md", "read README.md"],
  "rg --type-list": [],
  "ag --python x src": ["read -r src"],
  "ag -l x src": ["load -r src"],
  "ag -c x src": ["load -r src"],
  "ag -g main": ["load -r ."],
  "ack -f src": ["load -r src"],
  "ack --match x --pager='rm a' src": ["read -r src", "delete a"],
  "rg --generate man": [],
  "rg -v x README.md": ["read README.md"],
  "rg -u --hidden --no-ignore --files-without-match x src": ["load -r src"],
};
