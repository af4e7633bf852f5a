import { type Options, resolveOptions } from "./options.ts";
import /* defer */ * as repository from "./repository/index.ts";

/** The one name that all work trees of a repository share: the main one's root. Without one, it is the workspace. */
export function projectOf(workspace: string, options: Pick<Options, "env" | "platform"> = {}): string {
  const { machine, fileSystem } = resolveOptions({ env: options.env, platform: options.platform, workspace });
  const found = new repository.Git({ machine, fileSystem, spend: () => {} }).repositoryAt(workspace);
  return (found?.root === workspace && found.workTrees()?.main) || workspace;
}
