import type { Family } from "../core/index.ts";
import { brokers } from "./brokers.ts";
import { embeddedDatabases } from "./embedded.ts";
import { migrations } from "./migrations.ts";
import { mongo } from "./mongo.ts";
import { postgres } from "./postgres.ts";
import { queryClients } from "./queries.ts";
import { redis } from "./redis.ts";
import { sqlServers } from "./servers.ts";

export const databasesFamilies: Readonly<Record<string, Family>> = {
  PostgreSQL: postgres,
  "Other SQL servers": sqlServers,
  "SQLite and DuckDB": embeddedDatabases,
  Redis: redis,
  MongoDB: mongo,
  "Neo4j and InfluxDB": queryClients,
  "Database migrations": migrations,
  "Message brokers and etcd": brokers,
};
