import { build } from "tsup";
import "./wasm.ts";
import "./schema.ts";

// The options are in tsup.config.ts. Type declarations take most of the time, and only the package needs them.
await build(process.argv.includes("--types") ? {} : { dts: false });
