import { parseEntry, useOf, VERDICTS } from "../../audit/index.ts";
import { PROFILES, SHELLS } from "../../policy/index.ts";
import { CodexRecords } from "./codex.ts";
import { callOf, commandOf, type Fields, fieldsOf, parsed, textOf } from "./fields.ts";
import type { Conversation, Finding } from "./item.ts";

const choiceOf = <Choice>(choices: readonly Choice[], value: unknown) => choices.find((choice) => choice === value);

function fromPlainRecord(record: Fields): Finding {
  for (const [key, choices] of Object.entries<readonly unknown[]>({
    shell: SHELLS,
    profile: PROFILES,
    verdict: VERDICTS,
  }))
    if (record[key] != null && !choices.includes(record[key]))
      return { problem: `"${key}" must be one of ${choices.join(", ")}` };
  return {
    ...commandOf(record.command, textOf(record.cwd), choiceOf(SHELLS, record.shell)),
    workspace: textOf(record.workspace),
    profile: choiceOf(PROFILES, record.profile),
    verdict: choiceOf(VERDICTS, record.verdict),
  };
}

/** What the files of one replay share. A resumed conversation repeats calls, and a sub-agent has a file of its own. */
export class Seen {
  readonly calls = new Set<string>();
  readonly conversations = new Map<unknown, Conversation>();
}

/** Reads the JSON lines of one file. Each is known by its shape, so files can be joined with `cat`. */
export class RecordReader {
  private readonly codex = new CodexRecords();
  private conversation: Conversation = {};

  constructor(private readonly seen: Seen) {}

  read(line: string): Finding[] {
    const value = parsed(line);
    const record = fieldsOf(value);
    if (line.startsWith('{"v":') || ("v" in record && "effects" in record)) return [this.fromLog(line)];
    if (value === undefined) return [{ problem: "the line is cut short or is not JSON" }];
    if (typeof value === "string") return [{ command: value }];
    if ("command" in record) return [fromPlainRecord(record)];
    // Early Codex files start with a header that has no type.
    if (!("type" in record || "record_type" in record || "instructions" in record))
      return [{ problem: 'the record has no "command" field' }];
    const session = record.type === "session_meta" ? fieldsOf(record.payload) : {};
    this.follow(record.sessionId ?? session.id, record.timestamp, record.cwd ?? session.cwd);
    if (record.type === "assistant" || record.type === "progress") return this.fromClaude(record);
    const [id, finding] = this.codex.read(record);
    return [this.once(id, "command" in finding ? { ...finding, cannotAsk: true } : finding)];
  }

  /** The first time and folder in a conversation's records are those of its start. */
  private follow(id: unknown, time: unknown, folder?: unknown): void {
    if (id !== undefined) {
      this.conversation = this.seen.conversations.get(id) ?? {};
      this.seen.conversations.set(id, this.conversation);
      this.conversation.project ??= textOf(folder);
    }
    this.conversation.since ??= Date.parse(textOf(time) ?? "") || undefined;
  }

  private once(id: unknown, finding: Finding): Finding {
    if (!("command" in finding)) return finding;
    // Some model servers number their calls afresh in each turn.
    const key = `${id} ${finding.command}`;
    if (typeof id === "string" && this.seen.calls.has(key)) return { skip: "repeat" };
    this.seen.calls.add(key);
    return { ...finding, conversation: this.conversation };
  }

  private fromLog(line: string): Finding {
    const entry = parseEntry(line);
    if (typeof entry === "string") return { problem: entry };
    const use = useOf(entry);
    if (typeof use === "string") return { problem: use };
    this.follow(`${entry.host} ${entry.session}`, entry.session && entry.time);
    // Any other profile came from the call's context, which the config does not change.
    const profile = entry.profile === "default" ? undefined : entry.profile;
    const { redacted } = entry;
    return { ...fromPlainRecord({ ...entry, profile }), use, redacted, conversation: this.conversation };
  }

  private fromClaude(record: Fields): Finding[] {
    // A progress record wraps the record of a sub-agent.
    const { message } = record.type === "progress" ? fieldsOf(fieldsOf(record.data).message) : record;
    const { content } = fieldsOf(message);
    const calls = (Array.isArray(content) ? content.map(fieldsOf) : []).filter(({ type }) => type === "tool_use");
    if (calls.length === 0) return [{ skip: "otherRecord" }];
    return calls.map(({ id, name, input }) => this.once(id, callOf(name, input, textOf(record.cwd))));
  }
}
