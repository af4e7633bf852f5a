import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "gzip -9 app.log": ["move app.log", "write app.log.gz"],
  "gzip -k -S .z app.log": ["load app.log", "write app.log.z"],
  "gunzip a.tgz": ["move a.tgz", "write a.tar"],
  "gzip -dc a.gz": ["read a.gz"],
  "gzip -t a.gz": ["load a.gz"],
  "gzip -r dist": ["edit -r dist"],
  "bzip2 -d a.bz2": ["move a.bz2", "write a"],
  "xz -T0 a": ["move a", "write a.xz"],
  "unlzma a.lzma": ["move a.lzma", "write a"],
  "lzip a": ["move a", "write a.lz"],
  "compress a": ["move a", "write a.Z"],
  "zstd a": ["load a", "write a.zst"],
  "zstd --rm a -o ../a.zst": ["delete a", "write ../a.zst"],
  "lz4 a b.lz4": ["load a", "write b.lz4"],
  "brotli a": ["load a", "write a.br"],
  "zcat a.gz": ["read a.gz"],
};
