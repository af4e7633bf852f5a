import { existsSync } from "node:fs";
import { join, posix, win32 } from "node:path";
import { foldersOf, type Options } from "../../policy/index.ts";
import type { Speaker } from "./call.ts";

export interface Place {
  /** Where the tool works. */
  readonly cwd: string;
  readonly workspace: string | undefined;
}

/** A leading `~` as hosts read it, before either kind of slash. */
export const expandHome = (path: string, home: string): string => path.replace(/^~(?=[\\/]|$)/, () => home);

export function repositoryAt(where: Pick<Options, "cwd" | "env" | "platform">): string | undefined {
  const { workspace } = foldersOf(where);
  return workspace && existsSync(join(workspace, ".git")) ? workspace : undefined;
}

/** `folder` is the model's choice, so it never decides what the workspace is. */
export function placeOf(call: Speaker, folder: string | undefined, home: string): Place {
  const { env, platform = process.platform, project = call.cwd } = call;
  const paths = platform === "win32" ? win32 : posix;
  if (typeof call.cwd !== "string" || !paths.isAbsolute(call.cwd))
    throw new TypeError("the host gave no working directory.");
  const named = folder && expandHome(folder, home);
  return {
    cwd: named === undefined ? call.cwd : paths.resolve(call.cwd, named),
    // A session that starts in home has no workspace until it moves into a repository.
    workspace: foldersOf({ env, platform, cwd: project }).workspace ?? repositoryAt({ env, platform, cwd: call.cwd }),
  };
}
