import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { PINS, wasmUrl } from "../../src/grammar/pins.ts";

for (const [name, { source, sha256 }] of Object.entries(PINS)) {
  const bytes = readFileSync(createRequire(import.meta.url).resolve(source));
  const found = createHash("sha256").update(bytes).digest("hex");
  if (found !== sha256) throw new Error(`${source} has checksum ${found}, but src/grammar/pins.ts pins ${sha256}.`);
  const target = fileURLToPath(wasmUrl(name));
  mkdirSync(dirname(target), { recursive: true });
  // A hook that runs from this checkout must never see half a file.
  writeFileSync(`${target}.${process.pid}`, bytes);
  renameSync(`${target}.${process.pid}`, target);
}
