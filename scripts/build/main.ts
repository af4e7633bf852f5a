import { chmodSync, copyFileSync, readdirSync, rmSync } from "node:fs";
import { build } from "rolldown";
import { bundles } from "./bundles.ts";
import { buildTypes } from "./types.ts";
import "./wasm.ts";
import "./schema.ts";
import "./manifests.ts";

copyFileSync("src/hosts/adapters/resident/client.pl", "dist/resident-client.pl");
copyFileSync("src/hosts/adapters/setup/other-node.sh", "dist/other-node.sh");
const { output } = await build(bundles);
chmodSync("dist/lib/cli.cjs", 0o755);
// What an earlier build left must not be packed.
for (const name of readdirSync("dist/lib"))
  if (name.endsWith(".cjs") && !output.some(({ fileName }) => fileName === name)) rmSync(`dist/lib/${name}`);
// Only the package needs them.
if (process.argv.includes("--types")) await buildTypes();
