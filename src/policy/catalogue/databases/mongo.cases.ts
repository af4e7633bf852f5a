import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "mongosh shop --eval 'db.users.find({ note: \"drop()\" }).limit(5).toArray()'": ["fetch"],
  "mongosh --eval 'db.adminCommand(\"ping\")'": ["fetch"],
  "mongosh --eval 'db.users.deleteMany({})'": ["change-remote"],
  "mongosh --eval 'db.users[\"drop\"]()'": ["change-remote"],
  "mongosh --eval '/\"/; db.dropDatabase(); /\"/'": ["change-remote"],
  "mongosh --eval 'db.a.aggregate([{ $out: \"b\" }])'": ["change-remote"],
  'mongosh --eval \'require("fs").rmSync("a")\'': ["change-remote", "unreadable"],
  "mongosh -f q.js": { files: { "q.js": "db.stats()" }, effects: ["fetch"] },
  "mongodump -o backup": ["fetch", "edit -r backup"],
  "mongodump --archive=a.gz": ["fetch", "write a.gz"],
  "mongoexport -c users -o a.json": ["fetch", "write a.json"],
  "mongorestore --drop": ["change-remote"],
  "mongorestore --dryRun": ["fetch"],
  mongostat: ["fetch"],
  "mongod --dbpath data --logpath log": ["run", "edit -r data", "write log"],
  "mongod --shutdown": ["change-machine"],
  "mongosh --eval 'db.a.find().batchSize(5).toArray().reduce((a, b) => a + b.n, 0)'": ["fetch"],
  "mongorestore -h db --dryRun": ["fetch"],
  "mongosh --host db --eval 'db.stats()'": ["fetch"],
};
