import { commandWords } from "../../../parser/sql/commands.ts";
import {
  type Action,
  type Call,
  edit,
  type Family,
  flag,
  loose,
  text,
  textOf,
  type Value,
  wordsOf,
  write,
  writeTree,
} from "../core/index.ts";
import { type Connection, databaseClient } from "./connection.ts";

const READS = `ping echo info dbsize time lastsave role auth hello select quit exit help command monitor subscribe psubscribe
  pubsub multi exec discard watch unwatch keys scan exists type ttl pttl expiretime pexpiretime randomkey dump object
  get mget strlen getrange substr lcs getbit bitcount bitpos hget hmget hgetall hkeys hvals hlen hexists hscan hstrlen
  hrandfield httl lrange llen lindex lpos smembers scard sismember smismember srandmember sscan sinter sintercard sunion sdiff
  zrange zrevrange zrangebyscore zrevrangebyscore zrangebylex zrevrangebylex zcard zcount zlexcount zscore zmscore zrank
  zrevrank zscan zrandmember zdiff zinter zunion xrange xrevrange xlen xread xinfo xpending pfcount geopos geodist geohash
  geosearch sort_ro eval_ro evalsha_ro fcall_ro json.get json.mget json.type json.objkeys json.arrlen ft.search ft.info
  ft.aggregate ft._list ts.get ts.range ts.info zintercard georadius_ro georadiusbymember_ro bitfield_ro hpttl
  hexpiretime hpexpiretime lolwut readonly json.strlen json.objlen json.arrindex json.resp ft.explain ft.profile ft.tagvals
  ts.mget ts.mrange ts.revrange ts.mrevrange ts.queryindex bf.exists bf.mexists bf.info bf.card cf.exists cf.count cf.info`;

const READING_SUBCOMMAND =
  /^(?:config get|client (?:list|info|id|getname)|slowlog (?:get|len)|memory (?:usage|stats|doctor|malloc-stats)|latency (?:latest|history|histogram|graph|doctor)|function (?:stats|dump)|(?:config|client|cluster|acl|memory|latency|slowlog) help|cluster (?:countkeysinslot|getkeysinslot|links|replicas|info|nodes|slots|shards|keyslot|myid)|acl (?:whoami|users|list|cat|getuser)|(?:module|function) list|script exists|sentinel (?:masters?|replicas|slaves|sentinels|get-master-addr-by-name))$/;

function commandLines(operands: readonly Value[], call: Call): (string | undefined)[][] | undefined {
  if (operands.length > 0) return [operands.map(textOf)];
  const lines = call.code(call.stdin)?.split("\n");
  return lines?.map(commandWords).filter((words) => words.length > 0);
}

function actionOf(words: readonly (string | undefined)[], reads: ReadonlySet<string>): Action {
  const line = words.map((word) => word?.toLowerCase() ?? "?");
  const [name = "", subcommand] = line;
  if (name === "config" && subcommand === "get" && line.some((word) => /^(?:requirepass|masterauth)$/.test(word))) {
    return "show-secrets";
  }
  const sorts = name === "sort" && !line.slice(2).some((word) => word === "store" || word === "?");
  const looks = sorts || line.join(" ") === "acl log" || READING_SUBCOMMAND.test(`${name} ${subcommand}`);
  return looks || reads.has(name) ? "fetch" : "change-remote";
}

const SERVER: Connection = { options: "-h -u=" };

export const redis: Family = {
  "redis-cli valkey-cli keydb-cli": () => {
    const reads = new Set(wordsOf(READS));
    return databaseClient(SERVER, {
      inert: `-p= -s= -a= -n= -r= -i= -d= -D= -t= -X= --user= --pass= --cacert= --cacertdir= --cert= --key= --sni=
        --pattern= --count= --show-pushes=`,
      help: "-v",
      stopAfter: 1,
      options: {
        "--scan --bigkeys --memkeys --hotkeys --keystats --stat --latency --latency-history --latency-dist --intrinsic-latency":
          flag,
        "--rdb --functions-rdb=": write,
        "--pipe --eval --lru-test": flag,
        "--cluster=": text,
      },
      refine(args, call) {
        const cluster = args.value("--cluster");
        if (args.has("--pipe")) call.act("change-remote");
        else if (cluster) call.act(/^(?:check|info|help)$/.test(textOf(cluster) ?? "") ? "fetch" : "change-remote");
        else if (args.has("--scan", "--rdb")) call.act("fetch");
        else for (const words of commandLines(args.operands, call) ?? [[]]) call.act(actionOf(words, reads));
      },
    });
  },
  "redis-server valkey-server memcached": () =>
    loose({ help: "-v", options: { "--dir=": writeTree, "--logfile -P --pidfile=": edit }, always: "run" }),
  "redis-benchmark valkey-benchmark": () => databaseClient(SERVER, { always: "change-remote" }),
};
