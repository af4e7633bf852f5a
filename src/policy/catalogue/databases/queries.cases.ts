import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "cypher-shell -u neo4j 'MATCH (n) RETURN count(n)'": ["fetch"],
  "cypher-shell 'MATCH (n) DETACH DELETE n'": ["change-remote"],
  "cypher-shell -f missing.cypher": ["change-remote"],
  "influx query 'from(bucket: \"a\") |> range(start: -1h)'": ["fetch"],
  'influx query \'from(bucket: "a") |> to(bucket: "b")\'': ["change-remote"],
  "influx delete --bucket a": ["change-remote"],
  "cypher-shell -a neo4j://graph 'match (n) return n'": ["fetch"],
  "cypher-shell --log shell.log 'MATCH (n) RETURN n'": ["edit shell.log", "fetch"],
};
