import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "grep -m 1 .env a": ["read a"],
  "grep -e x -f patterns --exclude-from=skip a": ["load patterns", "load skip", "read a"],
  "grep -rn x": ["read -r ."],
  "grep -d recurse x src": ["read -r src"],
  "grep -A 3 x .env": ["read .env"],
  "grep -q x .env": ["load .env"],
  "grep -c x .env": ["load .env"],
  "grep -rl x src | xargs rm": ["load -r src", "delete -r src/**/*"],
  "grep -rl --include='*.ts' x src | xargs rm": ["load -r src", "delete -r src/**/*.ts"],
  "grep -rl --exclude='*.md' --include='*.ts' x src | xargs rm": ["load -r src", "delete -r src/**/*"],
  "grep -H x README.md | cut -d: -f1 | xargs rm": ["read README.md", "delete README.md"],
  "grep -rh x src | cut -d: -f1 | xargs rm": ["read -r src", "delete ?"],
  "grep -n x a | xargs rm": ["read a", "delete ?"],
  'sed -n "$(grep -n x a | head -1 | cut -d: -f1)p" a': ["read a"],
  "echo dist | grep d | xargs rm": ["delete dist"],
  "echo dist | grep -o d | xargs rm": ["delete ?"],
  "echo dist | grep -b d | xargs rm": ["delete ?"],
  "zgrep x a.gz": ["read a.gz"],
  "grep -vT x a": ["read a"],
};
