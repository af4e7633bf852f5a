import type { Analysis, Target } from "../evaluate/index.ts";
import { childOf, isSecretName } from "../paths/index.ts";
import { Reach } from "./reach.ts";

/** Secret files lie near the top of a project, so a large tree is looked through only so far. */
const MAX_ENTRIES = 4000;

function isOmitted(path: string, { filter }: Target, { git }: Analysis): boolean {
  const repository = filter?.omits?.length ? git.repositoryAt(path) : undefined;
  if (!repository) return false;
  const isUntracked = () => !repository.files("untracked", path).next().done;
  const part = repository.isTracked(path) ? "tracked" : isUntracked() ? "untracked" : "ignored";
  return filter?.omits?.includes(part) === true;
}

/** The secret file nearest the top that a target takes. Only names are looked at, and none in dependencies or output. */
export function findSecret(target: Target, analysis: Analysis): string | undefined {
  const { boundary } = analysis;
  const { disk, roots } = boundary;
  const reach = new Reach(target, boundary);
  const hasOwnNames = Boolean(analysis.machine.secretPaths?.length);
  if (disk.kindBefore(reach.base) === "file")
    return boundary.isSecret(reach.base) && !isOmitted(reach.base, target, analysis) ? reach.base : undefined;
  const folders = [reach.base];
  let left = MAX_ENTRIES;
  for (const folder of folders) {
    const entries = left > 0 ? (disk.fileSystem.list(folder) ?? []) : [];
    left -= entries.length;
    analysis.spend(entries.length / 2);
    for (const { name, kind } of entries) {
      const path = childOf(folder, name);
      if (kind === "directory") {
        const isOutput = () => roots.workspaceOf(path) !== undefined && analysis.git.isOutput(path);
        if (name !== ".git" && reach.enters(path) && !isOutput()) folders.push(path);
      } else if ((hasOwnNames || isSecretName(name)) && reach.takes(path, kind) && boundary.isSecret(path)) {
        if (disk.kind(path) && !isOmitted(path, target, analysis)) return path;
      }
    }
  }
  return undefined;
}
