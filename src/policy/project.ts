import { type Options, resolveOptions } from "./options.ts";
import /* defer */ * as repository from "./repository/index.ts";

type Where = Pick<Options, "env" | "platform">;

function repositoryWithRoot(workspace: string, { env, platform }: Where): repository.Repository | undefined {
  const { machine, fileSystem } = resolveOptions({ env, platform, workspace });
  const found = new repository.Git({ machine, fileSystem, spend: () => {} }).repositoryAt(workspace);
  return found?.root === workspace ? found : undefined;
}

/** The one name that all work trees of a repository share: the main one's root. Without one, it is the workspace. */
export const projectOf = (workspace: string, options: Where = {}): string =>
  repositoryWithRoot(workspace, options)?.workTrees()?.main || workspace;

/** `acme/shop`, however the URL is spelled. Its host may be an alias of ssh's, and what comes before that may be a token. */
function pathOf(url: string): string | undefined {
  const path = /^(?:(?!file:)[\w+]+:\/\/[^/]+|[^/:]{2,}:(?!\/\/))\/?([^?#]+)/.exec(url)?.[1]?.toLowerCase();
  // Azure DevOps and Bitbucket Server add a step for one protocol only.
  return path?.replace(/^(?:v3|scm)\/|(?<=\/)_git\/|(?:\.git)?\/?$/g, "") || undefined;
}

/** The name that everyone's clone of a repository shares. A fork goes by its `upstream`. Undefined without a remote. */
export function repositoryNameOf(workspace: string, options: Where = {}): string | undefined {
  const remotes = repositoryWithRoot(workspace, options)?.remotes() ?? [];
  const named = (wanted: string) => remotes.find(({ name }) => name === wanted);
  return pathOf((named("upstream") ?? named("origin") ?? remotes[0])?.url ?? "");
}
