import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Shell } from "../../policy/index.ts";
import type { ToolCall } from "./call.ts";

/** `bash-or-zsh`: it cannot be told which, so the stricter verdict counts wherever zsh is installed. */
export type ShellChoice = Shell | "bash-or-zsh";

/** The shell that a path such as `$SHELL` names, if it is one of the two. */
export const bashOrZshAt = (path: string | undefined): "bash" | "zsh" | undefined =>
  /(?:^|[\\/])(bash|zsh)[^\\/]*$/.exec(path ?? "")?.[1] as "bash" | "zsh" | undefined;

/** Hosts look here too, whatever `PATH` says. */
const USUAL_FOLDERS = ["/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"];

const hasZsh = (path = ""): boolean =>
  [...USUAL_FOLDERS, ...path.split(delimiter)].some((folder) => existsSync(join(folder, "zsh")));

/** The shells that may run a command, the likeliest first. */
export function shellsFor(
  choice: ShellChoice | undefined,
  { env = process.env, platform = process.platform }: Pick<ToolCall, "env" | "platform">,
): readonly Shell[] {
  if (choice && choice !== "bash-or-zsh") return [choice];
  if (platform === "win32") return ["powershell"];
  if (bashOrZshAt(env.SHELL) === "zsh") return ["zsh", "bash"];
  return choice && hasZsh(env.PATH) ? ["bash", "zsh"] : ["bash"];
}
