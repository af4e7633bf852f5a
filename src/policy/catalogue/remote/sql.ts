import {
  type Call,
  type Code,
  loose,
  type Program,
  type SqlClient,
  text,
  type Value,
  withValue,
} from "../core/index.ts";

export const sqlFiles = (paths: readonly Value[]): Code[] => paths.map((path) => ({ kind: "file", path }));

/** Sends SQL to a server. A write there is a remote change, even on loopback. */
export function onServer(client: SqlClient, scripts: readonly Code[], call: Call, changesAnyway = false): void {
  call.act(call.interpret("sql", scripts, { client }) || changesAnyway ? "change-remote" : "fetch");
}

/** A service's command that takes its statements in one option. */
export const runsSql = (option: string, client: SqlClient): Program =>
  loose<string>({
    options: withValue(option, text),
    refine(args, call) {
      const code = args.value(option);
      onServer(client, code ? [code] : [], call, !code);
    },
  });
