import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "less -R +G a": ["read a"],
  "less -o copy a": ["write copy", "read a"],
  "less '+!rm b' a": ["unreadable", "read a"],
  "bat -r 1:5 --pager='rm b' a": ["read a", "delete b"],
  "man 1 ls": [],
  "man -l -C conf .env": ["load conf", "read .env"],
  "man -P 'rm a' --html='rm b' ls": ["delete ?", "delete a", "delete b"],
  "info -f a -o out": ["read a", "write out"],
  "whatis ls": [],
};
