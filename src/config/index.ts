import /* defer */ * as idle from "./idle-settings.ts";
import /* defer */ * as stray from "./stray-files.ts";

export { fingerprintOf, GRANT_MINUTES, grantOnce, takeGrant } from "./allow-once.ts";
export { ConfigError } from "./error.ts";
export { fileNameFor, readUserFile, removeOlder, sha256, shortHash, writeAtomically } from "./files.ts";
export { type GateSettings, hasGates, type Work } from "./gates.ts";
export { configHash } from "./hash.ts";
export { parseJsonc, repeatedKey } from "./jsonc.ts";
export { profileUnder, tighteningPart } from "./layers.ts";
export { type Config, configPaths, loadConfig, managedOptions, observesAll, readConfig, type Where } from "./load.ts";
export { MANAGED_PATH, parseConfig } from "./parse.ts";
export { configSchema, type HostSettings, type Role } from "./schema.ts";
export { isTrusted, revokeTrust, trustFile } from "./trust.ts";

/** No hook needs these, so they load on first use. */
export const idleSettings: typeof idle.idleSettings = (config) => idle.idleSettings(config);
export const strayFiles: typeof stray.strayFiles = (...args) => stray.strayFiles(...args);
export { isObject } from "../objects.ts";
