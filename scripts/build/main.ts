import { build } from "tsup";
import "./wasm.ts";
import "./schema.ts";

// The options are in tsup.config.ts.
await build({});
