import { join } from "node:path";
import { type Finding, JsonFile, note, type Site, sandboxIsOff, sandboxIsOn, settingIn } from "../setup/index.ts";

function cliSettings({ env, home, platform }: Site): JsonFile {
  const moved = platform !== "darwin" && platform !== "win32" && env.XDG_CONFIG_HOME;
  const folder = env.CURSOR_CONFIG_DIR || (moved ? join(moved, "cursor") : join(home, ".cursor"));
  return new JsonFile(join(folder, "cli-config.json"));
}

export function sandboxesOf(site: Site): Finding[] {
  const layers = [site.workspace ?? [], site.home]
    .flat()
    .map((root) => new JsonFile(join(root, ".cursor/sandbox.json")));
  const type = settingIn(layers, "type");
  if (type.value === "insecure_none") return [sandboxIsOff(`It is switched off by "type" in ${type.path}.`)];
  const cli = cliSettings(site);
  return [
    cli.get(["sandbox", "mode"]) === "enabled"
      ? sandboxIsOn("in the CLI")
      : sandboxIsOff(`Set "sandbox.mode" to "enabled" in ${cli.path} to switch it on.`, " in the CLI"),
    note(
      "In the editor the sandbox follows the run mode, which is in no settings file: it is on in Auto-review, and off in Run Everything. See Settings > Agents.",
    ),
  ];
}
