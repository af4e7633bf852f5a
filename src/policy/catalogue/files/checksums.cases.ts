import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "sha256sum .env": ["load .env"],
  "shasum -a 256 -c sums": ["load sums"],
  "touch \"$(md5sum a | cut -d' ' -f1)\"": ["load a", "create +([0-9a-f])"],
};
