import { hostname } from "node:os";
import { version } from "../../package.json";
import type {
  CommandClass,
  Decision,
  JudgedEffect,
  Options,
  Profile,
  Shell,
  ToolUse,
  Verdict,
} from "../policy/index.ts";
import { argumentsText } from "./arguments.ts";
import { MARK, type Redactor, redactorFor } from "./redact/index.ts";

const FORMAT_VERSION = 1;

/** How every line starts. Quotes are escaped inside strings, so it occurs nowhere else. */
const LINE_START = '{"v":';

const MAX_COMMAND = 16_384;
const MAX_FIELD = 1024;
const MAX_EFFECTS = 32;
const NOT_STOPPED = " Observe mode did not stop it.";

/** What a call does besides running its command, so that it can be judged again. */
export type AuditUse = Omit<ToolUse, "name" | "text" | "isCommand">;

/** What a gate knows about one judged call. */
export interface AuditEvent {
  readonly host: string;
  /** The host's own id for the conversation. */
  readonly session?: string;
  readonly cwd: string;
  readonly workspace?: string;
  /** What the workspace is a clone of, such as `acme/shop`. */
  readonly repository?: string;
  readonly tool?: string;
  /** Left out for a call that is not a shell command, such as a file tool's. */
  readonly shell?: Shell;
  readonly profile: Profile;
  readonly command: string;
  readonly decision: Decision<string>;
  readonly use?: ToolUse;
  /** The arguments of a tool that `command` says little about, such as an MCP server's. */
  readonly input?: unknown;
  /** The same for all calls that were judged under the same settings. */
  readonly configHash?: string;
  /** The values of its secret variables are kept out of every field. Default: this process's. */
  readonly env?: Options["env"];
  /** Stored as it is, without redaction. */
  readonly fingerprint?: string;
  /** The save that `omx-policy undo` can restore, and how many files it holds. */
  readonly saved?: { readonly id: string; readonly files: number };
  /** The gate only observed: it let the call through, whatever the verdict. */
  readonly observed?: true;
  /** From `newEntryId`. Events that share one are logged once. */
  readonly id?: string;
}

export type AuditEffect = Pick<JudgedEffect, "kind" | "path" | "verdict"> & {
  /** Any text, since another release may have written it. */
  readonly rule: string;
  /** Left out when the effect is allowed. */
  readonly reason?: string;
};

/** One line of the log. */
export interface AuditEntry extends Omit<AuditEvent, "decision" | "env" | "id" | "input" | "use"> {
  readonly v: typeof FORMAT_VERSION;
  /** ISO 8601, in UTC. */
  readonly time: string;
  readonly id: string;
  /** The release of omx-policy that wrote it. */
  readonly version?: string;
  readonly machine?: string;
  readonly user?: string;
  /** The start of the event's `input` as JSON text, redacted. */
  readonly arguments?: string;
  /** Whether the call of an ask ran. Readers add it where the host has told. */
  readonly ran?: boolean;
  /** Something in `command` was replaced. */
  readonly redacted?: true;
  /** The length of the whole command, when only its start is stored. */
  readonly commandLength?: number;
  readonly verdict: Verdict;
  readonly rule: string;
  readonly reason: string;
  readonly commandClass: CommandClass;
  /** The program whose effect decided the verdict. */
  readonly program?: string;
  readonly effects: readonly AuditEffect[];
  /** The number of effects, when only some are stored. */
  readonly effectCount?: number;
  /** Only for a stopped call that is more than a command. It is `withheld` if it is long or may hold a secret. */
  readonly use?: AuditUse | "withheld";
}

/** No letter that looks like a digit. */
const ID_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** An id is a label and not a secret, so it does without `node:crypto`, which is slow to load. */
export const newEntryId = (): string =>
  Array.from({ length: 8 }, () => ID_ALPHABET[Math.floor(Math.random() * ID_ALPHABET.length)]).join("");

/** When not all effects fit, the ones that stopped the command come first. */
const effectsToStore = ({ effects }: Decision<string>): readonly JudgedEffect[] =>
  effects.length <= MAX_EFFECTS
    ? effects
    : (["deny", "ask", "allow"] as const)
        .flatMap((verdict) => effects.filter((effect) => effect.verdict === verdict))
        .slice(0, MAX_EFFECTS);

function useToStore({ use, decision }: AuditEvent, isClean: (text: string) => boolean): AuditEntry["use"] {
  if (!use || decision.verdict === "allow") return undefined;
  const { operations, isUnknown, titles = [], sql = [], state } = use;
  if (use.isCommand && operations.length === 0 && !isUnknown && !state) return undefined;
  const stored = { operations, isUnknown, titles, state };
  const holdsData = sql.length > 0 || operations.some(({ kind }) => kind === "variable");
  const texts = [...titles, ...operations.flatMap((operation) => Object.values(operation).flat())];
  return !holdsData && JSON.stringify(stored).length <= MAX_COMMAND && texts.every(isClean) ? stored : "withheld";
}

function argumentsToStore({ input, decision }: AuditEvent, redactor: Redactor): string | undefined {
  if (input === undefined) return undefined;
  // What goes into a secret file needs no telling name or shape.
  return argumentsText(decision.effects.some(({ secret }) => secret) ? MARK : input, redactor);
}

export function toEntry(event: AuditEvent, now: Date): AuditEntry {
  const { command, decision, cwd, env = process.env } = event;
  const redactor = redactorFor(command, decision.effects, { env, cwd });
  const stored = redactor.command(MAX_COMMAND);
  const program = decision.effects.find(({ reason }) => reason === decision.reason)?.program;
  const clean = (text: string) => redactor.derived(text, MAX_FIELD);
  return {
    v: FORMAT_VERSION,
    time: now.toISOString(),
    id: event.id ?? newEntryId(),
    version,
    configHash: event.configHash,
    machine: hostname(),
    // Asking the system would read its user database.
    user: (env.USER ?? env.LOGNAME ?? env.USERNAME)?.slice(0, MAX_FIELD),
    host: event.host.slice(0, MAX_FIELD),
    session: event.session && redactor.name(event.session, MAX_FIELD),
    cwd: redactor.name(cwd, 4 * MAX_FIELD),
    workspace: event.workspace && redactor.name(event.workspace, 4 * MAX_FIELD),
    repository: event.repository && redactor.name(event.repository, MAX_FIELD),
    tool: event.tool && redactor.name(event.tool, MAX_FIELD),
    shell: event.shell,
    profile: event.profile,
    command: stored,
    redacted: stored === command.slice(0, MAX_COMMAND) ? undefined : true,
    commandLength: command.length > MAX_COMMAND ? command.length : undefined,
    arguments: argumentsToStore(event, redactor),
    verdict: decision.verdict,
    rule: decision.rule,
    // A reader that does not know `observed` must not take the call for stopped.
    reason: clean(decision.reason) + (event.observed && decision.verdict !== "allow" ? NOT_STOPPED : ""),
    commandClass: decision.commandClass,
    program: program && clean(program),
    effects: effectsToStore(decision).map(({ kind, path, verdict, rule, reason }) => ({
      kind,
      path: path && clean(path),
      verdict,
      rule,
      reason: verdict === "allow" ? undefined : clean(reason),
    })),
    effectCount: decision.effects.length > MAX_EFFECTS ? decision.effects.length : undefined,
    use: useToStore(event, (text) => stored === command && redactor.derived(text, MAX_COMMAND) === text),
    fingerprint: event.fingerprint,
    saved: event.saved,
    observed: event.observed,
  };
}

export const VERDICTS = ["allow", "ask", "deny"] as const satisfies readonly Verdict[];

const REQUIRED_TEXT = ["time", "id", "host", "cwd", "profile", "command", "rule", "reason"] as const;
const OPTIONAL_TEXT = [
  "session",
  "workspace",
  "repository",
  "tool",
  "shell",
  "program",
  "fingerprint",
  "version",
  "configHash",
  "machine",
  "user",
  "arguments",
] as const;

export function isEntry(value: unknown): value is AuditEntry {
  const entry = value as AuditEntry | null;
  return (
    entry?.v === FORMAT_VERSION &&
    REQUIRED_TEXT.every((key) => typeof entry[key] === "string") &&
    OPTIONAL_TEXT.every((key) => entry[key] === undefined || typeof entry[key] === "string") &&
    VERDICTS.includes(entry.verdict) &&
    (entry.saved === undefined || (typeof entry.saved?.id === "string" && typeof entry.saved.files === "number")) &&
    (entry.ran === undefined || typeof entry.ran === "boolean") &&
    Array.isArray(entry.effects) &&
    !Number.isNaN(Date.parse(entry.time))
  );
}

/** The entry on a line, or why there is none. */
export function parseEntry(line: string): AuditEntry | string {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    // A writer can die just after the next one has checked that the file ends in a newline.
    const restart = line.lastIndexOf(LINE_START);
    return restart > 0 ? parseEntry(line.slice(restart)) : "the line is cut short or is not JSON";
  }
  if (isEntry(value)) return value;
  const version = (value as { v?: unknown } | null)?.v;
  return typeof version === "number" && version > FORMAT_VERSION
    ? `the entry has format version ${version}, which needs a newer omx-policy`
    : "the line is not a log entry";
}
