import {
  type Call,
  type Family,
  flag,
  loose,
  prefixOf,
  type Stream,
  strict,
  text,
  textOf,
  type Value,
  wordsOf,
  write,
  writeTree,
} from "../core/index.ts";
import { type Connection, databaseClient } from "./connection.ts";

const READING_CALLS = `find findOne count countDocuments estimatedDocumentCount distinct aggregate explain limit skip sort
  project projection hint pretty toArray forEach map filter next hasNext itcount size stats status conf version hello isMaster
  serverStatus hostInfo currentOp listCommands getName getMongo getDB getDBs getDBNames getSiblingDB getCollection
  getCollectionNames getCollectionInfos getIndexes getIndexKeys getUsers getUser getRoles dataSize totalSize storageSize
  totalIndexSize printReplicationInfo printCollectionStats auth use print printjson log table stringify parse keys values
  entries join slice includes startsWith toString toFixed toISOString getTimestamp now round ObjectId ISODate Date UUID
  NumberInt NumberLong NumberDecimal RegExp String Number quit exit batchSize maxTimeMS collation comment allowDiskUse readPref
  readConcern min max floor ceil abs reduce some every flatMap concat split trim padEnd padStart substring replace
  toLowerCase toUpperCase endsWith indexOf test match getTime toLocaleString isArray tojson tojsononeline printjsononeline
  getShardDistribution getProfilingStatus getProfilingLevel getReplicationInfo printSecondaryReplicationInfo getIndices
  serverBuildInfo listCollections isCapped latencyStats getLogComponents help Timestamp Long function if for while switch catch return`;

const STRING = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\/\/[^\n]*/g;
const READING_COMMAND =
  /\b(?:runCommand|adminCommand)\(\s{0,9}\{?\s{0,9}(["']?)(?:ping|hello|isMaster|buildInfo|serverStatus|dbStats|collStats|connectionStatus|listDatabases|listCollections|listIndexes|replSetGetStatus|getParameter|count|distinct|find|usersInfo|rolesInfo|hostInfo|currentOp|top|getLog)\b/g;
const LEAVES_DATABASE = /\b(?:require|import|load|eval|Function|process|child_process|fs|runProgram)\s{0,9}[.(]/;
/** Named without a call, as in `forEach(db.users.drop)`. */
const WRITING_METHOD = /\.(?:drop(?:Database|Index\w*)?|remove|(?:delete|update|insert)(?:One|Many))\b/;

/** Code reads only if everything that it calls is known to. */
function onlyReads(code: string, calls: ReadonlySet<string>): boolean {
  if (/\$(?:out|merge)\b/.test(code)) return false;
  const plain = code.replace(READING_COMMAND, "find($1");
  const withoutStrings = plain.replace(STRING, '""');
  // A quote in a regular expression, comment or template starts no string, so then nothing is skipped.
  const bare = /[/`]/.test(withoutStrings) ? plain : withoutStrings;
  const tokens = bare.match(/[\w$]+|\S/g) ?? [];
  const callsUnknown = tokens.some(
    (token, index) => tokens[index + 1] === "(" && /^[\w$\]).]/.test(token) && !calls.has(token),
  );
  return !callsUnknown && !WRITING_METHOD.test(bare);
}

function judge(source: Value | Stream, calls: ReadonlySet<string>, call: Call): void {
  const code = source.kind === "file" ? call.fileText(source.path) : call.code(source);
  if (code !== undefined && LEAVES_DATABASE.test(code))
    call.act("unreadable", `${call.name} runs code outside the database`);
  call.act(code !== undefined && onlyReads(code, calls) ? "fetch" : "change-remote");
}

const SERVER: Connection = { options: "-h --host=" };
const CONNECTION = `--port= -u= --username= -p= --password= --authenticationDatabase= --authenticationMechanism=
  --uri= --tlsCAFile= --tlsCertificateKeyFile= --apiVersion=`;

export const mongo: Family = {
  "mongosh mongo": () => {
    const calls = new Set(wordsOf(READING_CALLS));
    // `db.example.com/shop` names a server, and `shop` alone a local database.
    const operand = (word: Value) => word.kind === "unknown" || /^[\w-][\w.-]*(?::\d+|\/\w+$)/.test(prefixOf(word));
    return databaseClient(
      { options: "--host=", operand },
      {
        inert: `${CONNECTION} --quiet --norc --nodb --tls --json=? --verbose --tlsAllowInvalidCertificates`,
        unlisted: undefined,
        options: { "--eval=": text, "-f --file=": text },
        refine(args, call) {
          const scripts = args.operands.filter(
            (word, index) => index > 0 || /\.(?:mongodb|js)$/.test(textOf(word) ?? ""),
          );
          const files = [...args.values("-f"), ...scripts].map(
            (path): Stream => ({ kind: "file", path: call.absolute(path) }),
          );
          const sources = [...args.values("--eval"), ...files];
          for (const source of sources.length > 0 ? sources : [call.stdin]) judge(source, calls, call);
        },
      },
    );
  },
  mongodump: () =>
    databaseClient(SERVER, {
      inert: `${CONNECTION} -d= -c= -q=`,
      options: {
        "-o --out=": writeTree,
        "--archive=?": (path, call) => (textOf(path) === "" ? undefined : write(path, call)),
      },
      refine(args, call) {
        call.act("fetch");
        if (!args.has("-o", "--archive")) call.write("dump", { recursive: true, mode: "edit" });
      },
    }),
  mongoexport: () =>
    databaseClient(SERVER, {
      inert: `${CONNECTION} -d= -c= -q= -f=`,
      options: { "-o --out=": write },
      always: "fetch",
    }),
  "mongorestore mongoimport": () =>
    databaseClient(SERVER, {
      options: { "--dryRun": flag },
      refine: (args, call) => call.act(args.isOn("--dryRun") ? "fetch" : "change-remote"),
    }),
  "mongostat mongotop": () => databaseClient(SERVER, { always: "fetch" }),
  mongod: () =>
    strict(
      "--port= --bind_ip= --bind_ip_all --replSet= --fork --quiet --auth --noauth --logappend",
      loose({
        options: { "--dbpath=": writeTree, "--logpath --pidfilepath=": write, "--shutdown": flag },
        refine: (args, call) => call.act(args.has("--dbpath") && !args.has("--shutdown") ? "run" : "change-machine"),
      }),
    ),
};
