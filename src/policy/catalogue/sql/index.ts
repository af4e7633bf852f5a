// Reads SQL for the clients that take it.
export * from "./dialects.ts";
export * from "./scan.ts";
export * from "./session.ts";
export * from "./statement.ts";
