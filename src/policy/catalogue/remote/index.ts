// Shapes that the clients of clouds, clusters and databases share.
export * from "./inside.ts";
export * from "./sql.ts";
export * from "./transfer.ts";
export * from "./verbs.ts";
