import { dropPrefix, known, prefixOf, UNKNOWN, type Value, wordsOf } from "../../../catalogue/core/index.ts";
import { changes, MAY_READ, READS } from "../../../catalogue/remote/verbs.ts";
import { changesDatabase, sampleStatements, sqliteFile, sqlServer } from "../databases.ts";
import { DATA, type Datum, entryOf, library, literalOf, mayBeOn, plain, someOf, valuesOf } from "../datum.ts";
import type { Site } from "../site.ts";
import { callDocker, callGit, execInPod } from "./programs.ts";
import { MOCKS, SERVICES, type Service } from "./table.ts";

type Of<Kind> = Extract<Service, { kind: Kind }>;

let byModule: ReadonlyMap<string, Service> | undefined;

function serviceOf(name: string): Service | undefined {
  byModule ??= new Map(
    Object.entries(SERVICES).flatMap(([names, service]) => wordsOf(names).map((one) => [one, service])),
  );
  const [, scope = "", first = "", second = ""] = /^(@[\w-]+\/)?([\w:-]+)(\.\w+)?/.exec(name) ?? [];
  return byModule.get(scope + first) ?? byModule.get(scope ? `${scope}*` : first + second);
}

/** `deleteBucket` and `delete_bucket` as a command line spells them. */
const verbOf = (name: string): string =>
  name
    .replace(/^\$|^begin_?(?=\w)/, "")
    .replace(/(?<=[a-z\d])(?=[A-Z])|_/g, "-")
    .toLowerCase();

/** What a call gives is part of the client, and stays connected to the same place. */
const partOf = (site: Site, place: Datum | undefined = site.self): Datum => library(`${site.name}()`, place);

/** Mongoose keeps a connection that no call has to return. */
const isOpened = ({ name }: Site): boolean => name.includes("()") || name.startsWith("mongoose.connection.");

const SQL_METHOD =
  /^(?:execute\w*|exec|query|prepare|raw|unsafe|run|all|none|fetch\w*|stream|copy|sql|\$(?:execute|query)Raw\w*|.*\(\))$/;
const STATEMENT = /^\s*(?:--|\/\*|[a-z]+\s+\S)/i;

/** Where a database client connects to. That of SQLite is its file. */
function connect(site: Site, { sql }: Of<"database">): Datum {
  const first = site.arg(0, "dsn", "url", "database");
  const settings = entryOf(first, "connection") ?? first;
  const file = site.option("storage") ?? entryOf(settings, "filename");
  const address = entryOf(settings, "connectionString") ?? entryOf(settings, "url") ?? settings;
  const [url = UNKNOWN] = valuesOf(address);
  const scheme = /^(?:sqlite|file):(?:\/\/)?/.exec(prefixOf(url))?.[0];
  if (scheme) return partOf(site, plain(dropPrefix(url, scheme.length)));
  if (file || sql === "sqlite3") return partOf(site, plain(valuesOf(file ?? first)[0] ?? UNKNOWN));
  if (/sqlite/.test(literalOf(site.option("client", "dialect", "type")) ?? ""))
    return partOf(site, plain(valuesOf(site.option("database") ?? DATA)[0] ?? UNKNOWN));
  // A query builder is given the driver's connection.
  if (first.kind === "library") return partOf(site, first.self ?? DATA);
  const host = site.option("host") ?? entryOf(settings, "host");
  for (const one of host ? valuesOf(host) : prefixOf(url).includes("://") ? [url] : []) site.call.contact(one);
  return partOf(site, DATA);
}

/** The command that a call sends by name, as in `execute_command("FLUSHALL")` and `command({ drop: "users" })`. */
function commandNamedBy({ lastName, args: [first] }: Site): string | undefined {
  if (!first || !/^(?:execute_command|sendCommand|call|command)$/.test(lastName)) return undefined;
  if (first.kind === "table") return [...first.entries.keys()][0];
  return literalOf(first.kind === "list" ? first.items[0] : first)?.replace(/ .*/s, "");
}

/** These last stages of a MongoDB pipeline write to a collection. */
const writesResult = ({ lastName, args: [stages] }: Site): boolean =>
  lastName === "aggregate" &&
  stages?.kind === "list" &&
  stages.items.some((stage) => entryOf(stage, "$out") ?? entryOf(stage, "$merge"));

function callDatabase(site: Site, service: Of<"database">): Datum {
  const { lastName, self, call } = site;
  const first = site.arg(0, "query", "sql");
  // psycopg's `sql.SQL` only marks text as a statement.
  if (site.name.endsWith(".sql.SQL")) return first;
  const text = entryOf(first, "text") ?? entryOf(first, "sql") ?? first;
  const statements = SQL_METHOD.test(lastName) ? sampleStatements(text).filter((one) => STATEMENT.test(one)) : [];
  if (statements.length === 0 && !isOpened(site)) return connect(site, service);
  const inFile = self !== DATA;
  if (service.sql) for (const statement of statements) (inFile ? sqliteFile : sqlServer(service.sql))(statement, site);
  const verb =
    verbOf(commandNamedBy(site) ?? lastName) + (mayBeOn(site.option("force")) && lastName === "sync" ? "-force" : "");
  // A transaction's `rollback` changes nothing.
  const undoesMigration = site.name.endsWith(".migrate.rollback");
  if (!inFile && (undoesMigration || writesResult(site) || service.changes?.test(verb)))
    changesDatabase(lastName, call);
  const part = partOf(site);
  const callback = site.args.at(-1);
  if (callback?.kind === "closure" && /^(?:\$?transaction|begin|tx|connect|getConnection)$/.test(lastName))
    site.callBack(callback, part, part);
  // Rows are data, whose own methods change nothing.
  return /^(?:fetch\w*|toArray|find(?:Many|All)|keys)$/.test(lastName) ? DATA : part;
}

/** Verbs that libraries use for work on the client, or on this machine. */
const LOCAL_VERB =
  /^(?:connect|init|login|logout|download|generate|sign|refresh|replace|set-(?:app|api|default|timeout|stream).*|(?:add|remove)-.*(?:listener|handler)s?|create-(?:.*(?:client|(?<!write-)stream|credential|auth)|from-.*-file|preview)|set-max-listeners|authorize-url|snapshot-download|.*-config)(?:-.+)?$/;
/** Verbs of libraries that no command line has. */
const OTHER_CHANGE =
  /^(?:del|(?:dis)?associate|deregister|unassign|change|initiate|merge|save|empty|truncate|refund|capture|void|confirm|finalize|pay|reverse|transfer|permanently|duplicate|batch-(?:delete|write)|transact-write|super-squash|make-(?:public|private)|combine|un(?:archive|reject|block|suspend|follow|star)|increment-authorization|report-(?:payment|refund)|verify-(?:source|microdeposits)|re-run|rerequest|redeliver|fork|star|follow|block-user|convert-member|decline|request-reviewers|review-custom|bulk-add|.+-(?:create-or-update|delete)-organization)(?:-.+)?$/;
const GIVES_SECRET = /^(?:get-secret(?:-value)?|(?:read|list)-namespaced-secret|list-secret-for-all-namespaces)$/;
/** Such a call runs a model, and changes nothing. */
const INFERENCE = /^invoke-model|^create-(?:chat-)?completion/;

function sendArguments(site: Site): void {
  const first = /^(?:upload|upload_file|upload_from_filename|uploadFile)$/.test(site.lastName)
    ? site.args[0]
    : undefined;
  for (const path of valuesOf(site.option("Filename", "folder_path", "path_or_fileobj") ?? first ?? DATA))
    if (path.kind !== "unknown") site.call.read(path, { use: "send" });
  site.findings.send(site.everything);
}

function callApi(site: Site, { host, keepsObjects }: Of<"api">): Datum {
  const { call, lastName, name, self } = site;
  const [first] = site.args;
  // The AWS SDK's third version sends command objects, and Octokit's `request` takes a route.
  const command =
    lastName === "send" && first?.kind === "library" ? /(\w+)Command\(\)$/.exec(first.name)?.[1] : undefined;
  const route = lastName === "request" ? /^[A-Z]+(?= )/.exec(literalOf(first) ?? "")?.[0] : undefined;
  // Kubernetes passes a request on to a pod with `connect_delete_…`, and runs a command there with `stream`.
  const verb = verbOf(command ?? route ?? lastName).replace(/^connect-(?=(?:delete|patch|put)-)/, "");
  if (lastName === "stream" && first?.kind === "library" && first.name.endsWith("_pod_exec")) return execInPod(site);
  const endpoint = site.option("endpoint", "endpoint_url", "baseUrl", "base_url");
  if (/^[A-Z]/.test(lastName) || !name.includes(".") || endpoint) return partOf(site, endpoint ?? self);
  const isLocal = (LOCAL_VERB.test(verb) && !/^replace-/.test(verb)) || /\.config\.\w+$/.test(name) || verb === "send";
  const isChange =
    !isLocal &&
    !INFERENCE.test(verb) &&
    (changes(verb.split("-")[0] ?? "") ||
      OTHER_CHANGE.test(verb) ||
      verb === "post" ||
      name.endsWith(".disputes.close"));
  if (!isChange && !READS.test(verb) && !MAY_READ.test(verb)) return partOf(site);
  const addresses: Value[] = self === DATA ? [known(`https://${host}`)] : valuesOf(self);
  for (const address of addresses) call.request(address, { changes: isChange });
  if (isChange) sendArguments(site);
  if (/^get-\w*-?(?:client|paginator|octokit)$/.test(verb)) return partOf(site);
  if (GIVES_SECRET.test(verb)) return { ...DATA, secret: { name: "a stored secret", action: "show-secrets" } };
  if (!keepsObjects) return DATA;
  return /^list|s$/.test(verb) ? someOf(partOf(site)) : partOf(site);
}

function callKeychain({ call, lastName }: Site): Datum {
  if (/^(?:get|find)_?(?:password|credential)/i.test(lastName))
    call.act("show-credential", "a password from the keyring");
  else if (/^(?:set|delete)_?password/i.test(lastName)) call.act("change-machine", "changing the keyring");
  return DATA;
}

/** Reports a call into a client library, and gives its result. Any other call gives nothing. */
export function callLibrary(site: Site): Datum | undefined {
  const service = serviceOf(site.name);
  if (!service) return undefined;
  if (service.kind !== "git" && wordsOf(MOCKS).some((mock) => site.findings.modules.has(mock))) return DATA;
  switch (service.kind) {
    case "database":
      return callDatabase(site, service);
    case "api":
      return callApi(site, service);
    case "git":
      return partOf(site, callGit(site, verbOf(site.lastName)));
    case "docker":
      return callDocker(site, verbOf(site.lastName), (place) => partOf(site, place));
    case "keychain":
      return callKeychain(site);
  }
}
