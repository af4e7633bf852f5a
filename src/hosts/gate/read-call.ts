import { existsSync } from "node:fs";
import type { Operation, Shell, ToolUse } from "../../policy/index.ts";
import type { ToolCall } from "./call.ts";
import { readCode } from "./code-tools.ts";
import { fileOperations, patchOperations, pathsIn, unreadable, withReadings } from "./file-tools.ts";
import { Input } from "./input.ts";
import { type Reading, readShellCall, readTyping, shellNamed } from "./shell-tools.ts";
import { listedKind, type ToolKind, verbOf } from "./tool-table.ts";
import /* defer */ * as unlisted from "./unlisted-commands.ts";

/** A tool call as the policy takes it. */
export interface ReadCall extends ToolUse {
  readonly kind: ToolKind;
  /** Where the tool is told to work. */
  readonly folder: string | undefined;
  readonly shell: Shell | undefined;
  readonly variables: Reading["variables"];
}

const MCP_TOOL = /^(?:mcp__)?.+?__(.+)$/;

/** A server may give any name to anything, so only the names that say what happens to a file or a command count. */
function kindOf(tool: string): ToolKind {
  const own = MCP_TOOL.exec(tool)?.[1];
  if (own === undefined) return listedKind(tool);
  const kind = /file|director|command/i.test(own) ? listedKind(own) : "other";
  return kind === "harmless" ? "other" : kind;
}

const fetches = (input: Input): Operation[] =>
  [...input.texts("url"), ...(`${input.named("prompt")}`.match(/\b(?:https?|file):\/\/\S+/gi) ?? [])].map((url) =>
    /^file:/i.test(url) ? { kind: "argv", argv: ["curl", url] } : { kind: "fetch", url },
  );

const verbOfCall = (tool: string, input: Input) => verbOf(MCP_TOOL.exec(tool)?.[1] ?? tool, input.named("action"));

/** `/api/users` starts in no folder of this machine. */
const isRoute = (path: string): boolean => !existsSync(/^\/[^/]+(?=\/)/.exec(path)?.[0] ?? "/");

function readOtherTool(tool: string, input: Input, home: string): Reading {
  const verb = verbOfCall(tool, input);
  const kind = verb === "reads" ? "read" : verb === "deletes" ? "delete" : "edit";
  const uploads = /upload|attach|send|^message$/i.test(tool);
  const namesFiles = /file|dir|folder|save|write|export/i.test(tool);
  const shellCall = unlisted.readUnlistedCommand(tool, input);
  const paths = pathsIn(input, "path", home).filter((path) => namesFiles || !isRoute(path));
  return {
    ...shellCall,
    isShellCall: shellCall !== undefined,
    operations: [
      ...(shellCall?.operations ?? []),
      ...paths.map((path): Operation => ({ kind: uploads ? "read" : kind, path })),
      ...pathsIn(input, "from", home).map((path): Operation => ({ kind: "read", path })),
      ...pathsIn(input, "to", home).flatMap((path): Operation[] =>
        /[\\/]/.test(path) ? [{ kind: "write", path }] : [],
      ),
      ...fetches(input),
    ],
  };
}

const STARTS_AS_SQL =
  /^\s*(?:--|\/\*|\(|(?:select|with|insert|update|delete|drop|truncate|alter|create|grant|revoke|merge|replace|call|do|begin|start|set|explain|show|copy|pragma|vacuum|use)\s)/i;

/** A `query` is as often words to search for, so it is SQL only to a tool that is named for a database. */
function sqlOf(tool: string, input: Input): string[] {
  const isForDatabase = /sql|query|db|database|postgres|supabase|neon|snowflake|clickhouse|migration|execute/i.test(
    tool,
  );
  const queries = isForDatabase && !/search|docs/i.test(tool) ? input.texts("query") : [];
  return [...input.texts("sql"), ...queries.filter((text) => STARTS_AS_SQL.test(text))];
}

/** A server's tool always has the server in its name. One like `CronDelete` is the host's own, and keeps to the host. */
function titlesOf(tool: string, input: Input, { operations }: Reading): string[] {
  const own = MCP_TOOL.exec(tool)?.[1] ?? tool;
  const isJudgedByPath = /file|dir|folder/i.test(own) && operations.some(({ kind }) => kind === "delete");
  const action = input.named("action");
  return isJudgedByPath || !/[_-]/.test(tool) ? [] : [own, ...(typeof action === "string" ? [action] : [])];
}

/** A workflow's script runs in the host, and is not confined. It may be given as text, as a file or by name. */
function workflowOperations(tool: string, input: Input, home: string): Operation[] {
  if (!/^workflow$/i.test(tool) && input.named("script") === undefined) return [];
  const path = input.named("scriptPath");
  const files = typeof path === "string" ? withReadings({ kind: "read", path }, home) : [];
  return [...files, { kind: "run", subject: "a workflow script" }];
}

function readByKind(kind: ToolKind, tool: string, input: Input, home: string): Reading {
  switch (kind) {
    case "shell":
    case "powershell":
      return readShellCall(input);
    case "typing":
      return tool === "terminal" && input.named("command") !== undefined ? readShellCall(input) : readTyping(input);
    case "code":
      return readCode(input);
    case "plugin":
      return { operations: [unreadable("the call loads code into the host itself")] };
    case "admin":
      return {
        operations:
          verbOfCall(tool, input) === "reads" ? [] : [{ kind: "change-machine", subject: `the host's tool ${tool}` }],
      };
    case "editor": {
      const verb = input.named("command");
      return {
        operations: fileOperations(verb === "view" ? "read" : verb === "create" ? "write" : "edit", input, home),
      };
    }
    case "patch":
      return { operations: patchOperations(input, home) };
    case "fetch":
      return { operations: fetches(input) };
    case "spawn":
      return { operations: workflowOperations(tool, input, home) };
    case "schedule":
      return {
        operations: input.named("durable")
          ? [{ kind: "change-machine", subject: "a task that outlasts the session" }]
          : [],
      };
    case "harmless":
      return { operations: [] };
    case "other":
      return readOtherTool(tool, input, home);
    default:
      return { operations: fileOperations(kind, input, home) };
  }
}

/** The word as a POSIX shell would take it. */
export const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The call for the log and for people, without the contents that it writes. */
function shown(tool: string, operations: readonly Operation[]): string {
  const words = operations.flatMap((operation) => {
    if (operation.kind === "argv")
      return [operation.argv.map(quoted).join(" "), ...(operation.stdin ? [operation.stdin] : [])];
    if ("to" in operation) return `${quoted(operation.path)} ${quoted(operation.to)}`;
    return "path" in operation ? quoted(operation.path) : "url" in operation ? quoted(operation.url) : [];
  });
  const commands = operations.filter(({ kind }) => kind === "argv");
  const separator = commands.length > 1 && commands.length === words.length ? "; " : " ";
  return [...new Set([...(commands.length > 0 ? [] : [tool]), ...words])].join(separator);
}

export function readCall(
  call: Pick<ToolCall, "tool" | "input" | "kind" | "truncated" | "operations">,
  home: string,
): ReadCall {
  const { tool, input: given, kind = kindOf(tool), truncated } = call;
  const input = new Input(given);
  const inner = /^(?:use_tool|tool_call)$/.test(tool) ? (input.named("tool_name") ?? input.named("id")) : undefined;
  // A host may or may not ask again about the tool behind its front.
  if (typeof inner === "string" && MCP_TOOL.test(inner))
    return readCall({ tool: inner, input: input.named("tool_input") ?? input.named("args"), truncated }, home);
  const reading =
    truncated && kind !== "harmless" && kind !== "spawn"
      ? ({ operations: [unreadable("the host has cut the call's input short")] } satisfies Reading as Reading)
      : readByKind(kind, tool, input, home);
  const { command, text, variables } = reading;
  const isShell = kind === "shell" || kind === "powershell" || reading.isShellCall;
  const operations = [...reading.operations, ...(call.operations ?? []).flatMap((one) => withReadings(one, home))];
  const folders = isShell || kind === "patch" ? input.texts("folder") : [];
  return {
    name: tool,
    kind,
    text: command ?? text ?? shown(tool, operations),
    isCommand: command !== undefined,
    operations: folders.length > 1 ? [...operations, unreadable("the call names more than one folder")] : operations,
    isUnknown: kind === "schedule" || (kind === "other" && verbOfCall(tool, input) !== "reads"),
    ...(kind === "other" && { titles: titlesOf(tool, input, { operations }), sql: sqlOf(tool, input) }),
    input: () => input.whole,
    folder: folders[0],
    shell: kind === "powershell" ? kind : isShell ? shellNamed(input) : undefined,
    variables,
  };
}
