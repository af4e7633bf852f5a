import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { residentCommand, startMarkerOf, startResident } from "../resident/index.ts";
import { probeFinding } from "./examine.ts";
import { hookCommand, runHook } from "./hook-command.ts";
import type { HostSetup, Site } from "./host-setup.ts";
import { JsonFile } from "./json-file.ts";
import { preToolUseProbe } from "./pre-tool-use.ts";
import { runningRoot } from "./site.ts";

const START_MS = 5000;

/** Whether a resident starts on this machine and answers the probes. It leaves none running. */
export async function residentAnswers(given: Site): Promise<boolean> {
  const site = { ...given, packageRoot: runningRoot() };
  const { socket } = residentCommand(site);
  const clear = (...paths: string[]) => {
    for (const path of paths) rmSync(path, { force: true });
  };
  const probe: HostSetup["probe"] = async (_, call) => {
    const { stdout } = runHook(hookCommand("claude", site, "sh", true), "sh", preToolUseProbe.probeEvent(call), call);
    return stdout ? String(preToolUseProbe.refusalIn(new JsonFile("the hook's answer", stdout))) : undefined;
  };
  try {
    clear(socket, startMarkerOf(socket));
    if (!startResident(socket, join(site.packageRoot, "dist/lib/cli.cjs"))) return false;
    for (const end = Date.now() + START_MS; !existsSync(socket) && Date.now() < end; ) await setTimeout(20);
    clear(startMarkerOf(socket));
    const { level } = await probeFinding({ probe }, site);
    // A hook that had to decide for itself has tried to start another.
    const answers = level === "ok" && !existsSync(startMarkerOf(socket));
    clear(socket, startMarkerOf(socket));
    return answers;
  } catch {
    return false;
  }
}
