export type { Config } from "./config.ts";
export type { Finding, Part, Reason, State, WalkOptions } from "./files/walk.ts";
export type { Surroundings } from "./reader.ts";
export type { Push, Remote } from "./remotes.ts";
export { Git, type Repository } from "./repository.ts";
