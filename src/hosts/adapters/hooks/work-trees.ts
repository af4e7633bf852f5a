import { resolveOptions } from "../../../policy/index.ts";
import { Git, type Repository } from "../../../policy/repository/index.ts";

export function gitAt(folder: string): Repository | undefined {
  const { machine, fileSystem } = resolveOptions({ workspace: folder });
  return new Git({ machine, fileSystem, spend: () => {} }).repositoryAt(machine.cwd);
}

/** The roots of the work trees that were added to the repository around a folder. */
export const linkedAt = (folder: string): readonly string[] => gitAt(folder)?.workTrees()?.linked ?? [];
