import { resolveOptions } from "./options.ts";
import /* defer */ * as repository from "./repository/index.ts";

/** The roots of all work trees of the repository that has one at this real path. */
export function workTreesOf(root: string): string[] {
  const { machine, fileSystem } = resolveOptions({ workspace: root });
  const found = new repository.Git({ machine, fileSystem, spend: () => {} }).repositoryAt(machine.cwd);
  const trees = found?.root === machine.cwd ? found.workTrees() : undefined;
  return [trees?.main ?? [], trees?.linked ?? []].flat();
}
