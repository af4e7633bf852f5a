import { type Call, edit, type Family, loose, type Stream, strict, text, type Value } from "../core/index.ts";
import { byVerb } from "../remote/index.ts";
import { databaseClient } from "./connection.ts";

/** A query in a language that is not parsed. It reads only if no word that `writes` matches is anywhere in it. */
function query(source: Value | Stream, writes: RegExp, call: Call): void {
  const code = source.kind === "file" ? call.fileText(source.path) : call.code(source);
  call.act(code === undefined || writes.test(code) ? "change-remote" : "fetch");
}

const sourceOf = (file: Value | undefined, code: Value | undefined, call: Call): Value | Stream =>
  file ? { kind: "file", path: call.absolute(file) } : (code ?? call.stdin);

const CYPHER_WRITES =
  /\b(?:create|merge|insert|delete|set|remove|drop|alter|rename|grant|deny|revoke|start|stop|terminate|load|source|apoc)\b|\bcall\b(?!\s{1,9}db\.(?:labels|relationshipTypes|propertyKeys|schema)\b)/i;
/** Flux writes with `to`, and reaches other services through packages that it imports. */
const FLUX_WRITES = /\b(?:to|wideTo)\b|\bimport\s+"(?!(?:strings|math|date|regexp|influxdata\/influxdb\/schema)")/;

export const queryClients: Family = {
  "cypher-shell": () =>
    strict(
      "--format= --encryption= --non-interactive --fail-fast -P= --param=",
      databaseClient(
        { options: "-a --address --uri=" },
        {
          inert: "-u= --username= -p= --password= -d= --database= --format= -P= --param=",
          options: { "-f --file=": text, "--log=": edit },
          refine: (args, call) => query(sourceOf(args.value("-f"), args.operands[0], call), CYPHER_WRITES, call),
        },
      ),
    ),
  influx: () => ({
    inert: "--host= -t= --token= -o= --org= --skip-verify --json",
    commands: {
      ping: "fetch",
      "auth list|ls|find": "show-credential",
      query: loose({
        options: { "-f --file=": text },
        refine: (args, call) => query(sourceOf(args.value("-f"), args.operands[0], call), FLUX_WRITES, call),
      }),
    },
    otherSubcommand: byVerb(),
    always: "change-remote",
  }),
};
