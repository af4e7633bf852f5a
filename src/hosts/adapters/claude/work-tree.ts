import { basename, dirname, join } from "node:path";
import { readUserFile } from "../../../config/index.ts";
import type { Operation } from "../../../policy/index.ts";
import { gitAt, linkedAt } from "../hooks/work-trees.ts";

interface Session {
  readonly project: string;
  readonly cwd: string;
  readonly transcript: string | undefined;
}

const git = (...words: string[]): Operation => ({ kind: "argv", argv: ["git", ...words] });

/** The call names none. The agent may have gone to another folder, but the transcript's is named after the work tree. */
function workTreesLeft({ project, cwd, transcript = "" }: Session): string[] {
  const here = gitAt(cwd)?.root;
  const isNamed = (root: string) => root.replace(/[^a-z\d]/gi, "-") === basename(dirname(transcript));
  // A project may hold several repositories.
  const nested = linkedAt(cwd).filter((root) => root.includes("/.claude/worktrees/"));
  return [...new Set([...linkedAt(project), ...nested])].filter((root) => root === here || isNamed(root));
}

/** Claude Code also deletes the branch that it made. A commit is safe if it was the start, or is pushed or merged. */
function branchRemoval(root: string): Operation[] {
  const repository = gitAt(root);
  const branch = `worktree-${basename(root)}`;
  const main = gitAt(repository?.workTrees()?.main ?? root);
  const kept = [
    readUserFile(join(repository?.gitFolder() ?? root, "CLAUDE_BASE"))?.trim(),
    ...(repository?.remotes() ?? []).map(({ name }) => repository?.commit(`refs/remotes/${name}/${branch}`)),
    ...(main?.root === root ? [] : ["HEAD", "HEAD^2"].map((revision) => main?.commit(revision))),
  ];
  const tips = [`refs/heads/${branch}`, ...(repository?.branch() === undefined ? ["HEAD"] : [])];
  const commits = tips.flatMap((tip) => repository?.commit(tip) ?? []);
  return commits.every((commit) => kept.includes(commit)) ? [] : [git("-C", root, "branch", "-D", branch)];
}

/** The git commands that `ExitWorktree` amounts to. Unless it `discards`, it refuses to lose all but ignored files. */
export function removal(session: Session, discards: boolean): Operation[] {
  const roots = workTreesLeft(session);
  if (roots.length === 0 && discards)
    return [{ kind: "unreadable", subject: "it is not known which work tree it discards" }];
  return roots.flatMap((root) => [
    ...(discards ? [git("-C", root, "reset", "--hard"), git("-C", root, "clean", "-fd"), ...branchRemoval(root)] : []),
    git("-C", root, "worktree", "remove", root),
  ]);
}
