import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "od -A x -t x1 a": ["read a"],
  "hexdump -C -n 64 a": ["read a"],
  "hexyl a": ["read a"],
  "xxd -l 64 a": ["read a"],
  "xxd -r -p a b": ["read a", "write b"],
  "strings -n 8 a": ["read a"],
  "base64 -w 0 .env": ["read .env"],
  "base64 --input a -o b": ["read a", "write b"],
  "iconv -f latin1 -t utf8 -o b a": ["read a", "write b"],
  "dos2unix a": ["edit a"],
  "dos2unix -n a b": ["load a", "write b"],
  "dos2unix -i a": ["load a"],
  "dos2unix -O a": ["read a"],
  "recode latin1..utf8 a": ["edit a"],
  "uchardet a": ["load a"],
  "uuencode -o out a name": ["read a", "write out"],
};
