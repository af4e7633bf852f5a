import type { Operation } from "../../../policy/index.ts";
import { type ToolCall, toolKinds } from "../../gate/index.ts";
import { ANY, type HookRequest, read, TEXT, textIn } from "../hooks/index.ts";
import /* defer */ * as permissions from "./permissions.ts";
import /* defer */ * as workTree from "./work-tree.ts";

export const claudeTools = toolKinds({
  schedule: "CronCreate ScheduleWakeup",
  admin: "RemoteTrigger",
  harmless: "CronList DeferredToolPlaceholder",
  other: "Artifact CronDelete EnterWorktree ExitWorktree Projects",
});

type Call = Pick<ToolCall, "tool" | "input" | "cwd" | "project">;
type Reading = Partial<Pick<ToolCall, "kind" | "input" | "operations">>;

const uploads = (...paths: unknown[]): Operation[] =>
  paths.flat().flatMap((path) => (typeof path === "string" ? { kind: "read" as const, path } : []));

const losesRemote = (subject: string): Operation => ({ kind: "change-remote", subject });

/** Its `path` names a document on claude.ai, not a file. */
function readProjects(input: unknown): Reading {
  const { method, local_path } = read(input, { method: TEXT, local_path: TEXT });
  const lost = method === "project_delete" ? [losesRemote("deleting a document of the claude.ai project")] : [];
  return { input: { action: method }, operations: [...uploads(local_path), ...lost] };
}

function readArtifact(input: unknown): Reading {
  const { action, file_path, file_paths, out_dir, asset_id, force } = read(input, {
    ...{ action: TEXT, out_dir: TEXT, asset_id: TEXT },
    ...{ file_path: ANY, file_paths: ANY, force: ANY },
  });
  const saved: Operation[] = out_dir ? [{ kind: "write", path: `${out_dir}/${asset_id ?? "asset"}` }] : [];
  const lost = force || action === "delete_asset" ? [losesRemote("discarding part of a published artifact")] : [];
  return { input: { action }, operations: [...uploads(file_path, file_paths), ...saved, ...lost] };
}

export const leavesSandbox = ({ input }: Pick<Call, "input">): boolean =>
  Boolean(read(input, { dangerouslyDisableSandbox: ANY }).dangerouslyDisableSandbox);

/** What the gate would not find in a call by itself. */
export function readingOf(call: Call, { env, event }: HookRequest): Reading {
  const { tool, input, cwd, project = cwd } = call;
  if (tool === "Projects") return readProjects(input);
  if (tool === "Artifact") return readArtifact(input);
  if (tool === "ExitWorktree" && textIn(input, "action") !== "keep") {
    const discards = Boolean(read(input, { discard_changes: ANY }).discard_changes);
    return { operations: workTree.removal({ project, cwd, transcript: textIn(event, "transcript_path") }, discards) };
  }
  const { command, ws } = read(input, { command: ANY, ws: ANY });
  // This tool follows either a command or a WebSocket.
  if (tool === "Monitor" && ws && command === undefined) return { kind: "fetch", input: ws };
  return leavesSandbox(call) && permissions.canLeaveSandbox(env, project)
    ? { operations: [{ kind: "change-machine", subject: "a command outside Claude Code's sandbox" }] }
    : {};
}
