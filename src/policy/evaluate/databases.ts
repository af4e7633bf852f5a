import {
  display,
  dropPrefix,
  type Effect,
  type Invocation,
  known,
  prefixOf,
  textOf,
  type Value,
  withOrigin,
} from "../effects/index.ts";
import type { Scope } from "./analysis.ts";
import { hostOf, LOOPBACK, nameFor } from "./network.ts";
import { servesApp } from "./process-names.ts";

const DATABASE_URL =
  /^((?:[\w-]{1,60}=)?(?:jdbc:)?)(?:postgres(?:ql|gis)?|mysql2?|mariadb|mongodb|rediss?|mssql|sqlserver|oracle|cockroachdb|clickhouse|libsql|neo4j|ecto)(?:\+\w+)?:\/\//i;
const DATABASE = "(?:^|_)(?:PG|DB|DATABASE|POSTGRES(?:QL)?|MYSQL|MARIADB|MONGO(?:DB)?|REDIS|MSSQL)_?";
const HOST_VARIABLE = new RegExp(`${DATABASE}(?:HOST(?:NAME|ADDR)?|SERVER)$`, "i");
const URL_VARIABLE = new RegExp(`${DATABASE}(?:UR[LI]|DSN)$|CONNECTION_?STRING`, "i");
const HOST_SETTING = /(?:^|[;\s])(?:host|server|data source)=(?:tcp:)?([\w.-]+)/i;
const LIVE = /prod|stag|live/i;

/** A name without dots is most likely a container's. */
const isNearby = (host: string): boolean =>
  LOOPBACK.test(host) || host.endsWith(".docker.internal") || (!/[.:]/.test(host) && !LIVE.test(host));

function serverIn(name: string, value: Value): Value | undefined {
  const start = DATABASE_URL.exec(prefixOf(value))?.[1];
  if (start !== undefined) return dropPrefix(value, start.length);
  if (HOST_VARIABLE.test(name)) return value;
  const host = URL_VARIABLE.test(name) ? HOST_SETTING.exec(textOf(value) ?? "")?.[1] : undefined;
  return host === undefined ? undefined : withOrigin(known(host), value.origin);
}

/** Where the value is not known, `DATABASE_URL=$PROD_URL` still says where it leads. */
function isNamedLive(name: string, text: string): boolean {
  if (!HOST_VARIABLE.test(name) && !URL_VARIABLE.test(name)) return false;
  const at = text.indexOf(`${name}=`);
  return at >= 0 && LIVE.test(/^(?:\$\([^)]*\)|\S)*/.exec(text.slice(at, at + 300))?.[0] ?? "");
}

const startsDevServer = (invocation: Invocation | undefined): boolean =>
  invocation !== undefined &&
  (servesApp(invocation.argv.slice(0, 12).map((word) => display(word).toLowerCase())) ||
    startsDevServer(invocation.parent));

const isOwnCode = (effect: Effect, { trail }: Scope): boolean =>
  (effect.kind === "run" || effect.kind === "verify") && effect.invocation === trail.invocation && !effect.host;

/** Reports the databases on other machines that the command points a test or a script at. */
export function reportRemoteDatabases(argv: readonly Value[], effects: readonly Effect[], scope: Scope): void {
  if (!effects.some((effect) => isOwnCode(effect, scope))) return;
  const { analysis, trail, variables } = scope;
  const given = argv.map((word): [string, Value] => ["", word]);
  analysis.spend(variables.size / 16);
  for (const [name, variable] of variables.entries()) {
    const value = variable?.exported ? variable.values[0] : undefined;
    if (value && (value.kind !== "known" || value.text !== analysis.machine.env[name])) given.push([name, value]);
  }
  for (const [name, value] of given) {
    const server = serverIn(name, value);
    const host = server && hostOf(server)?.replace(/[;,].*/, "");
    if (host === undefined ? value.kind === "known" || !isNamedLive(name, analysis.text) : isNearby(host)) continue;
    // Developing against a shared database is ordinary. It is tests and scripts that empty and refill one.
    if (host !== undefined && !LIVE.test(host) && startsDevServer(trail.invocation)) continue;
    const subject = `project code that is pointed at the database on ${nameFor(host ?? "", value, analysis, trail)}`;
    analysis.emit({ kind: "change-remote", subject, host: host ?? "" }, trail);
  }
}
