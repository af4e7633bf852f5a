import type { Cases } from "../../../catalogue/core/index.ts";

const python = (code: string) => `python3 - <<'EOF'\n${code}\nEOF`;
const node = (code: string) => `node - <<'EOF'\n${code}\nEOF`;
const [CHANGES, READS, NOTHING] = [["change-remote", "run"], ["fetch", "run"], ["run"]];

export const cases: Cases = {
  [node("new (require('ioredis'))().zremrangebyscore('a', 0, 9)")]: CHANGES,
  [node("new (require('ioredis'))().zrangebyscore('a', 0, 9)")]: NOTHING,
  [node("require('knex')({ client: 'pg' }).migrate.rollback()")]: CHANGES,
  [node("new (require('sequelize').Sequelize)().getQueryInterface().removeColumn('a', 'b')")]: CHANGES,
  [node("new (require('mongodb').MongoClient)().db('a').renameCollection('b', 'c')")]: CHANGES,
  [node("new (require('@google-cloud/storage').Storage)().bucket('a').makePublic()")]: CHANGES,
  [node("require('stripe')('k').disputes.close('a')")]: CHANGES,
  [node("new (require('@octokit/rest').Octokit)().rest.orgs.blockUser({})")]: CHANGES,
  [node("const c = new (require('pg').Client)(); c.connect().then(() => c.query('DROP SCHEMA public'))")]: CHANGES,
  [node("const c = await new (require('pg').Pool)().connect(); await c.query({ text: 'DELETE FROM a' })")]: CHANGES,
  [node("import pg from 'pg'; (await new pg.Pool().query('SELECT 1')).rows.push(1)")]: READS,
  [node("import postgres from 'postgres'; const sql = postgres(); await sql`TRUNCATE a`")]: CHANGES,
  [node("const c = await require('mysql2/promise').createConnection({}); c.execute('DROP TABLE a')")]: CHANGES,
  [node("new (require('better-sqlite3'))(':memory:').exec('DROP TABLE a')")]: NOTHING,
  [node("const db = require('knex')({ client: 'pg' }); db.transaction((t) => t('a').del()); db.destroy()")]: CHANGES,
  [node("const db = require('knex')({ client: 'pg' }); db('a').select(); db.destroy()")]: NOTHING,
  [node("require('knex')({ client: 'sqlite3', connection: ':memory:' }).schema.dropTable('a')")]: NOTHING,
  [node("new (require('sequelize').Sequelize)(process.env.URL).sync({ force: true })")]: CHANGES,
  [node("new (require('typeorm').DataSource)({ type: 'postgres' }).dropDatabase()")]: CHANGES,
  [node("import { sql } from 'drizzle-orm'; import db from './db'; db.execute(sql`DROP TABLE a`)")]: CHANGES,
  [node("import db from './db'; db.$executeRawUnsafe('TRUNCATE a')")]: CHANGES,
  [node("new (require('mongodb').MongoClient)(u).db('a').collection('b').drop()")]: CHANGES,
  [node("require('mongoose').connection.dropDatabase()")]: CHANGES,
  [node("require('mongoose').connection.close()")]: NOTHING,
  [node("const Redis = require('ioredis'); new Redis().flushall()")]: CHANGES,
  [node("require('@supabase/supabase-js').createClient(u, k).from('a').delete().neq('id', 0)")]: CHANGES,
  [python("import asyncpg\nc = await asyncpg.connect()\nawait c.execute('DROP TABLE a')")]: CHANGES,
  [python(
    "from sqlalchemy import orm, create_engine; orm.sessionmaker(bind=create_engine(u))().execute('DROP TABLE a')",
  )]: CHANGES,
  [python("import redis; redis.from_url(u).delete('a')")]: CHANGES,
  [python("import fakeredis, redis; redis.Redis().flushall()")]: NOTHING,

  [node("new (require('aws-sdk').S3)().deleteBucket({ Bucket: 'a' }).promise()")]: CHANGES,
  [node(
    "import { S3Client, DeleteBucketCommand } from '@aws-sdk/client-s3'; new S3Client().send(new DeleteBucketCommand({}))",
  )]: CHANGES,
  [node(
    "import { S3Client, ListBucketsCommand } from '@aws-sdk/client-s3'; new S3Client().send(new ListBucketsCommand({}))",
  )]: READS,
  [node("require('aws-sdk').config.update({ region: 'a' })")]: NOTHING,
  [python("import boto3; boto3.resource('s3').Bucket('a').objects.all().delete()")]: CHANGES,
  [python("import boto3; print(boto3.client('secretsmanager').get_secret_value())")]: ["show-secrets", ...READS],
  [python("import boto3; boto3.client('s3').list_buckets()['Buckets'].remove(1)")]: READS,
  [python("from google.cloud import storage\nfor b in storage.Client().list_blobs('a'): b.delete()")]: [
    "fetch",
    ...CHANGES,
  ],
  [python("from azure.mgmt.resource import ResourceManagementClient as C; C(a, b).resource_groups.begin_delete('a')")]:
    CHANGES,
  [python("from huggingface_hub import HfApi; HfApi().delete_repo('a/b')")]: CHANGES,
  [python("from huggingface_hub import snapshot_download; snapshot_download('a/b')")]: NOTHING,
  [node("require('stripe')(k).refunds.create({})")]: CHANGES,
  [python("import stripe; stripe.Customer.delete('a')")]: CHANGES,
  [node("new (require('octokit').Octokit)().request('DELETE /repos/a/b')")]: CHANGES,
  [node("new (require('@octokit/rest').Octokit)().rest.pulls.list({})")]: READS,
  [python("from github import Github; Github().get_repo('a/b').delete()")]: ["fetch", ...CHANGES],
  [python(
    "from kubernetes import client, config; config.load_kube_config(); client.CoreV1Api().delete_namespace('a')",
  )]: CHANGES,
  [node(
    "const k = require('@kubernetes/client-node'); new k.KubeConfig().makeApiClient(k.CoreV1Api).deleteNamespace({})",
  )]: CHANGES,

  [python("import docker; docker.from_env().volumes.get('a').remove()")]: ["change-machine", "run"],
  [python("import docker; print(docker.from_env().containers.list())")]: NOTHING,
  [node("new (require('dockerode'))().pruneVolumes()")]: ["change-machine", "run"],
  [python("import git; git.Repo('.').git.reset('--hard')")]: ["vcs discard", "run"],
  [python("import git; git.Repo().head.reset(index=True, working_tree=True)")]: ["vcs discard", "run"],
  [python("import git; git.Repo().remotes.origin.push(force=True)")]: CHANGES,
  [python("import git; print(git.Repo().git.log('-1'))")]: NOTHING,
  [node("require('simple-git')().reset('hard')")]: ["vcs discard", "run"],
  [node("require('simple-git').simpleGit().push('origin', 'main', { '--force': null })")]: CHANGES,
  [node("require('isomorphic-git').push({ fs, dir: '.', force: true })")]: CHANGES,
  [python("import netrc; print(netrc.netrc().hosts)")]: ["read ~/.netrc", "run"],
  [node("require('keytar').getPassword('a', 'b')")]: ["show-credential", "run"],
};
