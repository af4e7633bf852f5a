import { fileURLToPath } from "node:url";
import { callOf, commandOf, type Fields, fieldsOf, folderIn, POWERSHELL, parsed, textOf, ZSH } from "./fields.ts";
import type { Finding } from "./item.ts";

const SHELL_TOOLS: readonly unknown[] = ["exec_command", "shell_command", "shell", "container.exec"];
/** `exec` and `wait` are code mode, whose own calls come as completed items. */
const UNHOOKED_TOOLS: readonly unknown[] = ["exec", "wait", "write_stdin"];
const PATCH_VERBS = new Map<unknown, string>([
  ["add", "Add"],
  ["delete", "Delete"],
]);

const NO_CALL = { skip: "otherRecord" } as const;

/** The headers of the patch that made these changes. */
const patchOf = (changes: Fields): string =>
  Object.entries(changes)
    .flatMap(([path, change]) => {
      const { type, move_path: target } = fieldsOf(change);
      return [`*** ${PATCH_VERBS.get(type) ?? "Update"} File: ${path}`, ...(target ? [`*** Move to: ${target}`] : [])];
    })
    .join("\n");

function pathOf(folder: string | undefined): string | undefined {
  if (!folder?.startsWith("file:")) return folder;
  try {
    return fileURLToPath(folder, { windows: !/^file:\/\/\/(?![A-Za-z]:)/.test(folder) });
  } catch {
    return undefined;
  }
}

/**
 * Reads the calls in Codex's records. A call that the model makes directly is recorded twice: as it was sent, and as a
 * completed item with the same id. One that it makes from code, as its default models do, only as a completed item.
 */
export class CodexRecords {
  /** Codex gives the directory once a turn. */
  private turnCwd: string | undefined;
  private readonly sent = new Set<unknown>();

  read(record: Fields): [id: unknown, finding: Finding] {
    // Early files have no `payload` around their items.
    const payload = "payload" in record ? fieldsOf(record.payload) : record;
    if (record.type === "session_meta" || record.type === "turn_context")
      this.turnCwd = textOf(payload.cwd) ?? this.turnCwd;
    if (payload.type === "item_completed") {
      const item = fieldsOf(payload.item);
      return [item.id, item.id !== undefined && this.sent.has(item.id) ? NO_CALL : this.completed(item)];
    }
    const finding = this.direct(payload);
    if (!("skip" in finding)) this.sent.add(payload.call_id);
    return [payload.call_id, finding];
  }

  private completed(item: Fields): Finding {
    switch (item.type) {
      case "CommandExecution":
        // The person's own `!command`, or text that is typed into a running one.
        if (item.source === "user_shell" || item.source === "unified_exec_interaction") return { skip: "otherTool" };
        return this.shellCall({ command: item.command, workdir: pathOf(textOf(item.cwd)) });
      case "FileChange":
        return callOf("apply_patch", patchOf(fieldsOf(item.changes)), this.turnCwd);
      case "McpToolCall":
        return callOf(`mcp__${item.server}__${item.tool}`, item.arguments, this.turnCwd);
      default:
        return NO_CALL;
    }
  }

  private direct({ type, name, namespace, action, input, arguments: args }: Fields): Finding {
    if (type === "local_shell_call") return this.shellCall(fieldsOf(action));
    if (type !== "function_call" && type !== "custom_tool_call")
      return String(type).endsWith("_call") ? { skip: "otherTool" } : NO_CALL;
    const server = /^(mcp__.*?)_*$/.exec(textOf(namespace) ?? "")?.[1];
    if (server) return callOf(`${server}__${name}`, parsed(args), this.turnCwd);
    if (UNHOOKED_TOOLS.includes(name)) return { skip: "otherTool" };
    return SHELL_TOOLS.includes(name)
      ? this.shellCall(fieldsOf(parsed(args)))
      : callOf(name, input ?? parsed(args), this.turnCwd);
  }

  private shellCall(call: Fields): Finding {
    const cwd = folderIn(this.turnCwd, textOf(call.workdir ?? call.working_directory));
    const command = call.cmd ?? call.command;
    if (Array.isArray(command) && command[0] === "apply_patch") return callOf("apply_patch", command[1], cwd);
    // Unless the call names a shell, Codex uses PowerShell on Windows.
    const isPowerShell = textOf(call.shell) ? POWERSHELL.test(String(call.shell)) : /^[A-Za-z]:\\/.test(cwd ?? "");
    return commandOf(command, cwd, isPowerShell ? "powershell" : ZSH.test(String(call.shell)) ? "zsh" : "bash");
  }
}
