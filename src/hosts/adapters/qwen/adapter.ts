import { basename } from "node:path";
import type { Operation } from "../../../policy/index.ts";
import { listedKind } from "../../gate/index.ts";
import type { HookRequest } from "../hooks/index.ts";
import { claudeLikeAdapter, FLAG, read, sessionIn, TEXT, toolIn } from "../hooks/index.ts";
import /* defer */ * as workTrees from "../hooks/work-trees.ts";
import { inItsShell } from "./shell.ts";

const whoIs = ({ env, event }: HookRequest) => ({ ...sessionIn(event), project: env.QWEN_PROJECT_DIR || undefined });

/** Without `discard_changes`, Qwen itself keeps a worktree that holds work. A setting says where they lie, so git is asked. */
function discards(input: unknown, folders: readonly string[]): Operation[] {
  const { action, discard_changes, name } = read(input, { action: TEXT, discard_changes: FLAG, name: TEXT });
  if (action !== "remove" || !discard_changes) return [];
  const roots = [...new Set(folders.flatMap(workTrees.linkedAt))].filter((root) => basename(root) === name);
  if (roots.length === 0) return [{ kind: "unreadable", subject: "it is not known which work tree it discards" }];
  return roots.map((root) => ({ kind: "argv", argv: ["git", "worktree", "remove", "--force", root] }));
}

function callIn(request: HookRequest) {
  const { env, event } = request;
  const [who, call] = [whoIs(request), toolIn(event)];
  return {
    ...who,
    ...call,
    ...(listedKind(call.tool) === "shell" && inItsShell(call.input, env)),
    operations: call.tool === "exit_worktree" ? discards(call.input, [who.project ?? who.cwd, who.cwd]) : undefined,
    // No mode or rule answers for the person. With nobody there, it refuses.
    canAsk: true,
    remembers: !env.QWEN_CODE_ENTRYPOINT?.startsWith("sdk"),
  };
}

export const qwenAdapter = claudeLikeAdapter({ who: whoIs, call: callIn, reportsFailures: true });
