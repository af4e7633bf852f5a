import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "kafka-topics.sh --bootstrap-server k:9092 --list": ["fetch"],
  "kafka-topics --delete --topic a": ["change-remote"],
  "kafka-consumer-groups --reset-offsets --to-earliest": ["fetch"],
  "kafka-console-consumer --topic a": ["fetch"],
  "kafka-console-producer --topic a": ["change-remote"],
  "kcat -C -b k -t a": ["fetch"],
  "rpk topic delete a": ["change-remote"],
  "etcdctl snapshot save a.db": ["fetch", "write a.db"],
  "etcdctl del --prefix /": ["change-remote"],
  "rabbitmqctl purge_queue jobs": ["change-remote"],
  "nats stream ls": ["fetch"],
  "nats pub status up": ["change-remote"],
};
