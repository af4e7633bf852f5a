import { writeFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { configSchema } from "../../src/config/index.ts";

// Checks that JSON Schema cannot express, such as "exactly one matcher", are left to the loader.
const schema = toJsonSchema(configSchema(), { errorMode: "ignore" });
const forEditors = { title: "omx-policy config", allowComments: true, allowTrailingCommas: true, ...schema };
writeFileSync("dist/config.schema.json", `${JSON.stringify(forEditors, null, 2)}\n`);
