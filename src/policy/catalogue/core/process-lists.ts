import {
  ANY_PROCESS,
  linesOf,
  linesStream,
  NUMBER,
  type Origin,
  type ProcessChoice,
  type Stream,
  shapeOf,
  textOf,
  UNKNOWN,
  type Value,
} from "../../effects/index.ts";
import { lineWithFields } from "./fields.ts";

type Choices = readonly ProcessChoice[];

/** The id of any one of the processes that were picked in these ways. */
export const processId = (processes: Choices = ANY_PROCESS): Value => ({ ...NUMBER, origin: { processes } });

/** The processes on a port, a range of ports, or a list of those. */
export const onPorts = (ports: string | undefined): Choices =>
  ports?.split(",").map((text) => ({ by: "port", text })) ?? ANY_PROCESS;

export const byCommand = (pattern: Value | undefined): Choices => {
  const text = shapeOf(pattern);
  return text === undefined ? ANY_PROCESS : [{ by: "command", patterns: [text] }];
};

const PID_FILE = /(?:\.pids?|[/_-]pid(?:file|\.txt)?)$/;

export function pidFileOrigin(input: Stream): Origin | undefined {
  const text = input.kind === "file" ? textOf(input.path) : undefined;
  return text && PID_FILE.test(text) ? { processes: [{ by: "file", text }] } : undefined;
}

interface Table {
  /** Each line is about one process, or one of its sockets. */
  readonly of: "processes" | "sockets";
  /** The field that holds the id, counted from 1, if one holds nothing else. */
  readonly column?: number;
  readonly choices?: Choices;
  /** What an id looks like, if not like a number. */
  readonly id?: Value;
}

const tables = new WeakMap<Value, Table>();

/** What `ps` or `netstat` prints. A search of it picks processes. */
export function processTable(table: Table): Stream {
  const before: Value[] = Array((table.column ?? 1) - 1).fill(UNKNOWN);
  const line = lineWithFields(" ", ...before, table.column ? { ...processId(table.choices), ...table.id } : UNKNOWN);
  tables.set(line, table);
  return linesStream([line]);
}

function tableIn(input: Stream): Table | undefined {
  const [line, other] = (input.kind === "lines" && linesOf(input)) || [];
  return line && !other ? tables.get(line) : undefined;
}

function narrowed({ of, choices = ANY_PROCESS }: Table, pattern: string): Choices {
  const [first] = choices;
  if (first?.by === "command") return [{ by: "command", patterns: [...first.patterns, pattern] }];
  if (first?.by !== "any") return choices;
  const ports = pattern.split(/\\?\|/).map((one) => /^:?(\d+)(?: |\\[bs>])?$/.exec(one)?.[1]);
  if (of === "processes") return [{ by: "command", patterns: [pattern] }];
  return ports.includes(undefined) ? choices : onPorts(ports.join(","));
}

/** The rows of such a table that match one of the patterns. Undefined for any other input. */
export function rowsMatching(input: Stream, patterns: readonly Value[]): Stream | undefined {
  const table = tableIn(input);
  const texts = patterns.map(shapeOf);
  if (!table || texts.length === 0 || texts.includes(undefined)) return undefined;
  return processTable({ ...table, choices: narrowed(table, texts.join("|")) });
}

/** The ids in such a table, or else any numbers. */
export function idsIn(input: Stream): Stream {
  const table = tableIn(input);
  return linesStream([table ? processId(table.choices) : NUMBER]);
}
