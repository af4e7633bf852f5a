import type { SqlClient } from "../../../catalogue/core/index.ts";

/** What a client library reaches. Both languages share the table, and read their methods' names as verbs. */
export type Service =
  /** `sql` is the dialect of its statements. `changes` names its methods that change data, where the verb does not tell. */
  | { readonly kind: "database"; readonly sql?: SqlClient; readonly changes?: RegExp }
  /** `keepsObjects`: what it fetches has methods that act on the service. */
  | { readonly kind: "api"; readonly host: string; readonly keepsObjects?: boolean }
  | { readonly kind: "git" | "docker" | "keychain" };

/** Builders and models also have methods such as `add` and `update` that only change objects in memory. */
const REMOVES_ROWS = /^(?:del|delete|truncate|clear|drop)(?:-(?!connection|cache|timeout).+)?$/;
/** The commands that remove, overwrite or expire what is stored. Those that only add to it are left out. */
const REDIS_CHANGES =
  /^(?:flush(?:all|db)|(?:function|script)-(?:flush|delete|restore)|xgroup-(?:destroy|delconsumer)|acl-(?:del|set)user|config-(?:set|rewrite)|replicaof|slaveof|failover|swapdb|migrate|restore|shutdown|delete|unlink|(?:[hx]|ar|h?get|xack)?del(?:ex|range)?|(?:[hlmp]|hm|get)?set(?:ex|range)?|[lsvz]rem(?:rangeby\w+)?|[lx]trim|rename(?:nx)?|h?p?expire(?:at)?|b?[lrsz]m?pop(?:min|max|lpush)?|(?:b?l|s)?move|[sz](?:diff|inter|union|range)store)$/;
const MONGO_CHANGES =
  /^(?:(?:drop|rename)(?:-.+)?|(?:delete|update|insert|replace)-(?:one|many)|bulk-(?:write|save)|find-(?:one|by-id)-and-.+|remove-user)$/;
const KNEX_CHANGES = new RegExp(`${REMOVES_ROWS.source}|^(?:down|rename-(?:table|column))$`);
const SEQUELIZE_CHANGES =
  /^(?:destroy|truncate|drop(?:-.+)?|(?:bulk-)?delete|bulk-update|sync-force|(?:remove|rename|change)-(?:table|column|index|constraint))$/;

const sql = (client: SqlClient, changes = /^$/): Service => ({ kind: "database", sql: client, changes });
const api = (host: string, keepsObjects = false): Service => ({ kind: "api", host, keepsObjects });

/** By the names under which they are imported. A name covers the modules below it, and `*` ends a prefix. */
export const SERVICES: Readonly<Record<string, Service>> = {
  "pg pg-promise postgres @neondatabase/serverless @vercel/postgres psycopg psycopg2 asyncpg": sql("postgres-dialect"),
  "mysql mysql2 mariadb pymysql MySQLdb aiomysql": sql("mysql-dialect"),
  "sqlite3 better-sqlite3 sqlite bun:sqlite aiosqlite": sql("sqlite3"),
  "typeorm drizzle-orm @prisma/client": sql("postgres-dialect", REMOVES_ROWS),
  knex: sql("postgres-dialect", KNEX_CHANGES),
  sequelize: sql("postgres-dialect", SEQUELIZE_CHANGES),
  "@supabase/supabase-js supabase": {
    kind: "database",
    changes: /^(?:delete|remove|empty-bucket|insert|upsert|update)(?:-.+)?$/,
  },
  "mongodb mongoose pymongo motor": { kind: "database", changes: MONGO_CHANGES },
  "redis ioredis @upstash/redis": { kind: "database", changes: REDIS_CHANGES },

  "aws-sdk @aws-sdk/* boto3": api("amazonaws.com"),
  "@google-cloud/* googleapis google.cloud googleapiclient": api("googleapis.com", true),
  "@azure/* azure": api("azure.com"),
  "@huggingface/hub huggingface_hub": api("huggingface.co"),
  stripe: api("api.stripe.com"),
  "octokit @octokit/* @actions/github": api("api.github.com"),
  github: api("api.github.com", true),
  "@kubernetes/client-node kubernetes kubernetes_asyncio": api("kubernetes.default.svc"),

  "docker dockerode": { kind: "docker" },
  "git simple-git isomorphic-git": { kind: "git" },
  "keyring keytar": { kind: "keychain" },
};

/** With one of these imported, no server is reached. */
export const MOCKS = "moto mongomock fakeredis mongodb-memory-server aws-sdk-client-mock pg-mem ioredis-mock";
