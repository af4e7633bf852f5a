import { copyFileSync } from "node:fs";
import { build } from "tsup";
import { buildTypes } from "./types.ts";
import "./wasm.ts";
import "./schema.ts";

copyFileSync("src/hosts/adapters/resident/client.pl", "dist/resident-client.pl");
// The options are in tsup.config.ts.
await build({});
// Only the package needs them.
if (process.argv.includes("--types")) await buildTypes();
