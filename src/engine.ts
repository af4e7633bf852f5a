// The one bundle that the library, the command line and the catalogue's groups all load.
export * from "./parser/index.ts";
export * from "./policy/catalogue/core/index.ts";
export { findProgram } from "./policy/catalogue/index.ts";
export * from "./policy/evaluate/index.ts";
export * from "./policy/index.ts";
export { environmentValue, tempDirectory, windowsFolders } from "./policy/paths/index.ts";
