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
const REDIS_CHANGES =
  /^(?:flush(?:all|db)|[hx]?del|delete|unlink|getdel|[hm]?set|setex|[lsz]rem|[lx]trim|rename|shutdown)$/;
const MONGO_CHANGES = /^(?:drop(?:-.+)?|(?:delete|update|insert|replace)-(?:one|many)|bulk-write|find-one-and-.+)$/;

const sql = (client: SqlClient, changes = /^$/): Service => ({ kind: "database", sql: client, changes });
const api = (host: string, keepsObjects = false): Service => ({ kind: "api", host, keepsObjects });

/** By the names under which they are imported. A name covers the modules below it, and `*` ends a prefix. */
export const SERVICES: Readonly<Record<string, Service>> = {
  "pg pg-promise postgres @neondatabase/serverless @vercel/postgres psycopg psycopg2 asyncpg": sql("postgres-dialect"),
  "mysql mysql2 mariadb pymysql MySQLdb aiomysql": sql("mysql-dialect"),
  "sqlite3 better-sqlite3 sqlite bun:sqlite aiosqlite": sql("sqlite3"),
  "knex typeorm drizzle-orm @prisma/client": sql("postgres-dialect", REMOVES_ROWS),
  sequelize: sql("postgres-dialect", /^(?:destroy|truncate|drop(?:-.+)?|bulk-delete|sync-force)$/),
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
