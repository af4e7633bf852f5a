import type { Syntax } from "./scan.ts";

export const POSTGRES: Syntax = { dollarQuotes: true, nestedComments: true };
export const SQLITE: Syntax = { nameQuotes: "`[" };
export const GOOGLE_SQL: Syntax = { tripleQuotes: true, backslashEscapes: true, nameQuotes: "`", lineComment: "#" };
/** Trino and Athena: a backslash is an ordinary character. */
export const STANDARD_SQL: Syntax = {};
export const MYSQL_SQL: Syntax = { backslashEscapes: true, mysqlComments: true, lineComment: "#", nameQuotes: "`" };
