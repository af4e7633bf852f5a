import { keyword, type Token } from "../../../parser/sql/scan.ts";

const QUERY = /^(?:select|with|values|table|from|pivot|unpivot|summarize|declare|\()$/;
const LOOKS = /^(?:show|describe|desc|help|exists|list|check|checksum|print)$/;
/** Statements that touch only the session. */
const SESSION =
  /^(?:begin|end|commit|rollback|abort|savepoint|release|use|fetch|move|close|discard|deallocate|listen|unlisten|detach|exit|quit|status|consistency|paging|tracing|expand)$/;
const WRITES = /^(?:insert|update|delete|merge|replace|upsert)$/;
/** T-SQL needs no semicolon, so any of these may start another statement. All are reserved words there. */
const STARTS_BATCH_WRITE =
  /^(?:insert|update|delete|merge|drop|alter|create|truncate|exec|execute|grant|revoke|deny|backup|restore|kill|shutdown|dbcc|reconfigure|bulk|openrowset|openquery)$/;

const CHANGING_FUNCTION = new RegExp(
  `^(?:${[
    "nextval|setval|set_config|dblink(?:_\\w+)?|query_to_xml\\w*|lo_(?!get)\\w+|lowrite|sys_exec|sys_eval|schedule|unschedule",
    "pg_(?:terminate|cancel|reload|rotate|switch|promote|create|drop|copy|backup|start|stop|notify|import|logical|file)\\w*",
    "pg_(?:stat_(?:statements_)?reset|wal_replay_|replication_(?:origin|slot)_)\\w*|http_(?:post|put|patch|delete)",
    // Functions of extensions and applications, by the verb that their names start with.
    "(?:drop|delete|remove|purge|truncate|reset|clear|cleanup|wipe|create|add|insert|update|upsert|alter|refresh|run|exec|execute|migrate)_(?!months$|days$)\\w+",
  ].join("|")})$`,
);

/** Pragmas that only report, even when they are given an argument. */
const REPORTING_PRAGMA =
  /^(?:table_x?info|table_list|index_(?:x?info|list)|foreign_key_(?:list|check)|integrity_check|quick_check|storage_info|show)$/;
const SESSION_PRAGMA =
  /^(?:foreign_keys|busy_timeout|cache_size|temp_store|query_only|case_sensitive_like|mmap_size|synchronous|key|threads|memory_limit)$/;
const CHANGING_PRAGMA = /^(?:optimize|wal_checkpoint|incremental_vacuum|create_\w+|drop_\w+|import_database)$/;

function pragmaChanges(tokens: readonly Token[]): boolean {
  const nameAt = keyword(tokens[2]) === "." ? 3 : 1;
  const name = tokens[nameAt]?.text.toLowerCase() ?? "";
  if (REPORTING_PRAGMA.test(name) || SESSION_PRAGMA.test(name)) return false;
  return CHANGING_PRAGMA.test(name) || tokens.length > nameAt + 1;
}

/** The calls in a statement: each name in lower case, and the index of its first argument. */
export function callsIn(tokens: readonly Token[]): (readonly [name: string, argument: number])[] {
  return tokens.flatMap((token, index) =>
    (token.kind === "word" || token.kind === "name") && keyword(tokens[index + 1]) === "("
      ? [[token.text.toLowerCase(), index + 2] as const]
      : [],
  );
}

function queryChanges(tokens: readonly Token[]): boolean {
  if (callsIn(tokens).some(([name]) => CHANGING_FUNCTION.test(name))) return true;
  return tokens.some((token, index) => {
    const [before, word, after] = [keyword(tokens[index - 1]), keyword(token), keyword(tokens[index + 1])];
    if (word === "into") return after !== "@";
    // `FOR UPDATE` only locks, and `replace(…)` and `insert(…)` are string functions.
    return WRITES.test(word) && after !== "(" && !/^(?:for|key|as|select|by|where|\.|,)$/.test(before);
  });
}

function explainChanges(tokens: readonly Token[]): boolean {
  const start = tokens.findIndex(
    (token) => /^(?:select|with|create|execute|refresh)$/.test(keyword(token)) || WRITES.test(keyword(token)),
  );
  if (start < 0) return false;
  const runs = tokens.slice(0, start).some((token) => /^analy[sz]e$/i.test(token.text));
  return runs && statementChanges(tokens.slice(start));
}

/** The index of the `TO` or `FROM` of a `COPY`, which is the first outside parentheses. */
export function copyDirection(tokens: readonly Token[]): number {
  let depth = 0;
  return tokens.findIndex((token) => {
    const word = keyword(token);
    depth += word === "(" ? 1 : word === ")" ? -1 : 0;
    return depth === 0 && (word === "to" || word === "from");
  });
}

/** Whether a `COPY` changes the database, wherever the rows come from or go. */
export function copyChanges(tokens: readonly Token[]): boolean {
  const direction = copyDirection(tokens);
  return keyword(tokens[direction]) !== "to" || queryChanges(tokens.slice(0, direction));
}

/** Whether a statement may change the database. One that is not recognised does. */
export function statementChanges(tokens: readonly Token[]): boolean {
  const [first, second] = [keyword(tokens[0]), keyword(tokens[1])];
  if (QUERY.test(first)) return queryChanges(tokens);
  if (/^(?:explain|describe|desc)$/.test(first)) return explainChanges(tokens);
  if (first === "pragma") return pragmaChanges(tokens);
  if (first === "copy") return copyChanges(tokens) || keyword(tokens[copyDirection(tokens) + 1]) !== "stdout";
  if (first === "call") return !/^(?:pragma|duckdb)_\w+$/.test(second) || queryChanges(tokens);
  if (first === "start") return second !== "transaction";
  if (first === "reset") return /^(?:master|slave|replica|persist|binary|query)$/.test(second);
  if (first === "set") {
    const beyondSession = /^(?:global|persist|persist_only|password|default|statement|cluster)$/;
    const scopes = tokens.filter((_, index) => /^(?:set|,|@)$/.test(keyword(tokens[index - 1])));
    return scopes.some((token) => beyondSession.test(keyword(token))) || queryChanges(tokens);
  }
  if (first === "begin" && /^(?:not|atomic|batch|unlogged|counter)$/.test(second)) return true;
  return second === "prepared" || !(LOOKS.test(first) || SESSION.test(first));
}

/** Whether a statement drops something, or deletes all rows of a table. */
export function statementDiscards(tokens: readonly Token[]): boolean {
  const words = tokens.map(keyword);
  const [first] = words;
  if (first === "drop" || first === "truncate" || (first === "alter" && words.includes("drop"))) return true;
  const start = first === "delete" || first === "with" ? words.indexOf("delete") : -1;
  const where = words.indexOf("where", start);
  const condition = tokens.slice(where + 1, where + 6).map(({ text }) => text.toLowerCase());
  return start >= 0 && (where < 0 ? !words.includes("limit", start) : /^(?:1|true|1=1)$/.test(condition.join("")));
}

const REPORTING_PROCEDURE = /^sp_(?:help\w*|who2?|columns|tables|databases|pkeys|fkeys|depends|lock)$/;

export function batchChanges(tokens: readonly Token[]): boolean {
  const nameAt = /^exec(?:ute)?$/.test(keyword(tokens[0])) ? 1 : 0;
  const reports = REPORTING_PROCEDURE.test(keyword(tokens[nameAt])) && keyword(tokens[nameAt + 1]) !== ".";
  const rest = reports ? tokens.slice(nameAt + 1) : tokens;
  return (
    (reports ? queryChanges(rest) : statementChanges(rest)) ||
    rest.some((token) => STARTS_BATCH_WRITE.test(keyword(token)))
  );
}
