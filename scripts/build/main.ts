import { copyFileSync } from "node:fs";
import { build } from "tsup";
import "./wasm.ts";
import "./schema.ts";

copyFileSync("src/hosts/resident/client.pl", "dist/resident-client.pl");
// The options are in tsup.config.ts. Type declarations take most of the time, and only the package needs them.
await build(process.argv.includes("--types") ? {} : { dts: false });
