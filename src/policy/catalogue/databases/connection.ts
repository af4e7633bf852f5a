import {
  type Call,
  dropPrefix,
  known,
  loose,
  ParsedArguments,
  type Program,
  prefixOf,
  type Role,
  report,
  textOf,
  type Value,
  withOrigin,
  withValue,
  wordsOf,
} from "../core/index.ts";

/** How a family of clients is told its server. */
export interface Connection {
  /** The spellings of the options that take a host. */
  readonly options: string;
  /** The variable that stands in for them. */
  readonly variable?: string;
  /** The first operand may be a host or a connection string. */
  readonly operand?: (operand: Value) => boolean;
}

const URL_START =
  /^(?:--[\w-]+=|-[a-z])??(?=(?:postgres(?:ql)?|mysql|mariadb|mongodb(?:\+srv)?|rediss?|valkeys?|clickhouse):\/\/)/;
const HOST_SETTING = /(?:^|[\s?&=])host(?:addr)?=([^\s&']+)/g;

/** A list of hosts, or a URL with one. A folder with a socket, or a URL without a host, is this machine. */
const server: Role = (address, call) => {
  const hosts = textOf(address)
    ?.replace(/^tcp:|^[\w+]+:\/\/(?:[^/]*@)?/, "")
    .split(/[/?\\]/, 1)[0]
    ?.split(",");
  if (!hosts) call.contact(address);
  for (const host of hosts ?? []) if (!/^(?::?\d*)$/.test(host)) call.contact(withOrigin(known(host), address.origin));
};

/** The servers in a URL or in settings such as `host=db dbname=shop`. */
function serversIn(word: Value): Value[] {
  const start = URL_START.exec(prefixOf(word))?.[0];
  const hasSettings = start !== undefined || /^(?:--dbname=)?\w+=/.test(prefixOf(word));
  const settings = hasSettings ? [...(textOf(word) ?? "").matchAll(HOST_SETTING)] : [];
  return [
    ...(start === undefined ? [] : [dropPrefix(word, start.length)]),
    ...settings.map(([, host = ""]) => withOrigin(known(host), word.origin)),
  ];
}

function defaultServer({ variable, operand }: Connection, [first]: readonly Value[], call: Call): Value | undefined {
  if (first && operand?.(first)) return first;
  return variable === undefined ? undefined : call.variable(variable);
}

/** A client of a database server, which names the server before it does anything there. */
export function databaseClient(connection: Connection, { always, refine, ...spec }: Program): Program {
  const [option = ""] = wordsOf(connection.options.replace("=", ""));
  return loose<string>({
    ...spec,
    options: { ...withValue(connection.options, server), ...spec.options },
    refine(args, call) {
      const named = args instanceof ParsedArguments ? args.argv.flatMap(serversIn) : [];
      const fallback =
        named.length > 0 || args.has(option) ? undefined : defaultServer(connection, args.operands, call);
      for (const address of fallback ? [fallback] : named) server(address, call);
      report(always, call);
      refine?.(args, call);
    },
  });
}
