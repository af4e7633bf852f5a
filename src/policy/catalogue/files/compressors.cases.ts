import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "gzip -9 app.log": ["move -r app.log", "write app.log.gz"],
  "gzip -k -S .z app.log": ["load app.log", "write app.log.z"],
  "gunzip a.tgz": ["move -r a.tgz", "write a.tar"],
  "gzip -dc a.gz": ["read a.gz"],
  "gzip -t a.gz": ["load a.gz"],
  "gzip -r dist": ["edit -r dist", "write dist/**/*", "move -r dist/**/*"],
  "bzip2 -d a.bz2": ["move -r a.bz2", "write a"],
  "xz -T0 a": ["move -r a", "write a.xz"],
  "unlzma a.lzma": ["move -r a.lzma", "write a"],
  "lzip a": ["move -r a", "write a.lz"],
  "compress a": ["move -r a", "write a.Z"],
  "zstd a": ["load a", "write a.zst"],
  "zstd --rm a -o ../a.zst": ["delete -r a", "write ../a.zst"],
  "lz4 a b.lz4": ["load a", "write b.lz4"],
  "brotli a": ["load a", "write a.br"],
  "zcat a.gz": ["read a.gz"],
  "zstd -b3 a": ["load a"],
  "brotli -q 11 a": ["load a", "write a.br"],
  "zstd -C a": ["load a", "write a.zst"],
  "pigz -T a": ["move -r a", "write a.gz"],
};
