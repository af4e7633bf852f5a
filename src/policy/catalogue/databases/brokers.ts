import { type Family, flag, loose, only, strict, write } from "../core/index.ts";
import { byVerb } from "../remote/index.ts";

export const brokers: Family = {
  [`kafka-topics kafka-topics.sh kafka-configs kafka-configs.sh kafka-acls kafka-acls.sh kafka-consumer-groups
    kafka-consumer-groups.sh`]: () =>
    strict(
      `--bootstrap-server= --zookeeper= --command-config= --topic= --group= --all-groups --all-topics --members
        --state --verbose --partitions= --replication-factor= --config= --entity-type= --entity-name= --all
        --exclude-internal --if-not-exists --to-earliest --to-latest --to-offset=`,
      loose({
        options: {
          "--list --describe --dry-run": flag,
          "--create --alter --delete --delete-offsets --add --remove --execute": flag,
          "--reset-offsets": flag,
        },
        refine(args, call) {
          // Without `--execute`, a reset only prints its plan.
          call.act(args.has("--list", "--reset-offsets") && !args.has("--create") ? "fetch" : "change-remote");
        },
      }),
    ),
  [`kafka-console-consumer kafka-console-consumer.sh kafka-get-offsets kafka-get-offsets.sh kafka-log-dirs kafka-log-dirs.sh
    kafka-broker-api-versions kafka-broker-api-versions.sh`]: () => ({
    inert: `--bootstrap-server= --topic= --group= --from-beginning --max-messages= --timeout-ms= --partition= --offset=
        --property= --consumer.config= --command-config= --describe --time=`,
    always: "fetch",
  }),
  [`kafka-console-producer kafka-console-producer.sh kafka-delete-records kafka-delete-records.sh kafka-reassign-partitions
    kafka-reassign-partitions.sh`]: () => only("change-remote"),
  "kcat kafkacat": () =>
    loose({
      inert: "-b= -t= -p= -o= -f= -X= -F= -K= -D= -c= -H= -k= -s= -r=",
      help: "-V -h",
      options: { "-C -L -Q": flag },
      refine: (args, call) => call.act(args.has("-C") ? "fetch" : "change-remote"),
    }),
  rpk: () =>
    strict("-n= -o= -f= -p= -g= --num= --offset= --format= --partitions= --group=", {
      inert: "--brokers= -X= --profile=",
      commands: { "topic consume, cluster health": "fetch" },
      otherSubcommand: byVerb(),
    }),
  etcdctl: () => ({
    inert: "--endpoints= --cacert= --cert= --key= --user= --password= -w= --write-out= --command-timeout= --debug",
    commands: {
      "get|watch, endpoint health|status|hashkv, member|alarm|lease|user|role list, user|role get, auth|snapshot status":
        "fetch",
      "snapshot save": loose({ operands: [write], always: "fetch" }),
    },
    otherSubcommand: "change-remote",
  }),
  rabbitmqctl: () => ({
    inert: "-n= --node= -p= --vhost= -q --quiet -s --silent --formatter=",
    commands: {
      "status|cluster_status|ping|report|list_*": "fetch",
    },
    otherSubcommand: "change-remote",
  }),
  nats: () =>
    strict("-j --json --count= --queue= --raw --all --last", {
      inert: "-s= --server= --context= --creds= --user= --password=",
      commands: { "sub|subscribe|rtt, * report|state": "fetch", "pub|req|request|reply|bench": "change-remote" },
      otherSubcommand: byVerb(),
    }),
};
