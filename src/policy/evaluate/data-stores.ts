import { display, type Value } from "../effects/index.ts";

/** Data stores by their own HTTP port, each with the paths at which a POST only asks something. */
const STORES: Readonly<Record<string, readonly [name: string, asks?: RegExp]>> = {
  2379: ["etcd", /\/(?:range|status|list)$/],
  5984: ["CouchDB", /\/_(?:find|explain|all_docs|bulk_get|changes|session|view\/.*)$/],
  6333: ["Qdrant", /\/(?:search|query|scroll|count|recommend|discover|facet)(?:\/(?:batch|groups))?$/],
  7474: ["Neo4j"],
  7700: ["Meilisearch", /\/(?:(?:multi-|facet-)?search|fetch|similar)$/],
  8086: ["InfluxDB", /\/api\/v2\/query$/],
  8108: ["Typesense", /\/multi_search$/],
  8123: ["ClickHouse"],
  8529: ["ArangoDB", /\/_api\/explain$/],
  8983: ["Solr", /\/(?:select|query|get)$/],
  9200: [
    "Elasticsearch",
    /\/_(?:m?search|async_search|count|mget|analyze|explain|validate|field_caps|sql|query|pit|refresh|simulate)(?:\/|$)/,
  ],
  19530: ["Milvus", /\/(?:search|query|get|list|describe)$/],
};

const QUERY = /(?:^|[=":])\s*(?:SELECT|SHOW|DESCRIBE|EXPLAIN|WITH|MATCH)\b/i;
const CHANGE = /\b(?:INSERT|INTO|UPDATE|DELETE|DROP|ALTER|CREATE|TRUNCATE|RENAME|MERGE|SET|REMOVE|PUT)\b/i;

/** The store that a request other than a GET changes. `words` may hold its method and its query. */
export function storeChangedBy(url: Value, words: readonly Value[]): string | undefined {
  const [, port = "", path = ""] = /^(?:\w+:\/\/)?[^/]*:(\d+)(?![^/?])([^?#]*)/.exec(display(url)) ?? [];
  const [name, asks] = STORES[port] ?? [];
  if (name === undefined || asks?.test(path)) return undefined;
  const texts = words.map(display);
  const takesQueries = /^\/?$|\/(?:query|tx)\b/.test(path);
  return takesQueries && texts.some((text) => QUERY.test(text)) && !texts.some((text) => CHANGE.test(text))
    ? undefined
    : name;
}
