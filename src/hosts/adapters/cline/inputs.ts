import { isObject, quoted } from "../../gate/index.ts";

/** Cline takes a list in several forms: under one of these fields, bare, or as its only item. */
function itemsOf(input: unknown, ...fields: string[]): unknown[] {
  const lists = isObject(input) ? fields.filter((field) => field in input).map((field) => input[field]) : [];
  const items = (lists.length > 0 ? lists : [input]).flat();
  // The gate finds nothing to read in this, and says so.
  return items.length > 0 ? items : [{}];
}

const HEREDOC = /<<-?\s*(?:"([^"]+)"|'([^']+)'|([\w./-]+))/;

/** Cline puts a heredoc together again if its lines came as separate commands. */
function rejoined(commands: readonly unknown[]): string[] {
  return commands.flatMap((first, start) => {
    const delimiter = typeof first === "string" ? HEREDOC.exec(first)?.slice(1).find(Boolean) : undefined;
    const end = delimiter ? commands.findIndex((line, index) => index > start && `${line}`.trim() === delimiter) : -1;
    return end < 0 ? [] : commands.slice(start, end + 1).join("\n");
  });
}

/** Each command gets a shell of its own, unless it comes with its arguments. Undefined for any other form. */
function lineFor(item: unknown): string | undefined {
  const { command, args, ...others } = isObject(item) ? item : { command: item };
  if (typeof command !== "string" || Object.keys(others).length > 0) return undefined;
  if (args === undefined) return `bash -c ${quoted(command)}`;
  const isArgv = Array.isArray(args) && !/\s/.test(command) && args.every((word) => typeof word === "string");
  return isArgv ? [command, ...args].map(quoted).join(" ") : undefined;
}

/** A list is judged as one, since a command may run what another has downloaded, or delete what it has moved. */
function commandsOf(items: readonly unknown[], shell: string): unknown[] {
  const lines = items.map(lineFor);
  if (shell === "bash" && items.length > 1 && lines.every(Boolean)) return [{ command: lines.join("; ") }];
  return items.map((one) => (typeof one === "string" ? { command: one } : one));
}

/** The calls for the gate that one of Cline's stands for. */
export function inputsOf(tool: string, input: unknown, shell: "bash" | "powershell"): unknown[] {
  switch (tool) {
    case "run_commands": {
      const commands = itemsOf(input, "commands");
      return commandsOf([...rejoined(commands), ...commands], shell);
    }
    case "read_files":
      return [{ files: itemsOf(input, "files", "paths", "file_paths") }];
    case "fetch_web_content":
      return [{ items: itemsOf(input, "requests") }];
    case "search_codebase":
      return [{ pattern: itemsOf(input, "queries") }];
    default:
      return [input];
  }
}
