import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "sqlite3 app.db .tables 'PRAGMA table_info(a)'": ["read app.db"],
  "sqlite3 app.db 'PRAGMA user_version = 2'": ["read app.db", "edit app.db"],
  "sqlite3 -cmd '.mode csv' app.db 'DELETE FROM a'": ["read app.db", "edit app.db"],
  "sqlite3 -readonly app.db 'DELETE FROM a'": ["read app.db"],
  "sqlite3 'file:app.db?mode=ro' 'DELETE FROM a'": ["read app.db"],
  "sqlite3 :memory: 'CREATE TABLE a (b)'": [],
  "sqlite3 :memory: \"ATTACH '../a.db' AS a; DROP TABLE a.b\"": ["read ../a.db", "edit ../a.db"],
  "sqlite3 :memory: '.shell rm -rf dist'": ["delete -r dist"],
  "sqlite3 :memory: '.she ls'": ["unreadable"],
  "sqlite3 :memory: \"SELECT writefile('out', readfile('.env'))\"": ["write out", "read .env"],
  "sqlite3 app.db '.output a.sql' .dump": ["read app.db", "write a.sql"],
  "sqlite3 app.db \"VACUUM INTO 'b.db'\"": ["read app.db", "write b.db"],
  "sqlite3 app.db '.import --csv a.csv a'": ["read app.db", "read a.csv", "edit app.db"],
  "sqlite3 -init q.sql app.db .quit": {
    files: { "q.sql": "DROP TABLE a;" },
    effects: ["read app.db", "read q.sql", "edit app.db"],
  },
  "sqlite3 a.sqlar -Ax .quit": ["read a.sqlar", "unreadable"],
  "duckdb -c \"SELECT * FROM 'a.csv' JOIN read_parquet('b.parquet') USING (id)\"": ["read a.csv", "read b.parquet"],
  "duckdb -c \"COPY (SELECT 1) TO 's3://shop/a.csv'\"": ["change-remote"],
  "duckdb -f q.sql": { files: { "q.sql": "COPY (SELECT 1) TO 'a.csv';" }, effects: ["read q.sql", "write a.csv"] },
  "sqldiff a.db b.db": ["read a.db", "read b.db"],
};
