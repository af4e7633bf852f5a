// Reads SQL for the clients that take it.
export * from "../../../parser/sql/dialects.ts";
export * from "../../../parser/sql/scan.ts";
export * from "./session.ts";
export * from "./statement.ts";
