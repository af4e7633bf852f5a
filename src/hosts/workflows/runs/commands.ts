import { type CommandNode, type Options, policyNow } from "../../../policy/index.ts";
import type { Workspace } from "../session/index.ts";

/** One program that a command runs, itself or through scripts. */
export interface Program extends CommandNode {
  readonly name: string;
  readonly words: readonly string[];
}

const flattened = (node: CommandNode): Program[] => [
  { ...node, name: node.argv[0]?.replace(/^.*[\\/]/, "") ?? "", words: node.argv.slice(1) },
  ...node.commands.flatMap(flattened),
];

/** Without the caller's environment, so that the person's terminal and the host's hook get the same answer. */
export function programsIn(
  { workspace, config }: Workspace,
  command: string,
  { cwd = workspace, shell = process.platform === "win32" ? "powershell" : "bash" }: Options = {},
): Program[] {
  const env = { HOME: config.folders.home, USERPROFILE: config.folders.home };
  const policy = policyNow({ ...config.options, rules: [], workspace, cwd, shell, env, profile: "autopilot" });
  return policy.explain(command).commands.flatMap(flattened);
}

export const has = ({ effects }: Program, ...kinds: string[]): boolean =>
  effects.some(({ kind }) => kinds.includes(kind));

const GLOBAL_OPTIONS = /^(?:(?:-[CcR]|--git-dir|--work-tree) \S+ |-\S+ )*/;
/** The subcommands that change only the index, the history or a remote. */
const KEEPS_FILES = [
  /^(?:add|stage|commit|ci|describe|push|fetch|tag|branch|bookmark|remote|config|notes|gc|init|worktree|pr create) /,
  /^stash (?:drop|clear|create|store) /,
  /^(?:checkout|switch)(?: -q)? (?:-[bBcC]|--create) \S+ $/,
  /^reset (?!.*--(?:hard|merge|keep) )/,
  /^(?:restore|rm) (?!.*(?:--worktree|-W) )(?:.* )?(?:--staged|-S|--cached) /,
];

/** Whether version control puts other contents into the workspace, as a stash or a checkout does. */
export function swapsFiles({ effects, words }: Program): boolean {
  if (!effects.some(({ kind, rule }) => kind === "vcs" && rule !== "inspect" && rule !== "read")) return false;
  const subcommand = `${words.join(" ")} `.replace(GLOBAL_OPTIONS, "");
  return !KEEPS_FILES.some((pattern) => pattern.test(subcommand));
}
