import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, readSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { version as release } from "../../../../package.json";
import { unlessMissing } from "../../../audit/index.ts";
import { writeAtomically } from "../../../config/index.ts";

/** An event as it is stored. `at` is in milliseconds since 1970. */
export type Stamped<Event> = Event & { readonly at: number };

/** What a log holds. The state must survive JSON, and `apply` must be pure. */
export interface LogFormat<Event, State> {
  readonly version: number;
  readonly initial: State;
  apply(state: State, event: Stamped<Event>): State;
}

export interface EventLog<Event, State> {
  read(): State;
  /** Returns the state with this event and all that others have added. Events that share an `id` count once. */
  append(event: Event, id?: string): State;
}

/** The state after the log's first `offset` bytes. It only saves time, and may be deleted. */
interface Snapshot<State> {
  readonly offset: number;
  /** The bytes before `offset`, which tell this log from one that has replaced it. */
  readonly ending: string;
  readonly ids: readonly string[];
  readonly state: State;
}

const SNAPSHOT_EVERY = 64;
/** An event is repeated within seconds. */
const RECENT_IDS = 256;
const ENDING_BYTES = 128;
const NEWLINE = 0x0a;

function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readFrom(path: string, start: number): Buffer {
  const descriptor = unlessMissing(() => openSync(path, "r"));
  if (descriptor === undefined) return Buffer.alloc(0);
  try {
    const bytes = Buffer.alloc(Math.max(0, fstatSync(descriptor).size - start));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}

/** One write to a file opened for appending, which the kernel does not interleave with another. */
function appendWhole(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const descriptor = openSync(path, "a", 0o600);
  try {
    if (writeSync(descriptor, text) < Buffer.byteLength(text)) throw new Error(`there is no room left for ${path}.`);
  } finally {
    closeSync(descriptor);
  }
}

/** A file of JSON lines that needs no lock. Its order settles every race, since all readers fold it alike. */
export function openLog<Event extends object, State>(
  path: string,
  { version, initial, apply }: LogFormat<Event, State>,
): EventLog<Event, State> {
  const snapshotPath = `${path}.snapshot`;
  const made = `${version} ${release}`;

  function resume(): [Snapshot<State>, Buffer] {
    const saved = parsed(unlessMissing(() => readFileSync(snapshotPath, "utf8")) ?? "");
    if (saved?.made === made) {
      const bytes = readFrom(path, saved.offset - ENDING_BYTES);
      if (bytes.toString("base64", 0, ENDING_BYTES) === saved.ending) return [saved, bytes.subarray(ENDING_BYTES)];
    }
    return [{ offset: 0, ending: "", ids: [], state: initial }, readFrom(path, 0)];
  }

  function read(): State {
    const [start, bytes] = resume();
    const ids = new Set(start.ids);
    let { state } = start;
    let [count, end] = [0, 0];
    for (let from = 0, to = 0; from < bytes.length; from = to + 1) {
      to = bytes.indexOf(NEWLINE, from);
      if (to < 0) to = bytes.length;
      // What does not parse was cut short by a kill, or is still being written.
      const line = to > from ? parsed(bytes.toString("utf8", from, to)) : undefined;
      if (typeof line?.v !== "number") continue;
      if (line.v > version) throw new Error(`${path} has format ${line.v}, which needs a later omx-policy.`);
      [count, end] = [count + 1, to];
      if (ids.has(line.id)) continue;
      if (line.id !== undefined) ids.add(line.id);
      if (ids.size > RECENT_IDS) ids.delete(ids.values().next().value ?? "");
      state = apply(state, line);
    }
    if (count >= SNAPSHOT_EVERY) {
      const ending = bytes.toString("base64", end - ENDING_BYTES, end);
      save({ offset: start.offset + end, ending, ids: [...ids], state });
    }
    return state;
  }

  function save(snapshot: Snapshot<State>): void {
    try {
      writeAtomically(snapshotPath, JSON.stringify({ made, ...snapshot }));
    } catch {
      // The next reader folds more events.
    }
  }

  return {
    read,
    append(event, id) {
      // The line break comes first, so that a torn line before it costs nothing but itself.
      appendWhole(path, `\n${JSON.stringify({ v: version, at: Date.now(), id, ...event })}`);
      return read();
    },
  };
}
