import type { Shell } from "../../../policy/index.ts";
import { isObject } from "../../gate/index.ts";
import type { HookContext } from "../hooks/index.ts";

/** The shell that Qwen picks for a command, whatever `SHELL` says. */
function shellOn(platform: NodeJS.Platform, env: HookContext["env"]): Shell | "cmd" {
  if (platform !== "win32" || /^(?:MINGW|MSYS)/.test(env.MSYSTEM ?? "") || /msys|cygwin/.test(env.TERM ?? ""))
    return "bash";
  return /(?:powershell|pwsh)\.exe$/i.test(env.ComSpec ?? env.COMSPEC ?? "") ? "powershell" : "cmd";
}

/** The policy reads cmd's language only as the argument of `cmd /c`. */
export function inItsShell(input: unknown, env: HookContext["env"], platform = process.platform) {
  const shell = shellOn(platform, env);
  if (shell !== "cmd") return { shell, input };
  const wrapped = isObject(input) && typeof input.command === "string" && ["cmd", "/d", "/s", "/c", input.command];
  return { shell: "powershell" as const, input: wrapped ? { ...input, command: wrapped } : input };
}
