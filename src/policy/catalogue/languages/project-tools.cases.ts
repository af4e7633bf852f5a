import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "protoc -I . --go_out=paths=import:gen a.proto": ["run", "read a.proto", "edit -r gen"],
  "buf format -d --exit-code": ["verify"],
  "buf format -w": ["edit -r ."],
  "shellcheck --list-optional": [],
  "shfmt -d -l scripts": ["verify", "read scripts"],
  "shfmt -w scripts": ["edit -r scripts"],
  "bats -c test": [],
  "yamllint --list-files": [],
  "yamlfmt -lint -dry": ["verify"],
  "actionlint -init-config": ["run"],
  "taplo fmt": ["edit -r ."],
  "codespell -w docs": ["edit -r docs"],
  "vale --no-exit docs": ["verify", "read docs"],
  "semgrep --error --config auto": ["verify"],
  "cloc --out=r.txt src": ["write r.txt"],
  "hugo -d out": ["run", "edit -r out"],
  "hugo deploy": ["change-remote"],
  "jekyll build -d out": ["run", "edit -r out"],
  "mdbook build -d out": ["run", "edit -r out"],
};
