import { isAbsolute, join } from "node:path";
import { parseEntry, VERDICTS } from "../../audit/index.ts";
import { quoted } from "../../hosts/gate/index.ts";
import { PROFILES, SHELLS, type Shell } from "../../policy/index.ts";
import type { Finding } from "./item.ts";

type Fields = Readonly<Record<string, unknown>>;

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {});
const textOf = (value: unknown): string | undefined => (typeof value === "string" && value !== "" ? value : undefined);
const choiceOf = <Choice>(choices: readonly Choice[], value: unknown) => choices.find((choice) => choice === value);

function parsed(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    return undefined;
  }
}

const CLAUDE_SHELLS = new Map<unknown, Shell>([
  ["Bash", "bash"],
  ["Monitor", "bash"],
  ["PowerShell", "powershell"],
]);
const CODEX_SHELL_TOOLS: readonly unknown[] = ["exec_command", "shell_command", "shell", "container.exec"];
const POWERSHELL = /(?:^|[\\/])(?:pwsh|powershell)(?:\.exe)?$/i;
const POSIX_SHELL = /(?:^|\/)(?:ba|z)?sh$/;

const NO_COMMAND = { problem: "the shell call has no readable command" };

/** A command that is a string, or a program and its arguments. */
function commandOf(value: unknown, cwd: string | undefined, shell: Shell | undefined): Finding {
  if (typeof value === "string") return { command: value, cwd, shell };
  if (!Array.isArray(value) || value.length === 0 || value.some((word) => typeof word !== "string")) return NO_COMMAND;
  const [program = "", flag = "", script = ""]: string[] = value;
  if (program === "apply_patch") return { skip: "otherTool" };
  const isScript = value.length === 3 && POSIX_SHELL.test(program) && /^-l?c$/.test(flag);
  return { command: isScript ? script : value.map(quoted).join(" "), cwd, shell: "bash" };
}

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

function fromLog(line: string): Finding {
  const entry = parseEntry(line);
  if (typeof entry === "string") return { problem: entry };
  if (entry.shell === undefined) return { skip: "otherTool" };
  if (entry.commandLength !== undefined) return { problem: "the log holds only the start of this command" };
  // Any other profile came from the call's context, which the config does not change.
  const profile = entry.profile === "default" ? undefined : entry.profile;
  return { ...fromPlainRecord({ ...entry, profile }), redacted: entry.redacted };
}

/** Reads the JSON lines of one file. Each is known by its shape, so files can be joined with `cat`. */
export class RecordReader {
  /** Codex gives the directory once a turn. */
  private turnCwd: string | undefined;

  /** `seenCalls` is shared between files, since a resumed conversation repeats the calls of the first. */
  constructor(private readonly seenCalls: Set<string>) {}

  read(line: string): Finding[] {
    const value = parsed(line);
    const record = fieldsOf(value);
    if (line.startsWith('{"v":') || ("v" in record && "effects" in record)) return [fromLog(line)];
    if (value === undefined) return [{ problem: "the line is cut short or is not JSON" }];
    if (typeof value === "string") return [{ command: value }];
    if ("command" in record) return [fromPlainRecord(record)];
    if (record.type === "assistant" || record.type === "progress") return this.fromClaude(record);
    // Early Codex files start with a header, and have no `payload` around their items.
    if ("type" in record || "record_type" in record || "instructions" in record) return [this.fromCodex(record)];
    return [{ problem: 'the record has no "command" field' }];
  }

  private once(id: unknown, finding: Finding): Finding {
    if (typeof id !== "string" || !("command" in finding)) return finding;
    // Some model servers number their calls afresh in each turn.
    const key = `${id} ${finding.command}`;
    if (this.seenCalls.has(key)) return { skip: "repeat" };
    this.seenCalls.add(key);
    return finding;
  }

  private fromClaude(record: Fields): Finding[] {
    // A progress record wraps the record of a sub-agent.
    const { message } = record.type === "progress" ? fieldsOf(fieldsOf(record.data).message) : record;
    const { content } = fieldsOf(message);
    const calls = (Array.isArray(content) ? content.map(fieldsOf) : []).filter(({ type }) => type === "tool_use");
    if (calls.length === 0) return [{ skip: "otherRecord" }];
    return calls.map(({ id, name, input }) => {
      const shell = CLAUDE_SHELLS.get(name);
      return shell
        ? this.once(id, commandOf(fieldsOf(input).command, textOf(record.cwd), shell))
        : { skip: "otherTool" };
    });
  }

  private fromCodex(record: Fields): Finding {
    const item = "payload" in record ? fieldsOf(record.payload) : record;
    if (record.type === "session_meta" || record.type === "turn_context")
      this.turnCwd = textOf(item.cwd) ?? this.turnCwd;
    const isShell =
      item.type === "local_shell_call" || (item.type === "function_call" && CODEX_SHELL_TOOLS.includes(item.name));
    if (!isShell) return { skip: String(item.type).endsWith("_call") ? "otherTool" : "otherRecord" };
    const call = fieldsOf(item.action ?? parsed(item.arguments));
    const folder = textOf(call.workdir ?? call.working_directory);
    const cwd = folder && this.turnCwd && !isAbsolute(folder) ? join(this.turnCwd, folder) : (folder ?? this.turnCwd);
    // Unless the call names a shell, Codex uses PowerShell on Windows.
    const isPowerShell = textOf(call.shell) ? POWERSHELL.test(String(call.shell)) : /^[A-Za-z]:\\/.test(cwd ?? "");
    return this.once(item.call_id, commandOf(call.cmd ?? call.command, cwd, isPowerShell ? "powershell" : "bash"));
  }
}
