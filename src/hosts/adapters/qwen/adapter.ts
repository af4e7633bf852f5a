import { join } from "node:path";
import { repositoryAt } from "../../gate/index.ts";
import type { HookRequest } from "../hooks/index.ts";
import { claudeLikeAdapter, FLAG, read, sessionIn, TEXT, toolIn } from "../hooks/index.ts";

const whoIs = ({ env, event }: HookRequest) => ({ ...sessionIn(event), project: env.QWEN_PROJECT_DIR || undefined });

/** Without `discard_changes`, Qwen itself keeps a worktree that holds work. */
function discarding(input: unknown, folder: string, env: HookRequest["env"]) {
  const { action, discard_changes, name = "" } = read(input, { action: TEXT, discard_changes: FLAG, name: TEXT });
  if (action !== "remove" || !discard_changes) return undefined;
  const path = join(repositoryAt({ cwd: folder, env }) ?? folder, ".qwen/worktrees", name);
  return { kind: "shell" as const, input: { command: ["git", "worktree", "remove", "--force", path] } };
}

function callIn(request: HookRequest) {
  const { env, event } = request;
  const [who, call] = [whoIs(request), toolIn(event)];
  return {
    ...who,
    ...call,
    ...(call.tool === "exit_worktree" && discarding(call.input, who.project ?? who.cwd, env)),
    // Whatever `SHELL` says.
    shell: process.platform === "win32" ? undefined : ("bash" as const),
    // No mode or rule answers for the person. With nobody there, it refuses.
    canAsk: true,
    remembers: !env.QWEN_CODE_ENTRYPOINT?.startsWith("sdk"),
  };
}

export const qwenAdapter = claudeLikeAdapter({ who: whoIs, call: callIn, reportsFailures: true });
