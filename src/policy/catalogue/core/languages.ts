import type { Stream, Value } from "../../effects/index.ts";
import type { ShellOptions } from "./call.ts";

/** Code as a word, or in a stream such as standard input. */
export type Code = Value | Stream;

/** A file that a shell runs. Its arguments start at `$1`. */
export interface ScriptFile {
  readonly kind: "script";
  readonly path: Value;
}

export type InlineLanguage = "python" | "javascript" | "perl" | "ruby" | "php";

/** What an entry hands to each language through `call.interpret`, and what it gets back. */
export interface Languages extends Record<InlineLanguage, (code: Code, setting?: Setting) => void> {
  /** Runs in a new POSIX shell. */
  bash(code: Code | ScriptFile, options?: ShellOptions): void;
  powershell(code: Code | ScriptFile, args?: readonly Value[]): void;
  /** `write` gives the code, or the arguments of a batch file. */
  cmd(write: (paste: CmdPaste) => string, setting?: CmdSetting): void;
  expect(code: Code): void;
  make(request: MakeRequest): void;
  just(request: JustRequest): void;
  task(request: TaskRequest): void;
  /** Returns whether the statements may change the database. */
  sql(scripts: readonly Code[], setting: SqlSetting): boolean;
  /** Returns what it prints, unless the program cannot be read. */
  awk(code: string, context: AwkContext): Stream | undefined;
  sed(code: string): SedOutcome;
  /** Returns whether the commands may save the open files. */
  editor(code: Code, dialect: EditorDialect): boolean;
  /** A filter of jq or yq. */
  jq(filter: Value): void;
}

export type Language = keyof Languages;

/** How a piece of code is run. */
export interface Setting {
  /** Its own arguments, where they are known. */
  readonly args?: readonly Value[];
  /** The file that holds it. */
  readonly file?: Value;
  /** The file was there before the command, which does not spell its code out. */
  readonly isOnDisk?: boolean;
  /** The file is loaded as a module, and is not the main program. */
  readonly isImported?: boolean;
  /** Its last value is printed, as with `node -p`. */
  readonly printsResult?: boolean;
  /** It runs in a framework's console, connected to the project's database. */
  readonly hasDatabase?: boolean;
}

/** Turns values into cmd code, in which they keep what is known about them. */
export interface CmdPaste {
  value(value: Value): string;
  /** Code as the user wrote it. */
  text(code: string): string;
  commandLine(words: readonly Value[]): string;
}

export interface CmdSetting {
  readonly stdin?: Stream;
  /** `!name!` is expanded, as with `/v:on`. */
  readonly delaysExpansion?: boolean;
  readonly batchFile?: Value;
}

export interface MakeRequest {
  /** Goals and assignments. */
  readonly words: readonly Value[];
  readonly files: readonly Value[];
  /** Text that is read before the files. */
  readonly preamble: readonly Value[];
  readonly isDryRun: boolean;
  readonly ignoresErrors: boolean;
}

export interface JustRequest {
  /** Assignments, then recipes with their arguments. */
  readonly words: readonly Value[];
  readonly variables: readonly (readonly [name: string, value: Value])[];
  readonly file: Value | undefined;
  readonly directory: Value | undefined;
}

export interface TaskRequest {
  /** Tasks and assignments. */
  readonly words: readonly Value[];
  /** The words after `--`. */
  readonly passedOn: readonly Value[];
  readonly file: Value | undefined;
}

/** A client with commands of its own, or a dialect that reaches the server as it is. */
export type SqlClient =
  | ("psql" | "mysql" | "clickhouse" | "sqlcmd" | "cqlsh" | "snowsql" | "sqlite3" | "duckdb")
  | `${"postgres" | "mysql" | "sqlite" | "google" | "standard"}-dialect`;

export interface SqlSetting {
  readonly client: SqlClient;
  /** The file that an embedded database opens first. */
  readonly database?: Value;
  readonly readOnly?: boolean;
}

export interface AwkContext {
  /** Variables set on the command line. */
  readonly settings: readonly (readonly [string, Value])[];
  /** What it reads, and the text that separates fields there. */
  readonly records: Stream;
  readonly separator: Value | undefined;
  /** Reports a library named by `@include`. */
  include(name: string): void;
  /** Reports a file that the program adds to its own input. */
  input(path: Value): void;
}

export interface SedOutcome {
  /** The files that the script itself writes. */
  readonly writes: readonly string[];
  /** The letter of every command in it. */
  readonly letters: ReadonlySet<string>;
  /** It drops or overwrites lines whatever they hold. */
  readonly wipes: boolean;
  /** It has a command that prints. */
  readonly prints: boolean;
  /** It leaves nothing of any line, and prints nothing else. */
  readonly empties: boolean;
}

export type EditorDialect = "ed" | "ex";
