import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "diff -ruN src .": ["read -r src", "read -r .", "read .env"],
  "diff -rN absent .": ["read -r absent", "read -r .", "read .env"],
  "diff -ruN -x .env src .": ["read -r src", "read -r ."],
  "cp -r . $TMPDIR/old && diff -ruN $TMPDIR/old .": ["load -r .", "write -r $TMP/old", "read -r $TMP/old", "read -r ."],
  "diff -U 3 .env .env.example": ["read .env", "read .env.example"],
  "diff -rq -X skip src dist": ["load skip", "load -r src", "load -r dist"],
  "diff --from-file=a b": ["read a", "read b"],
  "cmp -s .env a": ["load .env", "load a"],
  "cmp -l .env a": ["read .env", "read a"],
  "sdiff -o out --diff-program=./diff a b": ["write out", "run", "read a", "read b"],
  "wdiff a b": ["read a", "read b"],
  "filterdiff -i '*.ts' a": ["read a"],
  "diffstat -o out a": ["write out", "read a"],
};
