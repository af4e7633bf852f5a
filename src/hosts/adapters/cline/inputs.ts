import { isObject } from "../../gate/index.ts";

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

/** The calls for the gate that one of Cline's stands for. Each command of a list gets a shell of its own. */
export function inputsOf(tool: string, input: unknown): unknown[] {
  switch (tool) {
    case "run_commands": {
      const commands = itemsOf(input, "commands");
      return [...rejoined(commands), ...commands].map((one) => (typeof one === "string" ? { command: one } : one));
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
