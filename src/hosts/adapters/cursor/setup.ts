import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { isObject } from "../../gate/index.ts";
import type { Adapter } from "../hooks/index.ts";
import { type HostSetup, type InstalledHook, type Named, reinstall, subprocessSetup } from "../setup/index.ts";
import { sandboxesOf } from "./sandbox.ts";

const isWellFormed = (entry: unknown): boolean =>
  isObject(entry) &&
  typeof (entry.type === "prompt" ? entry.prompt : entry.command) === "string" &&
  typeof (entry.matcher ?? "") === "string";

/** Cursor says nothing when it passes over the file. */
function obstacles({ file, event, handler }: InstalledHook): string[] {
  const links = [file.path, dirname(file.path)].filter((path) => lstatSync(path).isSymbolicLink());
  const events = Object.keys(file.get(["hooks"]) ?? {});
  const malformed = events.filter((name) => !file.list(["hooks", name]).every(isWellFormed));
  const failsOpen = event === "preToolUse" && handler.failClosed !== true;
  return [
    ...links.map((path) => `Cursor reads no hooks through a symbolic link, and ${path} is one.`),
    ...malformed.map((name) => `Cursor ignores all of ${file.path}, because an entry of "${name}" is malformed.`),
    ...(failsOpen ? [`Without "failClosed", a call runs when the hook times out. ${reinstall("cursor")}`] : []),
  ];
}

export const cursorSetup = (host: Named, { events }: Adapter): HostSetup =>
  subprocessSetup({
    ...host,
    programs: ["cursor", "cursor-agent"],
    nextStep: "Start Cursor again.",
    limits: [
      "It cannot be relied on to ask, so the profile `autopilot` replaces `default`.",
      "It is tested from its documented events only.",
    ],
    settingsPath: ({ home }) => join(home, ".cursor/hooks.json"),
    projectPath: ".cursor/hooks.json",
    isFlat: true,
    sandbox: { inspect: sandboxesOf },
    events,
    handler: (timeout, role) => ({ timeout, ...(role === "guard" && { failClosed: true }) }),
    windowsShell: "powershell",
    obstacles,
    probeEvent: ({ command, cwd }) => ({
      hook_event_name: "preToolUse",
      cursor_version: "probe",
      workspace_roots: [cwd],
      tool_name: "Shell",
      tool_input: { command },
    }),
    refusalIn: (output) => output.get(["permission"]) === "deny" && output.get(["user_message"]),
  });
